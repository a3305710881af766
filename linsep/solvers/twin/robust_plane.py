"""R-TWSVM's cone programme, without a cone solver.

    min ½zᵀHz + Σ_j c_j max(0, 1 + r|w| + F_j z),   where z = (b, w) and |w|² = zᵀMz.

Each Newton step on its dual is a box QP in the few variables that are in doubt, and a line search
makes the steps converge from anywhere. The iteration stops on the duality gap.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from linsep.solvers.linalg.cholesky import Cholesky
from linsep.solvers.linalg.pencil import Pencil
from linsep.solvers.qp.box_qp import GramBoxQP, solve_box_qp
from linsep.solvers.twin.norm_prox import definite_bands
from linsep.solvers.twin.robust_dual import (
    evaluate,
    hessian_root,
    primal_objective,
    rows_in_doubt,
)

GAP_TOLERANCE = 1e-8
# Rounding can stop the descent short of the tolerance. The plane is accepted if within this.
_ACCEPTED_GAP = 1e-5
_MAX_STEPS = 100
_MAX_HALVINGS = 30
_MAX_DENSE_ROWS = 700
_REACH = 1.0
# A Hessian of this many multiplications serves again, while τ stays within this share.
_COSTLY_HESSIAN, _DRIFT = 2e6, 0.03
_MAX_NUMBERS_REMEMBERED = 2**20


class _Point(NamedTuple):
    alpha: np.ndarray
    v: np.ndarray
    objective: float
    gradient: np.ndarray
    tau: float
    prox: np.ndarray


class _Solution(NamedTuple):
    """`v` is None if the plane with w = 0 is as good as the point's."""

    point: _Point
    v: np.ndarray | None
    gap: float


class _Model(NamedTuple):
    rows: np.ndarray
    is_outside: np.ndarray
    hessian: np.ndarray
    tau: float


def flat_bias(bias_curvature: float, most_push: np.ndarray) -> np.ndarray:
    """b of the best plane with w = 0, given H's first entry and Σc."""
    return -np.minimum(most_push / bias_curvature, 1.0)


