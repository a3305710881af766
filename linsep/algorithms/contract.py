"""What the runner asks of an estimator beyond `fit` and `predict`. All of it is optional.

`default_grid()`       the grid that a bare name in a config takes, given the other parameters
`predict_grid(...)`    many cells at once, sharing work: see `SharesGridWork`
`check_size(rows, features)`   raises ValueError, before any work, if a fit cannot be held in memory
`diagnostics()`        small JSON-ready facts about the fitted model, stored with its score
`converged_`           False if the fit stopped at its cap
`solver_name`          named beside the method's training times
`reconstruction`       a sentence saying what was reconstructed, shown beside its results
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, runtime_checkable

import numpy as np
from sklearn.base import clone

Cell = dict[str, Any]  # one setting of the parameters in a grid


class Predictions(NamedTuple):
    """`scores` rise with a class's likelihood: one a row for two classes, else one a class."""

    labels: np.ndarray
    scores: np.ndarray | None
    converged: bool


@runtime_checkable
class SharesGridWork(Protocol):
    def predict_grid(
        self, cells: Sequence[Cell], X: np.ndarray, y: np.ndarray, X_test: np.ndarray
    ) -> list[Predictions | Exception]:
        """For each cell, what a clone with those parameters, fitted on (X, y), says of X_test.

        A cell that fails gives its exception. The estimator itself is left as it was.
        """


def predictions_of(model: Any, X: np.ndarray, with_scores: bool = True) -> Predictions:
    """Ask a fitted classifier for its labels and, where it has them, its scores."""
    scores = None
    if with_scores and hasattr(model, "decision_function"):
        scores = np.asarray(model.decision_function(X), dtype=float)
    elif with_scores and hasattr(model, "predict_proba"):
        scores = np.asarray(model.predict_proba(X), dtype=float)
    if scores is not None and scores.ndim == 2 and scores.shape[1] == 2:
        scores = scores[:, 1] - scores[:, 0]
    return Predictions(
        np.asarray(model.predict(X)), scores, bool(np.all(getattr(model, "converged_", True)))
    )


def predict_cells(
    estimator: Any,
    cells: Sequence[Cell],
    X: np.ndarray,
    y: np.ndarray,
    X_test: np.ndarray,
    with_scores: bool = True,
) -> list[Predictions | Exception]:
    """Predict with every cell: by the estimator's shared path if it has one, else by `fit`."""
    if _shares_work(estimator):
        return list(estimator.predict_grid(cells, X, y, X_test))
    outcomes: list[Predictions | Exception] = []
    for cell in cells:
        try:
            # Copies, since a stranger's `fit` may write into what it is given.
            model = clone(estimator).set_params(**cell)
            model.fit(X.copy(), y.copy())
            outcomes.append(predictions_of(model, X_test.copy(), with_scores))
        except Exception as error:
            outcomes.append(error)
    return outcomes


def _shares_work(estimator: Any) -> bool:
    """An inherited shared path would bypass a subclass's own `fit` or `predict`."""
    for base in type(estimator).__mro__:
        if "predict_grid" in vars(base):
            return True
        if vars(base).keys() & {"fit", "predict", "decision_function"}:
            return False
    return False
