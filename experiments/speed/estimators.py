"""Every registered estimator beside its nearest scikit-learn peer, on four shapes of table."""

import math
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from time import process_time
from typing import Any, NamedTuple

import numpy as np
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import scale
from sklearn.svm import SVC, LinearSVC

from linsep.algorithms.contract import default_grid_of, session_of
from linsep.algorithms.registry import ALGORITHMS, algorithm_class
from linsep.evaluate.search import Search
from linsep.plan.grid import Grid

SETTINGS = 10
_ENOUGH_SECONDS = 0.1


class Shape(NamedTuple):
    rows: int
    features: int
    classes: int
    kernel: str  # for the methods that have one


SHAPES = {
    "small": Shape(240, 12, 2, "rbf"),
    "tall": Shape(6_000, 14, 2, "linear"),
    "wide": Shape(110, 1_500, 2, "linear"),
    "many classes": Shape(720, 14, 9, "rbf"),
}


class Timing(NamedTuple):
    """Processor seconds. The peer's search is one fit and one prediction for each setting."""

    name: str
    shape: str
    peer: str
    ours: dict[str, float]
    theirs: dict[str, float]


def timings() -> Iterator[Timing]:
    for title, shape in SHAPES.items():
        table = _table(shape)
        peers: dict[str, dict[str, float]] = {}
        for name in ALGORITHMS:
            estimator = algorithm_class(name)()
            if estimator.get_params().get("kernel", "linear") != "linear":
                estimator.set_params(kernel=shape.kernel)
            peer = _peer_of(estimator)
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                if repr(peer) not in peers:
                    peers[repr(peer)] = _fit_and_predict(peer, *table)
                ours, theirs = _fit_and_predict(estimator, *table), dict(peers[repr(peer)])
                ours["search"], settings = _search(estimator, *table)
            theirs["search"] = settings * (theirs["fit"] + theirs["predict"])
            yield Timing(name, title, type(peer).__name__, ours, theirs)


def _table(shape: Shape) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    X, y = make_classification(
        shape.rows * 3 // 2,
        shape.features,
        n_informative=8,
        n_classes=shape.classes,
        n_clusters_per_class=1,
        flip_y=0.05,
        random_state=len(ALGORITHMS),  # so that nobody can tune to one table for long
    )
    X = scale(X)
    return X[: shape.rows], y[: shape.rows], X[shape.rows :], y[shape.rows :]


def _peer_of(estimator: Any) -> Any:
    parent = type(estimator).__mro__[1]
    if parent.__module__.startswith("sklearn.") and hasattr(parent, "fit"):
        return parent()
    params = estimator.get_params()
    if params.get("kernel") == "rbf":
        return SVC()
    if params.keys() & {"hidden_units", "n_hidden", "estimator"} and "kernel" not in params:
        return MLPClassifier(30)
    return LinearSVC(loss="hinge", max_iter=100_000)


def _seconds(work: Callable[[], Any]) -> float:
    """Quick work is repeated."""
    start, count = process_time(), 0
    while not count or process_time() - start < _ENOUGH_SECONDS:
        work()
        count += 1
    return (process_time() - start) / count


def _fit_and_predict(
    estimator: Any, X: np.ndarray, y: np.ndarray, X_test: np.ndarray, _: np.ndarray
) -> dict[str, float]:
    clone(estimator).fit(X[:90], y[:90]).predict(X[:2])  # loads the compiled code
    model = clone(estimator)
    return {
        "fit": _seconds(partial(model.fit, X, y)),
        "predict": _seconds(partial(model.predict, X_test)),
    }


def _search(
    estimator: Any, X: np.ndarray, y: np.ndarray, X_test: np.ndarray, y_test: np.ndarray
) -> tuple[float, int]:
    """The default search's first settings on one split: its seconds, and how many settings."""
    grid = Grid.of([default_grid_of(estimator)])
    if grid.size == 1:
        return math.nan, 1

    def search() -> None:
        session = session_of(estimator, X, y, X_test, with_scores=False)

        def accuracies(settings: list[dict[str, Any]]) -> list[float]:
            return [
                math.nan if isinstance(each, Exception) else float(np.mean(each.labels == y_test))
                for each in session(settings)
            ]

        Search(accuracies).run(grid, SETTINGS)

    return _seconds(search), min(SETTINGS, grid.size)
