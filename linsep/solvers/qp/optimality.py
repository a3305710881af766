"""Feasible points of a box QP, and how far they are from its optimum."""

from typing import NamedTuple

import numpy as np

from linsep.solvers.compiled import compiled
from linsep.solvers.linalg.cholesky import TOO_LARGE

GAP_TOLERANCE = 1e-9
GRADIENT_TOLERANCE = 1e-10


class QPSolution(NamedTuple):
    """`gradient` is Qα − p, and `bias` the multiplier of a fixed sum: where α is between its
    bounds, gradient + bias = 0. `violation` is the most by which a variable breaks that rule and
    is free to fix it. The duality `gap` bounds the distance to the least objective.
    If Q = G Gᵀ, `weights` is Gᵀα, with less rounding error than that product may have.
    """

    alpha: np.ndarray
    gradient: np.ndarray
    objective: float
    bias: float
    gap: float
    violation: float
    converged: bool
    weights: np.ndarray | None = None


@compiled
def certify(
    alpha: np.ndarray,
    gradient: np.ndarray,
    linear: np.ndarray,
    lower: np.ndarray,
    upper: np.ndarray,
    fix_sum: bool,
    tolerance: float,
    gap_tolerance: float,
) -> tuple[float, float, float, float, bool]:
    """The fields of a `QPSolution` from `objective` on."""
    highest, lowest, objective = -np.inf, np.inf, 0.0
    for i in range(len(alpha)):
        highest = max(highest, gradient[i] if alpha[i] > lower[i] else -np.inf)
        lowest = min(lowest, gradient[i] if alpha[i] < upper[i] else np.inf)
        objective += alpha[i] * (gradient[i] - linear[i]) / 2
    bias = 0.0
    if fix_sum and np.isfinite(highest) and np.isfinite(lowest):
        bias = -(highest + lowest) / 2
    elif fix_sum and (np.isfinite(highest) or np.isfinite(lowest)):
        bias = -highest if np.isfinite(highest) else -lowest
    gap = 0.0
    for i in range(len(alpha)):
        slope = gradient[i] + bias
        gap += slope * (alpha[i] - (lower[i] if slope > 0 else upper[i]))
    violation = max(highest + bias, -lowest - bias, 0.0)
    converged = gap <= gap_tolerance * abs(objective) or violation <= 4 * tolerance
    return objective, bias, gap, violation, converged


@compiled
def largest_entry(diagonal: np.ndarray) -> float:
    """Of a positive semi-definite matrix with this diagonal."""
    largest = 1e-100
    for value in diagonal:
        if not np.isfinite(value):
            raise ValueError(TOO_LARGE)
        largest = max(largest, value)
    return largest


@compiled
def above_rounding(tolerance: float, scale: float, alpha: np.ndarray) -> float:
    """The tolerance plus the gradient's rounding error, where `scale` is Q's largest entry."""
    for value in alpha:
        tolerance += 1e-15 * scale * abs(value)
    return tolerance


@compiled
def snap_to_bounds(alpha: np.ndarray, lower: np.ndarray, upper: np.ndarray) -> None:
    """Clip α. Whether a variable is at its bound decides the bias, so rounding must not."""
    reach = 0.0
    for i in range(len(alpha)):
        reach = max(reach, 1e-13 * abs(min(max(alpha[i], lower[i]), upper[i])))
    for i in range(len(alpha)):
        if alpha[i] - lower[i] <= reach:
            alpha[i] = lower[i]
        elif upper[i] - alpha[i] <= reach:
            alpha[i] = upper[i]


@compiled
def make_feasible(alpha: np.ndarray, lower: np.ndarray, upper: np.ndarray, total: float) -> None:
    """Move α within its bounds and, unless `total` is NaN, to that sum.

    Variables between their bounds move first, so that a good start stays good.
    """
    snap_to_bounds(alpha, lower, upper)
    if np.isnan(total):
        return
    missing, size = total, abs(total)
    for value in alpha:
        missing, size = missing - value, size + abs(value)
    for only_free in (True, False):
        for i in range(len(alpha)):
            if abs(missing) <= (1e-15 if only_free else 1e-12) * size:
                break
            if not only_free or lower[i] < alpha[i] < upper[i]:
                moved = min(max(alpha[i] + missing, lower[i]), upper[i])
                missing, alpha[i] = missing - (moved - alpha[i]), moved
    if abs(missing) > 1e-9 * size:
        raise ValueError("No point within the bounds of this QP has the required sum")
