"""Learning the unlearnable: Wendemuth's experiments, and errors against the optimum."""

from itertools import pairwise
from typing import Any

import numpy as np
from sklearn.base import clone

from experiments.hyperplane_oracles import fewest_errors
from experiments.hyperplane_samples import corners, random_signs, taught_signs
from experiments.study import main
from linsep import Maxover, Perceptron, Pocket, PrunedHyperplane
from linsep.api.study import (
    Study,
    Target,
    fixed,
    mean_of,
    style,
    with_interval,
)

PATTERNS = 2 * corners(10) - 1
DRAWS, CORRECTIONS = 100 * len(PATTERNS), 10_000
# Wendemuth (1995), table 1. A point is under half the least difference between its methods.
PUBLISHED, PUBLISHED_TOLERANCE = {"Pocket": 51.5, "Ratchet": 54.6, "Maxover 3": 56.9}, 1.0
FLIPS = (1, 5, 10)
NEW_DRAWS = "new_rows"  # each trial draws its own data
COURSE_ROWS, COURSE_PASSES = 200, np.unique(np.geomspace(1, 200, 25).round().astype(int))


def work(study: Study) -> None:
    random_labels(study, 300, 20)
    flipped_labels(study, 40, 4)
    against_the_optimum(study, 100, 3)
    against_steps(study, 30, 3)


def errors(model: Any, X: np.ndarray, signs: np.ndarray, seed: int) -> int:
    model = clone(model)
    if "random_state" in model.get_params():
        model.set_params(random_state=seed)
    return int((model.fit(X, signs).predict(X) != signs).sum())


def with_its_interval(values: np.ndarray, digits: int = 1) -> str:
    estimate = mean_of(values)
    return with_interval(*(fixed(x, digits) for x in (estimate.mean, *estimate.interval())))


def plot_means(axes: Any, x: Any, samples: np.ndarray, **look: Any) -> None:
    """Each row's mean, with its 95% interval."""
    means = samples.mean(axis=1)
    axes.errorbar(x, means, [mean_of(row).interval()[1] for row in samples] - means, **look)


def random_labels(study: Study, trials: int, first: int) -> None:
    models = Pocket("gallant", DRAWS), Pocket("ratchet", DRAWS), Maxover(3, max_steps=CORRECTIONS)
    right = np.zeros((len(models), first if study.subset else trials))
    for trial in range(right.shape[1]):
        signs = random_signs(np.random.default_rng([4, trial]), len(PATTERNS))
        right[:, trial] = [
            100 - 100 * errors(m, PATTERNS, signs, trial) / len(signs) for m in models
        ]

    for (name, published), values in zip(PUBLISHED.items(), right, strict=True):
        study.measure(f"random labels, {name}, first {first} trials", values[:first].mean(), 0.5)
        study.judge(
            f"{name} classifies {published}% of random labels correctly (Wendemuth).",
            values,
            Target(published - PUBLISHED_TOLERANCE, published + PUBLISHED_TOLERANCE),
            "percent",
            about=NEW_DRAWS,
        )
    for (worse, better), gains in zip(pairwise(PUBLISHED), np.diff(right, axis=0), strict=True):
        claim = f"{better} beats {worse} on random labels."
        study.judge(claim, gains, Target(0, strict=True), "points", about=NEW_DRAWS)

    study.page.heading("Wendemuth's table")
    study.page.text(
        f"All {len(PATTERNS):,} patterns of 10 inputs with random labels, {right.shape[1]} trials. "
        f"The ±1 coding, the bias and the budgets are ours: {DRAWS:,} draws for the pockets, and "
        f"{CORRECTIONS:,} corrections with κ = 0 for Maxover."
    )
    looks = style.looks(list(PUBLISHED))
    figure, (axes,) = style.panels([""], "classified correctly, %", "trials", legend=looks)
    edges = 100 * np.arange(459.5, 640, 4) / len(PATTERNS)
    for (name, published), values in zip(PUBLISHED.items(), right, strict=True):
        axes.hist(values, edges.tolist(), color=looks[name]["color"], alpha=0.5)
        axes.axvline(published, color=looks[name]["color"], linestyle="--")
    study.page.figure("wendemuth", "Our trials; the dashed lines are the published means.", figure)
    study.page.table(
        "wendemuth",
        "Classified correctly, in percent, with 95% intervals.",
        ["method", "published", "measured"],
        (
            [*entry, with_its_interval(row)]
            for entry, row in zip(PUBLISHED.items(), right, strict=True)
        ),
    )


