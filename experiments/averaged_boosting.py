"""AveragedLSSVM against two untuned boosters: accuracy and time at 700 and 2,000 rows."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from catboost import CatBoostClassifier

from experiments.averaged_samples import sample_of
from experiments.study import main
from experiments.timing import cpu_seconds
from linsep import AveragedLSSVM, GradientBoosting
from linsep.api.study import Study, Target, fixed, significant

OURS, CATBOOST, BOOSTING = "AveragedLSSVM", "CatBoost", "Gradient boosting"
METHODS: dict[str, Callable[[], Any]] = {
    OURS: AveragedLSSVM,
    CATBOOST: partial(CatBoostClassifier, thread_count=1, verbose=0, allow_writing_files=False),
    BOOSTING: partial(GradientBoosting, random_state=0),
}
TWO_CLASSES = ("cmc-use", "crime-high", "german", "spambase", "splice-junction", "wine-good")
SETS = {
    700: (*TWO_CLASSES, "car", "pageblocks", "pendigits", "satimage", "segment"),
    2000: ("spambase", "splice-junction", "optdigits", "pageblocks", "pendigits", "satimage"),
}
LABELS = {"clean": 0.0, "flipped": 0.2}
MOST_TIME = {700: 0.5, 2000: 1.0}


def trials(rows: int, name: str) -> Iterator[dict[str, Any]]:
    for labels, flipped in LABELS.items():
        X, y, _, X_test, y_test = sample_of(name, rows, flipped, seed=0)
        for method, make in METHODS.items():
            model = make()
            works = partial(model.fit, X, y), partial(model.predict, X_test)
            (fit,), (predict,) = cpu_seconds(*works, repeats=1, warm_up=False)
            yield {
                "rows": rows,
                "set": name,
                "labels": labels,
                "method": method,
                "accuracy": 100 * (model.predict(X_test).ravel() == y_test).mean(),
                "fit_seconds": fit,
                "predict_microseconds": 1e6 * predict / len(y_test),
            }


def judge(study: Study, rows: int, accuracy: pd.DataFrame, seconds: pd.DataFrame) -> None:
    leads = {rival: accuracy[OURS] - accuracy[rival] for rival in (CATBOOST, BOOSTING)}
    ahead, size = Target(0, strict=True), f"At {rows:,} rows"
    for rival, lead in leads.items():
        claim = f"{size}, {OURS} beats {rival}, over clean and flipped labels."
        study.judge(claim, lead.mean(axis=1), ahead, "points", about="other_sets")
    if rows == 700:
        for labels, margin in {"clean": 0.7, "flipped": 2.0}.items():
            claim = f"{size} with {labels} labels, it leads CatBoost by at least {margin} points."
            study.judge(
                claim, leads[CATBOOST][labels], Target(margin), "points", about="other_sets"
            )
    ratios = seconds[OURS] / seconds[CATBOOST]
    of_two = ratios[ratios.index.isin(TWO_CLASSES)]
    study.check(
        f"{size}, a fit takes at most {MOST_TIME[rows]:g} of CatBoost's time, with two classes.",
        float(np.exp(np.log(of_two).mean())),
        Target(high=MOST_TIME[rows]),
        "times CatBoost's, as a geometric mean",
        note=f"The largest ratio on any set is {ratios.max():.2f}, on {ratios.idxmax()}.",
    )


def work(study: Study) -> None:
    sets = {700: ("cmc-use",)} if study.subset else SETS
    list(trials(700, "cmc-use"))  # A method's first fit also pays for loading its code.
    found = pd.DataFrame(t for rows in sets for name in sets[rows] for t in trials(rows, name))
    study.page.data_file("trials", found)
    for rows in sets:
        part = found[found["rows"] == rows]
        accuracy = part.pivot_table("accuracy", "set", ["method", "labels"], sort=False)
        seconds = part.pivot_table("fit_seconds", "set", "method", sort=False)
        judge(study, rows, accuracy, seconds)
        for name, (method, labels) in product(accuracy.index, accuracy.columns):
            value = accuracy.loc[name, (method, labels)]
            study.measure(f"{method}, {name}, {rows} rows, {labels}", value, 1.0)

        columns = [(method, labels) for labels in LABELS for method in METHODS]
        study.page.heading(f"{rows:,} training rows")
        study.page.table(
            f"accuracy_{rows}",
            "Accuracy in percent, on up to 2,000 clean test rows. Each set gives one sample.",
            ["set", *(f"{method}, {labels}" for method, labels in columns)],
            ([name, *map(fixed, row)] for name, row in accuracy[columns].iterrows()),
            [["mean", *map(fixed, accuracy[columns].mean())]],
        )
        predicting = part.groupby("method", sort=False)["predict_microseconds"].median()
        study.page.table(
            f"time_{rows}",
            "Processor seconds for a fit, on one thread.",
            ["set", *METHODS],
            ([name, *map(significant, row)] for name, row in seconds.iterrows()),
            [["median µs to predict a row", *map(significant, predicting)]],
        )


if __name__ == "__main__":
    main(
        work,
        "AveragedLSSVM against boosted trees",
        "CatBoost and scikit-learn's gradient boosting run with their defaults. All methods get "
        "the same prepared rows, with one-hot categories, and with clean labels or 20% flipped. "
        "None of these sets was used to develop AveragedLSSVM.",
    )
