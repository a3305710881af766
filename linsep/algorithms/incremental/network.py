"""The default weak learner."""

from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import validate_data

from linsep.algorithms.constraints import COUNT, Interval, check_parameters
from linsep.algorithms.estimator import Classifier, parameter

STEP, MOMENTUM, SQUARES_DECAY = 0.03, 0.9, 0.999
# Far above Adam's usual 1e-8, at which rounding errors in tiny gradients become whole steps
# and the trained network depends on the CPU.
DAMPING = 1e-3


class TanhNetwork(Classifier):
    """One tanh hidden layer and softmax outputs, trained only until it is good enough.

    It is the default weak learner of the Learn++ family. Full-batch Adam lowers the cross-entropy
    until the squared error of the outputs meets a goal. Each class counts equally in that error, so
    the goal means the same for any number of classes, and cannot be met by ignoring a rare one.
    Inputs are centred and divided by half their range, so the data need no scaling.

    Examples
    --------
    >>> TanhNetwork(random_state=0).fit([[0], [1], [8], [9]], list("aabb")).predict([[7]]).tolist()
    ['b']
    """

    hidden_units: int = parameter(30, COUNT, doc="The size of the hidden layer.")
    error_goal: float = parameter(
        0.1,
        Interval(Real, 0, 1, closed="left"),
        doc="Stop when the squared error is this share of a uniform guess's.",
    )
    max_epochs: int = parameter(300, COUNT, doc="The cap on passes over the rows.")
    random_state: Any = parameter(None, "random_state", doc="Seeds the first weights.")

    def fit(self, X: Any, y: ArrayLike) -> Self:
        check_parameters(self)
        X, y = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        centre, span = X.mean(0), np.ptp(X, axis=0)
        gain = np.divide(2, span, out=np.zeros_like(span), where=span > 0)
        inputs = np.vstack([((X - centre) * gain).T, np.ones(len(X))])
        first, self.output_weights_ = self._train(inputs, np.eye(len(self.classes_))[:, codes])
        self.hidden_weights_ = first[:, :-1] * gain
        self.hidden_bias_ = first[:, -1] - self.hidden_weights_ @ centre
        return self

    def _train(self, inputs: np.ndarray, targets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Rows of the data are columns here. Each layer's last weight is its bias."""
        (width, rows), units = inputs.shape, self.hidden_units
        cut = units * width
        weights = check_random_state(self.random_state).randn(cut + len(targets) * (units + 1))
        first, second = weights[:cut].reshape(units, -1), weights[cut:].reshape(-1, units + 1)
        first /= np.sqrt(width)
        second /= np.sqrt(units + 1)
        hidden = np.ones((units + 1, rows))
        velocity, squares = np.zeros_like(weights), np.zeros_like(weights)
        row_weights = 1 / (targets.sum(1) @ targets)
        goal = self.error_goal * (len(targets) - 1)
        for epoch in range(1, self.max_epochs + 1):
            hidden[:-1] = _tanh(first @ inputs)
            errors = _softmax(second @ hidden) - targets
            if np.vdot(errors * row_weights, errors) <= goal:
                break
            hidden_errors = (second[:, :-1].T @ errors) * (1 - hidden[:-1] ** 2)
            gradient = (
                np.concatenate([hidden_errors @ inputs.T, errors @ hidden.T], axis=None) / rows
            )
            velocity += (1 - MOMENTUM) * (gradient - velocity)
            squares += (1 - SQUARES_DECAY) * (gradient**2 - squares)
            size = np.sqrt(squares / (1 - SQUARES_DECAY**epoch)) + DAMPING
            weights -= STEP / (1 - MOMENTUM**epoch) * velocity / size
        self.n_epochs_ = epoch
        return first, second

    def _outputs(self, X: ArrayLike) -> np.ndarray:
        X = self._checked_rows(X)
        hidden = _tanh(self.hidden_weights_ @ X.T + self.hidden_bias_[:, None])
        return self.output_weights_[:, :-1] @ hidden + self.output_weights_[:, -1:]

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        return _softmax(self._outputs(X)).T

    def predict(self, X: ArrayLike) -> np.ndarray:
        best = self._outputs(X).argmax(0)
        return self.classes_[best]


def _tanh(values: np.ndarray) -> np.ndarray:
    """In place. On processors without AVX-512, NumPy's own takes several times as long."""
    np.minimum(values, 20.0, out=values)  # where it has reached 1, long before exp overflows
    np.exp(np.multiply(values, 2, out=values), out=values)
    np.divide(-2, np.add(values, 1, out=values), out=values)
    return np.add(values, 1, out=values)


def _softmax(outputs: np.ndarray) -> np.ndarray:
    raised = np.exp(outputs - outputs.max(0))
    return raised / raised.sum(0)
