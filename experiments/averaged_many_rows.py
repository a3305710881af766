"""AveragedLSSVM past the rows that it solves exactly, against a reduced LSTSVM and boosting."""

import tracemalloc
from functools import partial
from itertools import product

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification
from sklearn.preprocessing import scale

from experiments.averaged_samples import MOST_TEST_ROWS, sample_of
from experiments.study import main
from experiments.timing import cpu_seconds
from linsep import LSTSVM, AveragedLSSVM, GradientBoosting
from linsep.api.study import Study, Target, fixed, significant

Rows = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]

OURS, TWIN, BOOSTING = "AveragedLSSVM", "Reduced LSTSVM", "Gradient boosting"
FEWER, MORE = "25,000 × 30, generated", "100,000 × 30, generated"
WIDE = "100 × 10,000, generated"
GRID = [
    {"sigma": f"{2.0**width}*scale", "C": 2.0**penalty}
    for width, penalty in product(range(-1, 3), range(-6, 7, 3))
]


def shipped(name: str, rows: int) -> Rows:
    X, y, _, X_test, y_test = sample_of(name, rows, 0.0, seed=0)
    return X, y, X_test, y_test


def generated(rows: int, columns: int, classes: int, clusters: int, drawn: int) -> Rows:
    """Gaussian clusters in 12 of the columns, with 5% of all labels drawn at random."""
    X, y = make_classification(
        drawn + MOST_TEST_ROWS,
        columns,
        n_informative=12,
        n_classes=classes,
        n_clusters_per_class=clusters,
        class_sep=1.5,
        flip_y=0.05,
        random_state=1,
    )
    X = scale(X)
    return X[:rows], y[:rows], X[drawn:], y[drawn:]


TABLES = {
    "satimage, 5,200 rows": partial(shipped, "satimage", 5200),
    "pendigits, 9,000 rows": partial(shipped, "pendigits", 9000),
    "26 classes, 16,000 × 16, generated": partial(generated, 16_000, 16, 26, 3, 16_000),
    FEWER: partial(generated, 25_000, 30, 2, 24, 100_000),
    MORE: partial(generated, 100_000, 30, 2, 24, 100_000),
    WIDE: partial(generated, 100, 10_000, 2, 1, 100),
}


def best_reduced_twin(
    X: np.ndarray, y: np.ndarray, X_test: np.ndarray, y_test: np.ndarray
) -> float:
    """Its best setting on the test rows themselves, which flatters it."""
    work = len(y) * y.max()  # Each row is in a pair of planes for each other class.
    centres = 300 if work <= 40_000 else 200 if work <= 100_000 else 80
    outcomes = LSTSVM(n_centers=centres).predict_grid(GRID, X, y, X_test)
    return max(
        (each.labels == y_test).mean() for each in outcomes if not isinstance(each, Exception)
    )


def compare(
    X: np.ndarray, y: np.ndarray, X_test: np.ndarray, y_test: np.ndarray
) -> dict[str, float]:
    model = AveragedLSSVM()
    tracemalloc.start()
    works = partial(model.fit, X, y), partial(model.predict, X_test)
    (fit,), (predict,) = cpu_seconds(*works, repeats=1, warm_up=False)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return {
        OURS: 100 * model.score(X_test, y_test),
        TWIN: 100 * best_reduced_twin(X, y, X_test, y_test),
        BOOSTING: 100 * GradientBoosting(random_state=0).fit(X, y).score(X_test, y_test),
        "seconds to fit": fit,
        "µs to predict a row": 1e6 * predict / len(y_test),
        "peak MB": peak / 1e6,
    }


def work(study: Study) -> None:
    names = list(TABLES)[:1] if study.subset else list(TABLES)
    found = pd.DataFrame({name: compare(*TABLES[name]()) for name in names}).T
    for name, method in product(names, (OURS, TWIN, BOOSTING)):
        study.measure(f"{method}, {name}", found.loc[name, method], 1.0)
    study.check(
        f"Past 5,000 rows, {OURS} is more accurate than the reduced LSTSVM on every table.",
        float((found[OURS] - found[TWIN]).drop(WIDE, errors="ignore").min()),
        Target(0, strict=True),
        "points, at the least",
    )
    if not study.subset:
        for cost, column in {"time": "seconds to fit", "memory": "peak MB"}.items():
            ratio = float(found.loc[MORE, column] / found.loc[FEWER, column])
            claim = f"Four times the rows take at most four times the {cost}."
            study.check(claim, ratio, Target(high=4), "times")
    study.page.heading("Accuracy and cost")
    study.page.table(
        "many_rows",
        f"Accuracy in percent, on up to {MOST_TEST_ROWS:,} test rows. Then the costs of {OURS}: "
        "processor time on one thread, and the most memory that it allocated.",
        ["table", *found.columns],
        (
            [name, *map(fixed, row.iloc[:3]), *map(significant, row.iloc[3:])]
            for name, row in found.iterrows()
        ),
    )


if __name__ == "__main__":
    main(
        work,
        "AveragedLSSVM on large and wide tables",
        "One fit on each table. The LSTSVM has 80 to 300 centres, fewer as rows and classes grow, "
        "and takes the best of 20 settings on the test rows. Gradient boosting has its defaults.",
    )
