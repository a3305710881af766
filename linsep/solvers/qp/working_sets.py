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
_FIRST_ROOM, _MAX_ROOM = 1000, 8000
_PATIENCE = 4
_FEWEST_ENTERING, _MAX_ENTERING = 64, 512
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
    chooser, moved = _Chooser(), support[:0]
    for rounds_left in range(300 + len(alpha) // 10, -1, -1):
        can_rise, can_fall = alpha < upper, alpha > lower
        is_loose = np.count_nonzero(can_rise & can_fall) > MAX_EXACT_FREE
        tolerance = loose_tolerance if is_loose else GRADIENT_TOLERANCE
        reachable = above_rounding(tolerance, scale, alpha)
        facts = certify(alpha, gradient, linear, lower, upper, fix_sum, reachable, GAP_TOLERANCE)
        solution = QPSolution(alpha, gradient, *facts)
        if solution.converged or is_stuck or not rounds_left:
            break
        members, is_whole = chooser.working_set(solution, can_rise, can_fall, moved)
        if not is_whole and (is_loose or solution.violation > _NEARLY_DONE):
            tolerance = max(tolerance, solution.violation / 20)
        block, before, after = Q.block(members), alpha[members], alpha[members]
        terms = block @ before - gradient[members], lower[members], upper[members]
        minimise(block, *terms, after, before.sum() if fix_sum else np.nan, tolerance / 2, 0.0)
        changes = after - before
        moved = members[changes != 0]
        alpha[members], is_stuck, scale = after, not len(moved), max(scale, block.diagonal().max())
        gradient += Q.times(moved, changes[changes != 0])
    return solution


class _Chooser:
    """Picks the free variables, and those at each bound that would gain most by leaving it.

    Leaving out free variables is cheap, but crawls if they are strongly coupled. So there is room
    for a limited number, and more whenever the violation stops falling.
    """

    def __init__(self) -> None:
        self._room, self._free = _FIRST_ROOM, 0
        self._violations: list[float] = []

    def working_set(
        self, solution: QPSolution, can_rise: np.ndarray, can_fall: np.ndarray, moved: np.ndarray
    ) -> tuple[np.ndarray, bool]:
        """Also says whether it holds every variable that has to move."""
        slopes, free = solution.gradient + solution.bias, np.flatnonzero(can_rise & can_fall)
        low, high = np.flatnonzero(can_rise & ~can_fall), np.flatnonzero(can_fall & ~can_rise)
        restless = np.count_nonzero(slopes[low] < 0) + np.count_nonzero(slopes[high] > 0)
        size = min(int(restless), int(np.count_nonzero(solution.alpha)) // 4, _MAX_ENTERING)
        size = max(size, _FEWEST_ENTERING)
        parts = [_least(slopes, low, size), _least(-slopes, high, size)]
        self._note_progress(len(free), solution.violation)
        if len(free) <= self._room:
            # Those that have just gone to a bound are the likeliest to come back.
            parts += [free, moved[: self._room]]
        else:
            parts += [_least(side * slopes, free, self._room // 2) for side in (1, -1)]
        return np.unique(np.concatenate(parts)), not restless and len(free) <= self._room

    def _note_progress(self, free: int, violation: float) -> None:
        # More variables are free than there is room for, and their number has stopped growing.
        is_crowded = self._room < free < self._free + _MAX_ENTERING
        recent = [*self._violations[-_PATIENCE:], violation] if is_crowded else []
        if len(recent) > _PATIENCE and recent[-1] > recent[0] / 2:
            self._room, recent = min(3 * self._room, _MAX_ROOM), []
        self._free, self._violations = free, recent


def _least(values: np.ndarray, among: np.ndarray, count: int) -> np.ndarray:
    return among if len(among) <= count else among[np.argpartition(values[among], count)[:count]]
