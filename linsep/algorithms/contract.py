"""What the runner asks of an estimator beyond `fit` and `predict`. All of it is optional.

`default_grid()`       the grid that a bare name in a config takes, given the other parameters
`predict_grid(...)`    many cells at once, sharing work: see `SharesGridWork`
`grid_session(X, y, X_test)`   the same, as a function of cells that keeps its work between calls
`check_size(rows, features)`   raises ValueError, before any work, if a fit cannot be held in memory
`diagnostics()`        small JSON-ready facts about the fitted model, stored with its score
`converged_`           False if the fit stopped at its cap
`solver_name`          named beside the method's training times
`reconstruction`       a sentence saying what was reconstructed, shown beside its results
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, Protocol, runtime_checkable

import numpy as np
from sklearn.base import clone

Setting = dict[str, Any]  # one setting of the parameters in a grid


class HeldBatchWarning(UserWarning):
    """`partial_fit` keeps this batch, and will learn it with the next."""


class Predictions(NamedTuple):
    """`scores` rise with a class's likelihood: one a row for two classes, else one a class."""

    labels: np.ndarray
    scores: np.ndarray | None
    converged: bool


@runtime_checkable
class SharesGridWork(Protocol):
    def predict_grid(
        self, cells: Sequence[Setting], X: np.ndarray, y: np.ndarray, X_test: np.ndarray
    ) -> list[Predictions | Exception]:
        """For each cell, what a clone with those parameters, fitted on (X, y), says of X_test.

        A cell that fails gives its exception. The estimator itself is left as it was.
        """


Session = Callable[[Sequence[Setting]], list[Predictions | Exception]]


def has_converged(model: Any) -> bool:
    return bool(np.all(getattr(model, "converged_", True)))


def predictions_of(model: Any, X: np.ndarray, with_scores: bool = True) -> Predictions:
    """Ask a fitted classifier for its labels and, where it has them, its scores."""
    scores = None
    if with_scores and hasattr(model, "decision_function"):
        scores = np.asarray(model.decision_function(X), dtype=float)
    elif with_scores and hasattr(model, "predict_proba"):
        scores = np.asarray(model.predict_proba(X), dtype=float)
        if scores.shape[1:] == (2,):
            # Their difference is then the log odds, which tell small probabilities apart.
            scores = np.log(np.maximum(scores, np.finfo(float).smallest_subnormal))
    if scores is not None and scores.shape[1:] == (2,):
        scores = scores[:, 1] - scores[:, 0]
    return Predictions(np.asarray(model.predict(X)), scores, has_converged(model))


def session_of(
    estimator: Any, X: np.ndarray, y: np.ndarray, X_test: np.ndarray, with_scores: bool = True
) -> Session:
    """Predicts with any cells: by the estimator's shared path if it has one, else by `fit`."""
    for base in type(estimator).__mro__:
        if "grid_session" in vars(base):
            return estimator.grid_session(X, y, X_test)
        if "predict_grid" in vars(base):
            return lambda cells: list(estimator.predict_grid(cells, X, y, X_test))
        if vars(base).keys() & {"fit", "predict", "decision_function"}:
            break  # an inherited shared path would bypass this subclass's own methods
    return partial(_fit_each, estimator, X, y, X_test, with_scores)


def predict_settings(
    estimator: Any,
    cells: Sequence[Setting],
    X: np.ndarray,
    y: np.ndarray,
    X_test: np.ndarray,
    with_scores: bool = True,
) -> list[Predictions | Exception]:
    return session_of(estimator, X, y, X_test, with_scores)(cells)


def _fit_each(
    estimator: Any,
    X: np.ndarray,
    y: np.ndarray,
    X_test: np.ndarray,
    with_scores: bool,
    cells: Sequence[Setting],
) -> list[Predictions | Exception]:
    outcomes: list[Predictions | Exception] = []
    for cell in cells:
        try:
            # Copies, since a stranger's `fit` may write into what it is given.
            model = clone(estimator).set_params(**clone(dict(cell), safe=False))
            model.fit(X.copy(), y.copy())
            outcomes.append(predictions_of(model, X_test.copy(), with_scores))
        except Exception as error:
            outcomes.append(error)
    return outcomes


def default_grid_of(estimator: Any, prefix: str = "") -> Any:
    """Its own default grid or, for a wrapper with none, those of the methods inside it.

    Several methods take the same value of a parameter that they share, to keep the grid small.
    """
    if hasattr(estimator, "default_grid"):
        grid = estimator.default_grid
        return _with_prefix(grid() if callable(grid) else grid, prefix)
    inner = {
        path: part
        for path, part in getattr(estimator, "get_params", dict)().items()
        if hasattr(part, "default_grid") and not isinstance(part, type)
    }
    outermost = [path for path in inner if not path.startswith(tuple(f"{p}__" for p in inner))]
    grids = [default_grid_of(inner[path], f"{prefix}{path}__") for path in outermost]
    if len(grids) == 1:
        return grids[0]
    axes: dict[tuple[str, str], tuple[list[str], Any]] = {}
    for grid in grids:
        for key, values in (grid[0] if isinstance(grid, list) else grid).items():
            axes.setdefault((key.rpartition("__")[2], repr(values)), ([], values))[0].append(key)
    return {" = ".join(keys): values for keys, values in axes.values()}


def _with_prefix(grid: Any, prefix: str) -> Any:
    if isinstance(grid, list):
        return [_with_prefix(part, prefix) for part in grid]
    return {
        " = ".join(prefix + name.strip() for name in key.split("=")): values
        for key, values in grid.items()
    }
