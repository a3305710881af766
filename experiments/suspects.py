"""How well `linsep suspects` finds flipped labels, against cleanlab over three usual models."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from cleanlab.rank import get_label_quality_scores
from sklearn.metrics import average_precision_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from experiments.averaged_samples import sample_of
from experiments.study import main
from linsep import GradientBoosting, LogisticRegression, RandomForest
from linsep.api.study import SUITES, Study, Target, fixed
from linsep.api.suspects import check_labels
from linsep.data.dataset import Column, Dataset

ROWS, FLIPPED, SAMPLES, FOLDS, GOAL = 400, 0.1, 3, 5, 0.63
OURS = "linsep suspects"
MODELS: dict[str, Callable[[], Any]] = {
    "cleanlab, random forest": partial(RandomForest, min_samples_leaf=3, random_state=0),
    "cleanlab, gradient boosting": partial(GradientBoosting, random_state=0),
    "cleanlab, logistic regression": partial(LogisticRegression, max_iter=1000),
}
SETS = sorted(SUITES["binary"])
HELD_OUT = SETS[1::2]


def precisions(name: str, seed: int) -> dict[str, float]:
    X, y, is_flipped, *_ = sample_of(name, ROWS, FLIPPED, seed)
    columns = tuple(Column(f"x{at}") for at in range(X.shape[1]))
    listed = check_labels(Dataset(name, X, y, columns, ("0", "1"), "label")).table
    suspicion = {OURS: -np.argsort(listed["row"].to_numpy())}
    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=seed)
    for rival, make in MODELS.items():
        probabilities = cross_val_predict(make(), X, y, cv=folds, method="predict_proba")
        suspicion[rival] = -get_label_quality_scores(y, probabilities)
    return {method: average_precision_score(is_flipped, s) for method, s in suspicion.items()}


def work(study: Study) -> None:
    names = ["haberman"] if study.subset else SETS
    trials = {(name, seed): precisions(name, seed) for name in names for seed in range(SAMPLES)}
    found = pd.DataFrame(trials).T.rename_axis(["set", "sample"])
    by_set = found.groupby("set").mean()
    held_out = by_set[by_set.index.isin(HELD_OUT)]
    for name, row in by_set.iterrows():
        for method, value in row.items():
            study.measure(f"{method}, {name}", value, 0.02)

    study.judge(
        f"Over the binary suite, the average precision of {OURS} is at least {GOAL}.",
        found[OURS].groupby("sample").mean(),
        Target(GOAL),
        about="these_data",
    )
    study.judge(
        "On the sets kept out of development, it is higher than cleanlab's with each model.",
        {rival: held_out[OURS] - held_out[rival] for rival in MODELS},
        Target(0, strict=True),
        about="other_sets",
    )
    shown = partial(fixed, digits=3)
    study.page.heading("Average precision")
    study.page.table(
        "average_precision",
        f"The mean of {SAMPLES} samples. A random order scores about {FLIPPED}. Sets marked † were "
        "kept out of the development of AveragedLSSVM.",
        ["set", *by_set.columns],
        ([f"{n}{' †' * (n in HELD_OUT)}", *map(shown, row)] for n, row in by_set.iterrows()),
        [["mean", *map(shown, by_set.mean())], ["mean of †", *map(shown, held_out.mean())]],
        data=found.reset_index(),
    )


if __name__ == "__main__":
    main(
        work,
        "Finding flipped labels",
        f"Up to {ROWS} rows of each set of the binary suite have {FLIPPED:.0%} of their labels "
        "flipped, and each method ranks the rows by suspicion. cleanlab ranks by its default label "
        f"quality score, on probabilities from {FOLDS} folds. Its models have their defaults, but "
        "for three rows to a leaf in the forest.",
    )
