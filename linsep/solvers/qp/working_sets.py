"""The box QP by parts: solve for the variables that are furthest from optimal, and repeat.

A working set also holds the variables that are between their bounds, so that the last solve is
exact. Early solves are rough, since the next set will disturb them.
"""

import numpy as np

from linsep.solvers.qp.dense_qp import minimise
from linsep.solvers.qp.matrices import GramMatrix, KernelMatrix
from linsep.solvers.qp.optimality import (
    GAP_TOLERANCE,
    GRADIENT_TOLERANCE,
    QPSolution,
    above_rounding,
    certify,
    make_feasible,
)

MAX_EXACT_FREE = 1000
_MAX_FREE_MEMBERS = 3000
_FEWEST_ENTERING, _MOST_ENTERING = 64, 512
_NEARLY_DONE = 0.03


def solve_by_working_sets(
    Q: GramMatrix | KernelMatrix,
    linear: np.ndarray,
    lower: np.ndarray,
    upper: np.ndarray,
    alpha: np.ndarray,
    total: float,
    loose_tolerance: float = GRADIENT_TOLERANCE,
) -> QPSolution:
    """Moves α in place. Σα is `total` unless that is NaN.

    Exactness takes time cubic in the free variables. Past `MAX_EXACT_FREE` of them, the gradient
    need only meet `loose_tolerance`.
    """
    fix_sum, scale, is_stuck = not np.isnan(total), 0.0, False
    make_feasible(alpha, lower, upper, total)
    support = np.flatnonzero(alpha)
    gradient = Q.times(support, alpha[support]) - linear
    for rounds_left in range(300 + len(alpha) // 10, -1, -1):
        can_rise, can_fall = alpha < upper, alpha > lower
        is_loose = np.count_nonzero(can_rise & can_fall) > MAX_EXACT_FREE
        tolerance = loose_tolerance if is_loose else GRADIENT_TOLERANCE
        reachable = above_rounding(tolerance, scale, alpha)
        facts = certify(alpha, gradient, linear, lower, upper, fix_sum, reachable, GAP_TOLERANCE)
        solution = QPSolution(alpha, gradient, *facts)
        if solution.converged or is_stuck or not rounds_left:
            break
        slopes = gradient + solution.bias
        members, is_whole = _working_set(slopes, can_rise, can_fall, np.count_nonzero(alpha))
        if not is_whole and solution.violation > _NEARLY_DONE:
            tolerance = solution.violation / 20
        block, before, after = Q.block(members), alpha[members], alpha[members]
        terms = block @ before - gradient[members], lower[members], upper[members]
        minimise(block, *terms, after, before.sum() if fix_sum else np.nan, tolerance / 2, 0.0)
        moved = np.flatnonzero(after != before)
        alpha[members], is_stuck, scale = after, not len(moved), max(scale, block.diagonal().max())
        gradient += Q.times(members[moved], (after - before)[moved])
    return solution


def _working_set(
    slopes: np.ndarray, can_rise: np.ndarray, can_fall: np.ndarray, nonzero: int
) -> tuple[np.ndarray, bool]:
    """The free variables, and those at each bound that most want to leave it, or nearly do.

    Also says whether the free variables are all that have to move.
    """
    free = np.flatnonzero(can_rise & can_fall)
    low, high = np.flatnonzero(can_rise & ~can_fall), np.flatnonzero(can_fall & ~can_rise)
    restless = np.count_nonzero(slopes[low] < 0) + np.count_nonzero(slopes[high] > 0)
    is_whole = not restless and len(free) <= _MAX_FREE_MEMBERS
    if len(free) > _MAX_FREE_MEMBERS:
        half = _MAX_FREE_MEMBERS // 2
        free = np.union1d(_least(slopes, free, half), _least(-slopes, free, half))
    size = max(min(restless, nonzero // 4, _MOST_ENTERING), _FEWEST_ENTERING)
    members = np.concatenate([free, _least(slopes, low, size), _least(-slopes, high, size)])
    return np.sort(members), is_whole


def _least(values: np.ndarray, among: np.ndarray, count: int) -> np.ndarray:
    return among if len(among) <= count else among[np.argpartition(values[among], count)[:count]]
