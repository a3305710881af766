"""Vapnik's bound (11.2) against the error on held-out rows."""

import numpy as np
from scipy.stats import binomtest

from experiments.hyperplane_samples import taught_signs
from experiments.study import main
from linsep import PrunedHyperplane
from linsep.api.study import (
    Study,
    Target,
    fixed,
    percent,
    style,
)

FEATURES, HELD_OUT, RUNS, ETA = 9, 10_000, 40, 0.05
SIZES, FLIPPED = (50, 100, 200, 500, 1000), (0.0, 0.05)
CURVES = ("bound", "1979 estimate", "held-out error")


def one_run(rows: int, flipped: float, run: int) -> list[float]:
    rng = np.random.default_rng([8, rows, run])
    X = rng.standard_normal((rows + HELD_OUT, FEATURES))
    signs = taught_signs(rng, X, round(flipped * len(X)))
    model = PrunedHyperplane().fit(X[:rows], signs[:rows])
    facts = model.diagnostics()
    return [facts["error_bound"], facts["error_estimate"], 1 - model.score(X[rows:], signs[rows:])]


def work(study: Study) -> None:
    sizes = SIZES[2:4] if study.subset else SIZES
    runs = np.array([[[one_run(n, f, run) for run in range(RUNS)] for n in sizes] for f in FLIPPED])
    held_out = runs[..., -1]
    for index, name in enumerate(CURVES[:2]):
        test = binomtest(int((held_out > runs[..., index]).sum()), held_out.size)
        study.check(
            f"Held-out error exceeds the {name} in at most {percent(ETA)} of runs.",
            (100 * test.statistic, *(100 * end for end in test.proportion_ci())),
            Target(high=100 * ETA),
            f"percent of {held_out.size} runs",
            note=f"It is 100%, and so cannot fail, in {(runs[..., index] == 1).sum()} of them.",
        )

    looks = style.looks(CURVES)
    titles = [f"{percent(share)} of labels flipped" for share in FLIPPED]
    figure, panels = style.panels(titles, "training rows", "error, %", legend=looks)
    table = []
    for title, axes, values in zip(titles, panels, 100 * runs, strict=True):
        means = values.mean(axis=1)
        for name, curve in zip(CURVES, means.T, strict=True):
            axes.plot(sizes, curve, **looks[name])
            for rows, mean in zip(sizes, curve, strict=True):
                study.measure(f"{name}, {title}, {rows} rows", mean, 0.5)
        extremes = values[..., -1].min(axis=1), values[..., -1].max(axis=1)
        axes.fill_between(sizes, *extremes, color=looks[CURVES[-1]]["color"], alpha=0.2, lw=0)
        style.log_axis(axes, "x")
        table += [[title, n, *map(fixed, row)] for n, row in zip(sizes, means, strict=True)]
    study.page.heading("The bound and the error")
    study.page.figure("bound", f"Means of {RUNS} runs; the band spans all held-out errors.", figure)
    study.page.table("bound", "Means, in percent.", ["data", "training rows", *CURVES], table)


if __name__ == "__main__":
    main(
        work,
        "Vapnik's bound against held-out error",
        f"Algorithm 11-2 learns Gaussian rows of {FEATURES} columns, labelled by a random plane, "
        f"and is tested on {HELD_OUT:,} more. Both forms of bound (11.2) are reconstructions.",
    )
