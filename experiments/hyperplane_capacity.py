"""What one plane can learn: Boolean functions, Cover's capacity and Gardner's margin."""

import numpy as np
from scipy.optimize import brentq
from scipy.stats import binom, norm

from experiments.hyperplane_oracles import lp_separable, qp_margin
from experiments.hyperplane_samples import corners, random_signs
from experiments.study import main
from linsep import AdaTron, GeneralizedPortrait, MinOver, OptimalHyperplane, Perceptron
from linsep.api.study import (
    Estimate,
    Study,
    Target,
    fixed,
    mean_of,
    style,
)

THRESHOLD_FUNCTIONS = {2: 14, 3: 104}
COVER_FEATURES, COVER_ROWS, COVER_SETS, COVER_TOLERANCE = 20, range(25, 60, 5), 1000, 0.1
GARDNER_FEATURES, GARDNER_LOADS, GARDNER_SETS = 200, (0.25, 0.5, 1.0, 1.5), 20
GARDNER_TOLERANCE = 0.1


def work(study: Study) -> None:
    boolean_functions(study)
    cover(study)
    gardner(study)


def markers_only(labels: list[str]) -> dict[str, style.Look]:
    return {label: look | {"linestyle": ""} for label, look in style.looks(labels).items()}


def boolean_functions(study: Study) -> None:
    study.page.heading("Boolean functions")
    titles = [f"{inputs} inputs" for inputs in THRESHOLD_FUNCTIONS]
    colours = {"learned": style.COLOURS[0], "not learned": "#C4C8CF"}
    legend = {name: {"color": colour, "linewidth": 6} for name, colour in colours.items()}
    figure, panels = style.panels(titles, "rows with output 1", "functions", legend=legend)
    for (inputs, expected), axes in zip(THRESHOLD_FUNCTIONS.items(), panels, strict=True):
        X, functions = corners(inputs), corners(2**inputs).astype(int)
        learned = np.array([Perceptron().fit(X, y).score(X, y) == 1 for y in functions])
        by_lp = np.array([lp_separable(X, 2.0 * y - 1) for y in functions])
        study.measure(f"Boolean functions of {inputs} inputs learned", learned.sum(), 0)
        study.check(
            f"The perceptron learns {expected} of the {len(functions)} Boolean functions of "
            f"{inputs} inputs.",
            float(learned.sum()),
            Target(expected, expected),
            "functions",
            note=f"An LP disagrees on {(learned != by_lp).sum()} of them.",
        )
        ones = functions.sum(axis=1)
        axes.bar(range(len(X) + 1), np.bincount(ones), color=colours["not learned"])
        axes.bar(range(len(X) + 1), np.bincount(ones, learned), color=colours["learned"])
    study.page.figure("boolean", "All Boolean functions, by how many rows they accept.", figure)


def cover_probability(rows: np.ndarray, features: int) -> np.ndarray:
    """That random labels on points in general position are separable through the origin."""
    return binom.cdf(features - 1, rows - 1, 0.5)


def cover(study: Study) -> None:
    study.page.heading("Cover's capacity")
    study.page.text(
        f"{COVER_SETS:,} Gaussian sets with random labels for each size, in {COVER_FEATURES} "
        "dimensions through the origin. The optimal hyperplane has a bias, so it gets one column "
        "fewer, for which the theory is the same."
    )
    methods = {
        "Generalized portrait": (GeneralizedPortrait(fit_intercept=False, fallback_C=None), 0),
        "Optimal hyperplane": (OptimalHyperplane(fallback_C=None), 1),
    }
    sizes = np.array([2 * COVER_FEATURES] if study.subset else COVER_ROWS)
    theory = cover_probability(sizes, COVER_FEATURES)
    looks = markers_only(list(methods))
    figure, (axes,) = style.panels([""], "rows per dimension", "share separable", legend=looks)
    dense = np.arange(COVER_FEATURES, 3 * COVER_FEATURES + 1)
    axes.plot(dense / COVER_FEATURES, cover_probability(dense, COVER_FEATURES), color=style.GREY)

    columns = [sizes, [fixed(share, 3) for share in theory]]
    for name, (model, skipped) in methods.items():
        counts = np.zeros(len(sizes), int)
        for index, rows in enumerate(sizes):
            rng = np.random.default_rng([1, rows])
            for _ in range(COVER_SETS):
                X, signs = rng.standard_normal((rows, COVER_FEATURES)), random_signs(rng, rows)
                counts[index] += model.fit(X[:, skipped:], signs).converged_
            study.measure(f"Cover, {name}, {rows} rows", counts[index] / COVER_SETS, 0.005)
        shares = counts / COVER_SETS
        errors = np.sqrt(theory * (1 - theory) / COVER_SETS)
        gaps = map(Estimate, shares - theory, errors)
        study.check(
            f"{name}: the share of separable sets follows Cover's curve, which is ½ at two rows "
            "per dimension.",
            {f"{rows} rows": gap for rows, gap in zip(sizes, gaps, strict=True)},
            Target(-COVER_TOLERANCE, COVER_TOLERANCE),
            "from the curve",
        )
        axes.plot(sizes / COVER_FEATURES, shares, **looks[name])
        columns.append([fixed(share, 3) for share in shares])
    study.page.figure("cover", "Cover's curve, in grey, and the measured shares.", figure)
    header = ["rows", "theory", *methods]
    study.page.table("cover", "Share of sets separable.", header, zip(*columns, strict=True))


