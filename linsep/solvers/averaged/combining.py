"""What is learned from left-out scores: weights for several fits, and probabilities."""

import numpy as np
from scipy.optimize import minimize, nnls
from scipy.special import log_softmax

# The priors keep a few rows, or rows that are all predicted rightly, from giving extreme values.
# A slope of 2 has the same gradient at the boundary of two classes as the scores themselves.
_USUAL_SLOPE, _SLOPE_PRECISION, _BIAS_PRECISION = 2.0, 1.0, 4.0


def stacking_weights(scores: np.ndarray, targets: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The shares, summing to 1, that bring a mean of `scores[j]` closest to the targets."""
    errors = ((scores - targets) * np.sqrt(weights / weights.sum())[:, None]).reshape(
        len(scores), -1
    )
    # Asking for a sum of 1 as one more equation changes only the scale of the answer.
    shares = nnls(np.vstack([errors.T, np.ones(len(scores))]), np.append(0 * errors[0], 1))[0]
    return shares / shares.sum()


def softmax_calibration(
    scores: np.ndarray, targets: np.ndarray, weights: np.ndarray
) -> tuple[float, np.ndarray]:
    """The positive slope and the biases that make softmax(slope·scores + biases) most probable."""

    def loss(values: np.ndarray) -> tuple[float, np.ndarray]:
        log_ratio, biases = values[0], values[1:]
        scaled = _USUAL_SLOPE * np.exp(log_ratio) * scores
        logs = log_softmax(scaled + biases, axis=1)
        errors = weights[:, None] * (np.exp(logs) - targets)
        pull = np.append(_SLOPE_PRECISION * log_ratio, _BIAS_PRECISION * biases)
        gradient = np.append((errors * scaled).sum(), errors.sum(axis=0)) + pull
        return pull @ values / 2 - weights @ (targets * logs).sum(axis=1), gradient

    bounds = [(-10, 10), *[(None, None)] * scores.shape[1]]
    start = np.zeros(len(bounds))
    best = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-12).x
    return _USUAL_SLOPE * float(np.exp(best[0])), best[1:]