def flipped_labels(study: Study, trials: int, first: int) -> None:
    models = {
        "Ratchet": Pocket("ratchet", DRAWS),
        "Maxover 3": Maxover(3, kappa=0.01, max_steps=CORRECTIONS),
        "11-2": PrunedHyperplane(),
    }
    counts = np.zeros((len(models), len(FLIPS), first if study.subset else trials))
    for index, trial in np.ndindex(counts.shape[1:]):
        signs = taught_signs(np.random.default_rng([5, index, trial]), PATTERNS, FLIPS[index])
        counts[:, index, trial] = [errors(m, PATTERNS, signs, trial) for m in models.values()]
    by_method = dict(zip(models, counts, strict=True))
    for name, values in by_method.items():
        study.measure(f"flipped labels, {name}, first {first} trials", values[:, :first].mean(), 1)
    study.judge(
        "With m labels of a separable rule flipped, Maxover 3 errs on fewer than m (Wendemuth).",
        (np.array(FLIPS)[:, None] - by_method["Maxover 3"]).ravel(),
        Target(0, strict=True),
        "errors fewer than m",
        about=NEW_DRAWS,
        note="The rule, κ and the budget are ours, and may differ from his.",
    )

    study.page.heading("A separable rule with flipped labels")
    study.page.text(
        f"The same patterns, labelled by a random plane; {counts.shape[2]} trials for each m. "
        "Maxover has κ = 0.01."
    )
    looks = style.looks(list(models))
    figure, (axes,) = style.panels([""], "labels flipped", "training errors", legend=looks)
    axes.plot(FLIPS, FLIPS, color=style.GREY, linestyle=":")
    for name, values in by_method.items():
        plot_means(axes, FLIPS, values, **looks[name])
    study.page.figure("flipped", "Means with 95% intervals. The dotted line is m errors.", figure)
    study.page.table(
        "flipped",
        "Mean training errors, with 95% intervals.",
        ["method", *(f"m = {flips}" for flips in FLIPS)],
        ([name, *map(with_its_interval, values)] for name, values in by_method.items()),
    )


def against_the_optimum(study: Study, sets: int, first: int) -> None:
    models = {
        "Perceptron, last weights": Perceptron(average=False),
        "Perceptron, mean weights": Perceptron(),
        "Pocket": Pocket("gallant"),
        "Best so far": Pocket("best_so_far"),
        "Ratchet": Pocket(),
        **{f"Maxover {number}": Maxover(number) for number in (1, 2, 3)},
        "Maxover 1, then 3": Maxover(),
        "11-2": PrunedHyperplane(),
        "11-2, groups of 10": PrunedHyperplane(group_size=10),
        "11-2, modification 2": PrunedHyperplane(modification=2),
        "11-2 with put-back": PrunedHyperplane(put_back=True),
    }
    fewest = np.zeros(first if study.subset else sets)
    counts = np.zeros((len(models), len(fewest)))
    for trial in range(len(fewest)):
        rng = np.random.default_rng([6, trial])
        X = rng.standard_normal((40, 3))
        signs = taught_signs(rng, X, flips=5)
        fewest[trial] = fewest_errors(X, signs)
        counts[:, trial] = [errors(model, X, signs, trial) for model in models.values()]
    excess = dict(zip(models, counts - fewest, strict=True))
    study.measure(f"optimum, first {first} sets", fewest[:first].mean(), 0)
    for name, values in excess.items():
        study.measure(f"over the optimum, {name}, first {first} sets", values[:first].mean(), 1)
    least = float((counts - fewest).min())
    study.check("No method errs less than the optimum.", least, Target(0), "is the least excess")
    for name in ("Ratchet", "Maxover 1, then 3", "11-2"):
        claim = f"{name} comes within one error of the optimum, on average."
        study.judge(claim, excess[name], Target(high=1), "errors more", about=NEW_DRAWS)

    study.page.heading("Errors against the optimum")
    study.page.text(
        f"{len(fewest)} Gaussian sets of 40 rows and 3 columns, labelled by a plane, with 5 labels "
        f"flipped. The fewest errors possible average {fixed(fewest.mean(), 2)}."
    )
    figure, (axes,) = style.panels([""], "training errors above the optimum", left=1.6)
    halves = [mean_of(values).interval()[1] - values.mean() for values in excess.values()]
    axes.barh(range(len(models)), [values.mean() for values in excess.values()], xerr=halves)
    axes.set_yticks(range(len(models)), list(models))
    axes.invert_yaxis()
    study.page.figure("optimum", "Means with 95% intervals.", figure)
    study.page.table(
        "optimum",
        "Training errors above the optimum, with 95% intervals.",
        ["method", "excess", "sets solved optimally"],
        ([name, with_its_interval(row, 2), (row == 0).sum()] for name, row in excess.items()),
    )


