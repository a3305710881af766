"""The dual of SVMs and twin SVMs: min ½αᵀQα − pᵀα over lower ≤ α ≤ upper, perhaps with Σα = 0.

Coordinate steps find most of the variables that end at a bound, but crawl when Q is nearly
singular or the box is large. An active-set method then finishes exactly.
"""

from typing import NamedTuple

import numpy as np

from linsep.solvers.linalg.cholesky import Cholesky
from linsep.solvers.qp.active_set import active_set_steps
from linsep.solvers.qp.coordinate_steps import coordinate_steps, pair_steps
from linsep.solvers.qp.tall_qp import duality_gap, solve_tall_qp

MAX_DENSE_ROWS = 4000
GAP_TOLERANCE = 1e-9
_GRADIENT_TOLERANCE = 1e-10
_MAX_ROUNDS = 30
_SWEEPS = 2


class QPSolution(NamedTuple):
    """`gap` bounds the distance to the least objective; `bias` is the multiplier of Σα = 0."""

    alpha: np.ndarray
    objective: float
    gap: float
    converged: bool
    bias: float = 0.0


def solve_box_qp(
    Q: np.ndarray,
    linear: np.ndarray,
    lower: np.ndarray,
    upper: np.ndarray,
    start: np.ndarray | None = None,
    zero_sum: bool = False,
) -> QPSolution:
    """Stops on the duality gap, or once the optimality conditions hold to rounding error.

    With `zero_sum`, the bounds must admit α = 0 and `start` must be feasible.
    """
    n = len(linear)
    alpha = np.clip(np.zeros(n) if start is None else start, lower, upper)
    scale = max(float(Q.diagonal().max()), 1e-100)
    if not np.isfinite(scale):
        raise ValueError("The features are too large to be squared and summed. Scale them first.")
    first_steps = pair_steps if zero_sum else coordinate_steps
    for stage in range(2 * _MAX_ROUNDS + 1):
        _snap_to_bounds(alpha, lower, upper)
        gradient = Q @ alpha - linear
        tolerance = _GRADIENT_TOLERANCE + 1e-15 * scale * np.abs(alpha).sum()
        solution = _certify(gradient, alpha, linear, lower, upper, zero_sum, tolerance)
        if solution.converged or stage == 2 * _MAX_ROUNDS:
            break
        if stage % 2 == 0:
            first_steps(Q, gradient, alpha, lower, upper, tolerance, _SWEEPS * n)
            continue
        inside = np.flatnonzero((lower < alpha) & (alpha < upper))
        count, damping, lift = len(inside), 1e-12 * scale, scale * zero_sum
        R, free = np.empty((n, n)), np.resize(inside, n)
        if count:
            block = Q.take(inside, axis=0).take(inside, axis=1) + lift
            R[:count, :count] = Cholesky(block, damping).lower.T
        active_set_steps(
            Q, gradient, alpha, lower, upper, R, free, count, damping, lift, tolerance, 10 * n
        )
    return solution


def _snap_to_bounds(alpha: np.ndarray, lower: np.ndarray, upper: np.ndarray) -> None:
    """Whether a variable is at its bound decides the bias, so rounding must not."""
    reach = 1e-13 * np.abs(alpha).max()
    np.copyto(alpha, lower, where=alpha - lower < reach)
    np.copyto(alpha, upper, where=upper - alpha < reach)


def _certify(
    gradient: np.ndarray,
    alpha: np.ndarray,
    linear: np.ndarray,
    lower: np.ndarray,
    upper: np.ndarray,
    zero_sum: bool,
    tolerance: float,
) -> QPSolution:
    highest = gradient.max(where=alpha > lower, initial=-np.inf)
    lowest = gradient.min(where=alpha < upper, initial=np.inf)
    bias = -(highest + lowest) / 2 if zero_sum else 0.0
    objective = alpha @ (gradient - linear) / 2
    gap = duality_gap(gradient + bias, alpha, lower, upper)
    violation = max(highest + bias, -lowest - bias)
    converged = gap <= GAP_TOLERANCE * abs(objective) or violation <= 4 * tolerance
    return QPSolution(alpha, objective, gap, bool(converged), bias)


class GramBoxQP:
    """The programme with Q = rows rowsᵀ, which is formed only if it is small or the rows wide."""

    def __init__(self, rows: np.ndarray) -> None:
        self.rows = rows
        is_tall = len(rows) > max(MAX_DENSE_ROWS // 2, 4 * rows.shape[1])
        self.Q = None if is_tall else rows @ rows.T

    def solve(
        self,
        linear: float | np.ndarray,
        lower: float | np.ndarray,
        upper: float | np.ndarray,
        start: np.ndarray | None = None,
    ) -> QPSolution:
        terms = box_terms(len(self.rows), linear, lower, upper)
        if self.Q is not None:
            return solve_box_qp(self.Q, *terms, start)
        return QPSolution(*solve_tall_qp(self.rows, *terms, start))


def box_terms(
    count: int, linear: float | np.ndarray, lower: float | np.ndarray, upper: float | np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The linear term and the bounds, with one entry for each variable."""
    p, low, high = (np.full(count, term, dtype=float) for term in (linear, lower, upper))
    if not (np.isfinite(high - low).all() and (low <= high).all()):
        raise ValueError("The bounds of a box QP must be finite, with lower ≤ upper")
    return p, low, high
