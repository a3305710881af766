"""Whether a method loses by its default grid, against a fine grid made by hand for the data."""

import numpy as np
import pandas as pd

from experiments.scoring import scores_of
from experiments.study import main
from linsep.analysis.intervals import pooled_freedom
from linsep.api.study import Estimate, Study, Target, fixed, style

METHODS = ("LSTSVM", "SVM")
SETS = ["hepatitis", "iris", "wpbc", "heart", "sonar", "bupa", "ionosphere", "votes"]
HAND_MADE = {"C": "2^-7..2^7", "sigma": "2^0..2^6"}
SEEDS = range(4)
MAX_LOSS = 0.3


def accuracies(sets: list[str], seed: int, jobs: int | None) -> pd.DataFrame:
    """In percent, by data set, with a column for each method and grid."""
    algorithms: list[dict] = [{"name": m, "label": f"{m} default"} for m in METHODS]
    algorithms += [{"name": m, "label": f"{m} hand-made", "grid": HAND_MADE} for m in METHODS]
    config = {
        "datasets": sets,
        "algorithms": algorithms,
        "noise": {"kind": "label", "share": [0, "20%"]},
        "validation": {"folds": 5},
        "seed": seed,
    }
    return 100 * scores_of(config, jobs).pivot_table("accuracy", "dataset", "algorithm", sort=False)


def mean_over_sets(gains: pd.DataFrame) -> Estimate:
    """Rows are data sets and columns seeds. Each set draws its own folds and noise from a seed."""
    sets, seeds = gains.shape
    variances = gains.var(axis=1).to_numpy() / seeds
    freedom = pooled_freedom(variances, np.full(sets, seeds - 1))
    return Estimate(gains.to_numpy().mean(), np.sqrt(variances.sum()) / sets, float(freedom))


def work(study: Study) -> None:
    sets, seeds = (SETS[:1], SEEDS[:2]) if study.subset else (SETS, SEEDS)
    table = pd.concat({seed: accuracies(sets, seed, study.jobs) for seed in seeds})
    for (seed, dataset, column), accuracy in table.stack().items():
        study.measure(f"{column}, {dataset}, seed {seed}", accuracy, tolerance=1.5)
    gains = {m: (table[f"{m} default"] - table[f"{m} hand-made"]).unstack(0) for m in METHODS}
    for method, gain in gains.items():
        study.judge(
            f"{method}'s default grid loses at most {MAX_LOSS} points to the hand-made one",
            mean_over_sets(gain),
            Target(-MAX_LOSS),
            f"points, over {len(sets)} sets and {len(seeds)} seeds",
            about="these_data",
            next_step="More seeds would narrow the interval.",
        )
    _show(study, table, gains)


def _show(study: Study, table: pd.DataFrame, gains: dict[str, pd.DataFrame]) -> None:
    study.page.heading("Nested accuracy")
    figure, axes = style.panels(list(gains), "seed", "default less hand-made (points)")
    looks = style.looks(list(gains))
    for panel, (method, gain) in zip(axes, gains.items(), strict=True):
        panel.axhline(-MAX_LOSS, color=style.GREY, linewidth=0.6)
        panel.plot(gain.columns, gain.to_numpy().T, ".", color=style.GREY)
        panel.plot(gain.columns, gain.mean(), "o", color=looks[method]["color"])
        panel.set_xticks(gain.columns)
    caption = "Small points are data sets, and large ones their mean. The line is the loss allowed."
    study.page.figure("gains", caption, figure)
    means = table.groupby(level=1, sort=False).mean().sort_index(axis=1)
    study.page.table(
        "accuracy",
        "Nested accuracy (%), over the seeds and both shares of noise.",
        ["data set", *means.columns],
        [[name, *(fixed(value, 2) for value in row)] for name, row in means.iterrows()],
        [["mean", *(fixed(value, 2) for value in means.mean())]],
    )


if __name__ == "__main__":
    main(
        work,
        "The default grids",
        "A rival that is left on a poor default grid loses for no fault of its own. This study "
        "compares each default grid with one made by hand for standardised data: C in 2⁻⁷…2⁷ and σ "
        "in 2⁰…2⁶. Both get the default budget and the same 5 folds, with 0 and 20% of the "
        "training labels wrong.",
    )
