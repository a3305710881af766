"""Class probabilities for a method that has none, from its decision values on held-out rows.

    p = softmax(slope · scores + biases),   slope ≥ 0

With two classes this is Platt's sigmoid. With more it is temperature scaling with a bias for each
class. Both minimise the log loss against slightly softened labels, so that held-out rows with no
error do not give certainty.
"""

from typing import NamedTuple, Self

import numpy as np

from linsep.algorithms.contract import Predictions

_BIAS_PENALTY = 0.25  # with many classes, a bias may rest on a row or two


class Calibration(NamedTuple):
    slope: float
    biases: np.ndarray
    lowest: float  # the range of the held-out scores, whose ends stand in for infinite ones
    highest: float

    @classmethod
    def of(cls, scores: np.ndarray, truth: np.ndarray, n_classes: int) -> Self:
        """`scores` come from `scores_to_calibrate`, for rows that the model was not fitted on."""
        from scipy.optimize import minimize  # a saved model needs only `probabilities`

        finite = scores[np.isfinite(scores)]
        low, high = float(finite.min(initial=0)), float(finite.max(initial=0))
        columns = _columns(scores, low, high)
        columns = columns - columns.mean(axis=1, keepdims=True)
        centre, unit = columns.mean(axis=0), float(np.sqrt(columns.var(axis=0).mean()))
        # Scores that differ only by rounding say nothing.
        unit = unit if unit > 1e-12 * (high - low) else np.inf
        columns = (columns - centre) / unit
        targets = _softened(truth, n_classes)
        penalty = 0.0 if n_classes == 2 else _BIAS_PENALTY

        def loss(point: np.ndarray) -> tuple[float, np.ndarray]:
            slope, biases = point[0], point[1:]
            logs = _log_softmax(slope * columns + biases)
            errors = np.exp(logs) - targets
            offsets = biases - slope * centre / unit
            pull = penalty * offsets
            value = pull @ offsets / 2 - np.vdot(targets, logs)
            gradient = np.append(
                np.vdot(errors, columns) - pull @ centre / unit, errors.sum(axis=0) + pull
            )
            return value / len(truth), gradient / len(truth)

        bounds = [(0, None), *[(None, None)] * n_classes]
        point = minimize(loss, np.zeros(n_classes + 1), jac=True, bounds=bounds, tol=1e-10).x
        slope = float(point[0] / unit)
        return cls(slope, point[1:] - slope * centre, low, high)

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        columns = _columns(scores, self.lowest, self.highest)
        return np.exp(_log_softmax(self.slope * columns + self.biases))


def scores_to_calibrate(answers: Predictions, n_classes: int) -> np.ndarray:
    """The decision values, or if there are none, a lead of 1 for the predicted class."""
    if answers.scores is not None:
        return answers.scores
    if n_classes == 2:
        return answers.labels - 0.5
    return (answers.labels[:, None] == np.arange(n_classes)).astype(float)


def _columns(scores: np.ndarray, low: float, high: float) -> np.ndarray:
    scores = np.nan_to_num(scores, neginf=low, posinf=high)
    return np.column_stack([-scores, scores]) if scores.ndim == 1 else scores


def _softened(truth: np.ndarray, n_classes: int) -> np.ndarray:
    """By the rule of succession: within each of two classes, as Platt has it, or over all rows."""
    rows = np.bincount(truth)[truth] if n_classes == 2 else np.full(len(truth), len(truth))
    doubt = 1 / (rows[:, None] + 2)
    return np.where(truth[:, None] == np.arange(n_classes), 1 - doubt, doubt / (n_classes - 1))


def _log_softmax(logits: np.ndarray) -> np.ndarray:
    logits = logits - logits.max(axis=1, keepdims=True)
    return logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))