class RobustPlaneSolver:
    """For c = C·weights. Decomposes once for every C and r, and starts from their neighbours."""

    def __init__(self, factor: Cholesky, M: np.ndarray, F: np.ndarray, weights: np.ndarray) -> None:
        self._pencil, self._weights, self._total_weight = Pencil(factor, M), weights, weights.sum()
        self._columns = np.ascontiguousarray(self._pencil.reduce(F.T))
        self._bands = definite_bands(self._pencil.diagonal[1:], self._pencil.off_diagonal[1:])
        self._bias_curvature = float(factor.lower[0, 0] ** 2)
        self._solved: dict[float, dict[float, _Solution]] = defaultdict(dict)

    def solve(
        self, penalties: np.ndarray, r: float
    ) -> tuple[np.ndarray, list[bool], list[np.ndarray]]:
        """For each C, in rising order: the plane as a column, whether it converged, and α."""
        if (
            sum(map(len, self._solved.values())) * sum(self._columns.shape)
            > _MAX_NUMBERS_REMEMBERED
        ):
            self._solved.clear()
        solutions: list[_Solution] = []
        previous = None
        for C in penalties.tolist():
            solutions.append(self._solve(C, r, previous))
            self._solved[C][r], previous = solutions[-1], (C, solutions[-1])
        planes = np.zeros((len(self._columns), len(solutions)))
        planes[0] = flat_bias(self._bias_curvature, penalties * self._total_weight)
        if sloped := {i: each.v for i, each in enumerate(solutions) if each.v is not None}:
            planes[:, list(sloped)] = self._pencil.expand(np.array(list(sloped.values())).T)
        converged = [each.gap <= _ACCEPTED_GAP for each in solutions]
        return planes, converged, [each.point.alpha for each in solutions]

    def _solve(self, C: float, r: float, previous: tuple[float, _Solution] | None) -> _Solution:
        known = self._solved[C]
        radii = sorted(known, key=lambda radius: abs(radius - r))[:2]
        if radii and radii[0] <= r:
            nearest = known[radii[0]]
            # A larger radius costs every plane more, but for the flat one.
            if nearest.gap <= GAP_TOLERANCE and (nearest.v is None or radii[0] == r):
                return nearest
        c = C * self._weights
        push = min(C * self._total_weight, self._bias_curvature)
        flat_objective = push - push**2 / (2 * self._bias_curvature)
        starts = []
        if previous is not None:
            # Once no multiplier is at its bound, a larger C changes nothing.
            starts.append(previous[1].point)
            if (solution := _judged(starts[0], c, flat_objective)).gap <= GAP_TOLERANCE:
                return solution
        if radii:
            point = known[radii[0]].point
            alpha, tau = point.alpha, point.tau
            if len(radii) == 2 and abs(ahead := (r - radii[0]) / (radii[0] - radii[1])) < 1.5:
                trend = (alpha > 0) & (alpha < c)
                alpha = alpha + ahead * trend * (alpha - known[radii[1]].point.alpha)
                alpha = np.minimum(np.maximum(alpha, 0.0), c)
            starts.append(self._point(alpha, r, tau * radii[0] / r))
        else:
            starts.append(self._point(c * min(push / (C * self._total_weight), 1.0), r, 0.0))
        start = min(starts, key=lambda each: each.objective)
        return self._descend(start, c, r, flat_objective)

    def _descend(self, point: _Point, c: np.ndarray, r: float, flat_objective: float) -> _Solution:
        solution, model = _judged(point, c, flat_objective), None
        for _ in range(_MAX_STEPS):
            if solution.gap <= GAP_TOLERANCE:
                break
            target, model = self._newton_target(point, c, model)
            following = self._line_search(point, target, r)
            if following is None:
                break
            point = following
            solution = _judged(point, c, flat_objective)
        return solution

    def _point(self, alpha: np.ndarray, r: float, tau_guess: float) -> _Point:
        return _Point(alpha, *evaluate(self._columns, self._bands, alpha, r, tau_guess))

    def _newton_target(
        self, point: _Point, c: np.ndarray, model: _Model | None
    ) -> tuple[np.ndarray, _Model | None]:
        """The minimum, within the box, of the dual's second-order model at `point`."""
        alpha, gradient, target = point.alpha, point.gradient, point.alpha.copy()
        if (
            model is None
            or not abs(point.tau - model.tau) < _DRIFT * model.tau
            or rows_in_doubt(alpha, gradient, c, 0.0)[model.is_outside].any()
        ):
            in_doubt = rows_in_doubt(alpha, gradient, c, _REACH)
            rows = in_doubt.nonzero()[0]
            root = hessian_root(
                self._columns, self._bands, rows, point.tau, point.prox, alpha.sum()
            )
            if len(rows) > _MAX_DENSE_ROWS:
                linear = (root @ alpha[rows]) @ root - gradient[rows]
                target[rows] = GramBoxQP(root.T).solve(linear, 0.0, c[rows], alpha[rows]).alpha
                return target, None
            model = _Model(rows, ~in_doubt, root.T @ root, point.tau)
        rows, start = model.rows, alpha[model.rows]
        linear = model.hessian @ start - gradient[rows]
        target[rows] = solve_box_qp(
            model.hessian, linear, np.zeros(len(rows)), c[rows], start
        ).alpha
        return target, model if len(rows) ** 2 * len(self._columns) > _COSTLY_HESSIAN else None

    def _line_search(self, point: _Point, target: np.ndarray, r: float) -> _Point | None:
        step = target - point.alpha
        slope = point.gradient @ step
        if not slope < 0:
            return None
        rounding = 1e-13 * abs(point.objective)
        for halvings in range(_MAX_HALVINGS):
            length = 0.5**halvings
            trial = self._point(point.alpha + length * step if halvings else target, r, point.tau)
            if trial.objective <= point.objective + 0.1 * length * slope + rounding:
                return trial
        return None


def _judged(point: _Point, c: np.ndarray, flat_objective: float) -> _Solution:
    """The point's plane, or the flat one if that is as good, with the gap as a share."""
    primal = primal_objective(point.v, point.gradient, c)
    if primal < (1 - GAP_TOLERANCE) * flat_objective:
        return _Solution(point, point.v, (primal + point.objective) / primal)
    return _Solution(point, None, (flat_objective + point.objective) / flat_objective)
