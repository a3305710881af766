"""The two things one would do without an incremental method."""

import numpy as np
from numpy.typing import ArrayLike

from linsep.algorithms.contract import has_converged
from linsep.algorithms.incremental.base import BatchLearner, Rows, joined


class NewestBatch(BatchLearner):
    """Train `estimator` on the newest batch alone, and forget the rest.

    It is the baseline that an incremental method must beat.

    Examples
    --------
    >>> model = NewestBatch().partial_fit([[0], [1]], [0, 1]).partial_fit([[5], [9]], [2, 3])
    >>> model.predict([[0]]).tolist()
    [2]
    """

    def _learn(self, X: np.ndarray, y: np.ndarray, rng: np.random.Generator) -> None:
        self.model_ = self._trained(X.copy(), y.copy(), rng)

    @property
    def estimators_(self) -> list[object]:
        """The model, or its members if it is an ensemble."""
        return list(getattr(self.model_, "estimators_", [self.model_]))

    @property
    def converged_(self) -> bool:
        """Whether the model's latest fit converged."""
        return has_converged(self.model_)

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The class of each row."""
        rows = self._checked_rows(X)
        return self.model_.predict(rows)

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """The model's probabilities or, if it has none, 1 for the class that it predicts."""
        rows = self._checked_rows(X)
        columns = np.eye(len(self.classes_))
        if hasattr(self.model_, "predict_proba"):
            return self.model_.predict_proba(rows) @ columns[self._codes(self.model_.classes_)]
        return columns[self._codes(self.model_.predict(rows))]


class Retrained(NewestBatch):
    """Keep every row, and train `estimator` afresh on all of them after each batch.

    It is the baseline that an incremental method tries to match. The rows are part of the model,
    and count towards its size.

    Examples
    --------
    >>> model = Retrained(random_state=0).partial_fit([[0], [3]], [0, 1])
    >>> model.partial_fit([[6], [9]], [2, 3]).predict([[0]]).tolist()
    [0]
    """

    def _start(self) -> None:
        self.rows_: Rows | None = None

    def _learn(self, X: np.ndarray, y: np.ndarray, rng: np.random.Generator) -> None:
        self.rows_ = joined(self.rows_, (X, y))
        super()._learn(*self.rows_, rng)