def gardner_margin(load: float) -> float:
    """The κ with 1 / load = (1 + κ²) Φ(κ) + κ φ(κ)."""
    return brentq(lambda k: (1 + k * k) * norm.cdf(k) + k * norm.pdf(k) - 1 / load, -1, 10)


def gardner(study: Study) -> None:
    study.page.heading("Gardner's margin")
    study.page.text(
        f"{GARDNER_SETS} sets of random ±1 patterns and labels for each load, in "
        f"{GARDNER_FEATURES} dimensions through the origin. The theory is for infinitely many."
    )
    methods = {
        name: kind(fit_intercept=False, fallback_C=None)
        for name, kind in (
            ("MinOver", MinOver),
            ("AdaTron", AdaTron),
            ("Generalized portrait", GeneralizedPortrait),
        )
    }
    loads = GARDNER_LOADS[1:2] if study.subset else GARDNER_LOADS
    theory = np.array([gardner_margin(load) for load in loads])
    margins = {name: np.zeros((len(loads), GARDNER_SETS)) for name in [*methods, "QP"]}
    for index, load in enumerate(loads):
        rows = round(load * GARDNER_FEATURES)
        rng = np.random.default_rng([2, rows])
        for trial in range(GARDNER_SETS):
            X, signs = random_signs(rng, rows, GARDNER_FEATURES), random_signs(rng, rows)
            margins["QP"][index, trial] = qp_margin(X, signs, bias=False)
            for name, model in methods.items():
                margins[name][index, trial] = model.fit(X, signs).margin_

    looks = markers_only(list(methods))
    figure, (axes,) = style.panels([""], "rows per dimension", "margin", legend=looks)
    dense = np.linspace(0.2, 2, 50)
    axes.plot(dense, [gardner_margin(load) for load in dense], color=style.GREY)
    near = Target(-GARDNER_TOLERANCE, GARDNER_TOLERANCE)
    for size, name in zip((9, 5.5, 2.5), methods, strict=True):
        means, excess = margins[name].mean(axis=1), margins[name] - theory[:, None]
        for load, mean in zip(loads, means, strict=True):
            study.measure(f"Gardner, {name}, load {load}", mean, 0.005)
        study.check(
            f"{name}: the mean margin follows Gardner's curve.",
            {f"load {load}": mean_of(row) for load, row in zip(loads, excess, strict=True)},
            near,
            "from the curve",
        )
        axes.plot(loads, means, markersize=size, **looks[name])
    study.page.figure("gardner", "Gardner's curve, in grey, and the mean margins.", figure)
    table = np.column_stack([theory, *(values.mean(axis=1) for values in margins.values())])
    study.page.table(
        "gardner",
        "Mean margin.",
        ["rows per dimension", "theory", *margins],
        ([load, *(fixed(x, 4) for x in row)] for load, row in zip(loads, table, strict=True)),
    )


if __name__ == "__main__":
    main(
        work,
        "What one plane can learn",
        "Three classical results, measured with linsep's estimators. Cover's and Gardner's "
        "formulas are reconstructions: their papers were not available.",
    )
