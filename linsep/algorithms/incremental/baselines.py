"""The two things one would do without an incremental method."""

from typing import Any

import numpy as np

from linsep.algorithms.incremental.base import BatchLearner, Rows, joined


class NewestBatch(BatchLearner):
    """Train `estimator` on the newest batch alone, and forget the rest.

    The default `estimator` is the weak learner of the Learn++ family.

    >>> model = NewestBatch().partial_fit([[0], [1]], [0, 1]).partial_fit([[5], [9]], [2, 3])
    >>> model.predict([[0]]).tolist()
    [2]
    """

    def __init__(self, estimator: Any = None, *, random_state: Any = None) -> None:
        self.estimator = estimator
        self.random_state = random_state

    def _learn(self, X: np.ndarray, y: np.ndarray, rng: np.random.Generator) -> None:
        self.model_ = self._trained(X.copy(), y.copy(), rng)

    @property
    def estimators_(self) -> list[Any]:
        return list(getattr(self.model_, "estimators_", [self.model_]))

    @property
    def converged_(self) -> bool:
        return bool(np.all(getattr(self.model_, "converged_", True)))

    def predict(self, X: Any) -> np.ndarray:
        X = self._checked_rows(X)
        return self.model_.predict(X)

    def predict_proba(self, X: Any) -> np.ndarray:
        X = self._checked_rows(X)
        columns = np.eye(len(self.classes_))
        if hasattr(self.model_, "predict_proba"):
            return self.model_.predict_proba(X) @ columns[self._codes(self.model_.classes_)]
        return columns[self._codes(self.model_.predict(X))]


class Retrained(NewestBatch):
    """Keep every row, and train `estimator` afresh on all of them after each batch.

    The rows are part of the model, and count towards its size.

    >>> model = Retrained(random_state=0).partial_fit([[0], [3]], [0, 1])
    >>> model.partial_fit([[6], [9]], [2, 3]).predict([[0]]).tolist()
    [0]
    """

    def _start(self) -> None:
        self.rows_: Rows | None = None

    def _learn(self, X: np.ndarray, y: np.ndarray, rng: np.random.Generator) -> None:
        self.rows_ = joined(self.rows_, (X, y))
        super()._learn(*self.rows_, rng)