def course_of_errors(seed: int) -> dict[str, np.ndarray]:
    """Errors after each of `COURSE_PASSES`. A correction of Maxover reads all rows: one pass."""
    rng = np.random.default_rng([7, seed])
    X = rng.standard_normal((COURSE_ROWS, 10))
    signs = taught_signs(rng, X, flips=COURSE_ROWS // 10)
    models = {
        "Perceptron": [
            Perceptron(max_passes=n, shuffle=True, average=False) for n in COURSE_PASSES
        ],
        "Ratchet": [Pocket(max_steps=n * COURSE_ROWS) for n in COURSE_PASSES],
        "Maxover 3": [Maxover(3, max_steps=n) for n in COURSE_PASSES],
    }
    return {
        name: np.array([errors(m, X, signs, seed) for m in row]) for name, row in models.items()
    }


def against_steps(study: Study, sets: int, first: int) -> None:
    runs = [course_of_errors(seed) for seed in range(first if study.subset else sets)]
    courses = {name: np.array([run[name] for run in runs]) for name in runs[0]}
    for name, values in courses.items():
        study.measure(f"course, {name}, first {first} sets", values[:first].mean(), 1)
    changes = {name: np.diff(values) for name, values in courses.items()}
    late = changes["Perceptron"][:, COURSE_PASSES[1:] > 50]
    study.check(
        "The plain rule never settles.",
        mean_of(np.abs(late).mean(axis=1)),
        Target(1),
        "errors is the mean change between readings after 50 passes",
    )
    rises = float((changes["Ratchet"] > 0).sum())
    study.check("The ratchet's errors never rise.", rises, Target(high=0), "rises")
    study.judge(
        "The ratchet improves in jumps, and stands still between them.",
        (changes["Ratchet"] == 0).mean(axis=1),
        Target(0.5, strict=True),
        "of its readings repeat the last",
        about=NEW_DRAWS,
    )
    falls = {name: -values.min(axis=1) for name, values in changes.items()}
    study.judge(
        "Maxover approaches gradually: its largest fall is smaller than the ratchet's.",
        falls["Ratchet"] - falls["Maxover 3"],
        Target(0, strict=True),
        "errors smaller",
        about=NEW_DRAWS,
        note="Maxover also starts nearer, from the sum of all patterns.",
    )

    study.page.heading("Errors against steps")
    looks = style.looks(list(courses))
    titles = ["the first set", f"mean of {len(runs)} sets"]
    figure, panels = style.panels(titles, "passes over the rows", "training errors", legend=looks)
    for name, values in courses.items():
        panels[0].plot(COURSE_PASSES, values[0], **looks[name])
        panels[1].plot(COURSE_PASSES, values.mean(axis=0), **looks[name])
    for axes in panels:
        style.log_axis(axes, "x")
    study.page.figure(
        "steps",
        f"{COURSE_ROWS} Gaussian rows of 10 columns, a tenth of the labels flipped. A correction "
        "of Maxover reads all rows, and counts as a pass.",
        figure,
    )


if __name__ == "__main__":
    main(
        work,
        "Learning the unlearnable",
        "How few training errors the methods leave where no plane separates the classes. The "
        "published figures are from Wendemuth, J. Phys. A 28 (1995) 5423.",
    )
