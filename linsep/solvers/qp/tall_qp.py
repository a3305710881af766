"""The box QP with Q = G Gᵀ and G of many rows, in time linear in the rows.

The QP is the dual of min ½|v|² − b·total + Σ_j max(lower_j·u_j, upper_j·u_j), u = p − G v − b,
with b = 0 unless the sum is fixed. The method of multipliers rounds off each kink over a shrinking
width, and Newton's method solves the rounded problem in the few dimensions of (v, b).
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq

from linsep.solvers.compiled import compiled
from linsep.solvers.linalg.cholesky import Cholesky
from linsep.solvers.qp.optimality import GAP_TOLERANCE, QPSolution, certify

_MAX_ROUNDS = 40
_MAX_NEWTON_STEPS = 50


class _Problem(NamedTuple):
    G: np.ndarray
    lower: np.ndarray
    upper: np.ndarray
    total: float


def multiplier_rounds(
    G: np.ndarray,
    p: np.ndarray,
    lower: np.ndarray,
    upper: np.ndarray,
    alpha: np.ndarray,
    total: float,
    neighbour: QPSolution | None,
) -> Iterator[QPSolution]:
    """A sequence of better and better solutions. Σα is `total` unless that is NaN.

    `neighbour` solves another programme with the same G, and its plane is the first guess.
    """
    problem, fix_sum = _Problem(G, lower, upper, total), not np.isnan(total)
    plane, margins = np.zeros(G.shape[1] + 1), p
    width = stiffness = max(float(np.mean(upper - lower)), 1e-100)
    if neighbour is not None and neighbour.weights is not None:
        plane, stiffness = np.append(neighbour.weights, neighbour.bias), 25 * width
        margins = p - G @ plane[:-1] - plane[-1]
    for _ in range(_MAX_ROUNDS):
        plane, alpha = _solve_rounded(problem, alpha + stiffness * margins, stiffness, plane)
        weights = plane[:-1]
        gradient = G @ weights - p
        _, bias, gap, violation, _ = certify(alpha, gradient, p, lower, upper, fix_sum, 0.0, 0.0)
        gap += np.square(alpha @ G - weights).sum() / 2
        if fix_sum:
            gap += abs(alpha.sum() - total) * (1 + abs(bias))
        objective = weights @ weights / 2 - p @ alpha
        converged = bool(gap <= GAP_TOLERANCE * abs(objective))
        yield QPSolution(alpha, gradient, objective, bias, gap, violation, converged, weights)
        margins, stiffness = -gradient - plane[-1], min(5 * stiffness, 1e6 * width)


def _solve_rounded(
    problem: _Problem, unclipped: np.ndarray, stiffness: float, plane: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Solve v = Gᵀα and Σα = total, where α is `unclipped`, less stiffness·(G Δv + Δb), clipped."""
    G, lower, upper, total = problem
    alpha = np.clip(unclipped, lower, upper)
    image = alpha @ G
    for _ in range(_MAX_NEWTON_STEPS):
        excess = 0.0 if np.isnan(total) else alpha.sum() - total
        residual = np.append(image - plane[:-1], excess)
        step = _hessian(G[alpha == unclipped], stiffness, not np.isnan(total)).solve(residual)
        change = G @ (-stiffness * step[:-1]) - stiffness * step[-1]
        bent = _bent(unclipped, change, lower, upper)
        if not len(bent):
            return plane + step, np.clip(unclipped + change, lower, upper)
        length = _line_minimum(
            stiffness * (residual @ step),
            *(values[bent] for values in (unclipped, change, lower, upper)),
        )
        plane, unclipped = plane + length * step, unclipped + length * change
        previous, alpha = alpha, np.clip(unclipped, lower, upper)
        moved = np.flatnonzero(alpha != previous)
        if 8 * len(moved) < len(G):
            image += (alpha[moved] - previous[moved]) @ G[moved]
        else:
            image = alpha @ G
    return plane, alpha


def _hessian(on_kink: np.ndarray, stiffness: float, has_bias: bool) -> Cholesky:
    hessian = np.eye(on_kink.shape[1] + 1)
    hessian[:-1, :-1] += stiffness * (on_kink.T @ on_kink)
    if has_bias:
        hessian[-1, :-1] = hessian[:-1, -1] = stiffness * (np.ones(len(on_kink)) @ on_kink)
        # With no row on a kink, b runs on until it meets one.
        hessian[-1, -1] = stiffness * max(len(on_kink), 1e-6)
    return Cholesky(hessian)


@compiled
def _bent(
    unclipped: np.ndarray, change: np.ndarray, lower: np.ndarray, upper: np.ndarray
) -> np.ndarray:
    """The rows that cross a bound during the step."""
    rows, count = np.empty(len(change), np.int64), 0
    for i in range(len(change)):
        here, there = unclipped[i], unclipped[i] + change[i]
        rows[count] = i
        count += ((here < lower[i]) != (there < lower[i])) | (
            (here > upper[i]) != (there > upper[i])
        )
    return rows[:count]


def _line_minimum(
    descent: float, unclipped: np.ndarray, change: np.ndarray, lower: np.ndarray, upper: np.ndarray
) -> float:
    """But for the `_bent` rows, the slope along a Newton step rises evenly from −descent to 0."""
    alpha = np.clip(unclipped, lower, upper)
    offset, rate = change @ alpha, change @ np.where(alpha == unclipped, change, 0.0)

    def slope(length: float) -> float:
        actual = change @ np.clip(unclipped + length * change, lower, upper)
        return (length - 1) * descent + actual - offset - length * rate

    if slope(1.0) <= 0 or slope(0.0) >= 0:
        return 1.0
    return brentq(slope, 0.0, 1.0, xtol=1e-300, rtol=1e-3, disp=False)
