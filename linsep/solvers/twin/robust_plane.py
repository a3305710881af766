"""R-TWSVM's cone programme, without a cone solver.

    min ½zᵀHz + Σ_j c_j max(0, 1 + r|w| + F_j z),   where z = (b, w) and |w|² = zᵀMz.

In a pencil's coordinates v, H is the identity, M is a tridiagonal T, and F becomes G. The dual is

    min ½|v(α)|² − Σα over 0 ≤ α ≤ c,   v(α) = argmin ½|v|² + αᵀGv + r(Σα)|v|_T.

It is smooth and convex, with gradient −(1 + r|v|_T + Gv). Each Newton step on it is a box QP, and
a line search makes the steps converge from anywhere. The iteration stops on the duality gap.
"""

from typing import NamedTuple

import numpy as np

from linsep.solvers.linalg.cholesky import Cholesky
from linsep.solvers.linalg.pencil import Pencil
from linsep.solvers.qp.box_qp import GramBoxQP
from linsep.solvers.twin.norm_prox import made_definite, shrink, whiten

GAP_TOLERANCE = 1e-8
# Rounding can stop the descent short of the tolerance. The plane is accepted if within this.
_ACCEPTED_GAP = 1e-5
_MAX_STEPS = 60
_MAX_HALVINGS = 30


class RobustSolution(NamedTuple):
    """`gap` is the duality gap as a share of the objective."""

    plane: np.ndarray
    alpha: np.ndarray
    gap: float
    converged: bool
    steps: int


class _Point(NamedTuple):
    alpha: np.ndarray
    v: np.ndarray
    objective: float
    gradient: np.ndarray
    prox: tuple[float, np.ndarray, np.ndarray, np.ndarray]


def flat_optimum(bias_curvature: float, most_push: float) -> tuple[float, float]:
    """Σα and the objective of the best plane with w = 0, given H's first entry and Σc."""
    push = min(most_push, bias_curvature)
    return push, push - push**2 / (2 * bias_curvature)


class RobustPlaneSolver:
    """Decomposes once for every c and r, and starts each solve from the last."""

    def __init__(self, factor: Cholesky, M: np.ndarray, F: np.ndarray) -> None:
        self._pencil = Pencil(factor, M)
        self._columns = np.ascontiguousarray(self._pencil.reduce(F.T))
        self._off_diagonal = self._pencil.off_diagonal[1:]
        self._diagonal = made_definite(self._pencil.diagonal[1:], self._off_diagonal)
        self._bias_curvature = factor.lower[0, 0] ** 2
        self._latest: np.ndarray | None = None

    def solve(self, c: np.ndarray, r: float) -> RobustSolution:
        push, flat_objective = flat_optimum(self._bias_curvature, c.sum())
        point = self._point(c * (push / c.sum()), r)
        if self._latest is not None:
            previous = self._point(np.minimum(self._latest, c), r)
            point = min(point, previous, key=lambda start: start.objective)
        best_v, best = np.zeros_like(point.v), flat_objective
        best_v[0] = -push / np.sqrt(self._bias_curvature)
        for steps in range(_MAX_STEPS + 1):
            primal = point.v @ point.v / 2 + c @ np.maximum(-point.gradient, 0)
            if primal < min(best, (1 - GAP_TOLERANCE) * flat_objective):
                best_v, best = point.v, primal
            gap = (best + point.objective) / best
            if gap <= GAP_TOLERANCE or steps == _MAX_STEPS:
                break
            following = self._descend(point, self._newton_target(point, c, r), r)
            if following is None:
                break
            point = following
        self._latest = point.alpha
        return RobustSolution(
            self._pencil.expand(best_v[:, None])[:, 0],
            point.alpha,
            gap,
            bool(gap <= _ACCEPTED_GAP),
            steps,
        )

    def _point(self, alpha: np.ndarray, r: float) -> _Point:
        pull, total = self._columns @ alpha, alpha.sum()
        prox = shrink(self._diagonal, self._off_diagonal, pull[1:], r * total)
        tau, u = prox[:2]
        v = np.append(-pull[0], tau * u)
        gradient = -(1 + r * tau * r * total + v @ self._columns)
        return _Point(alpha, v, v @ v / 2 - total, gradient, prox)

    def _newton_target(self, point: _Point, c: np.ndarray, r: float) -> np.ndarray:
        """The minimum, within the box, of the dual's second-order model at `point`."""
        tau, u, image, solved = point.prox
        root = self._columns[:1]
        if tau > 0:
            # The Hessian is rootᵀroot: the bias; w as if |w| were a ridge; and one more row,
            # since |w| has no curvature along w.
            root = np.empty((len(self._columns) + 1, len(point.alpha)))
            root[0] = self._columns[0]
            shift = image / point.alpha.sum()
            whiten(self._diagonal, self._off_diagonal, tau, self._columns[1:], shift, root[1:-1])
            root[-1] = (solved @ self._columns[1:] + solved @ shift) / np.sqrt(solved @ u)
        linear = (root @ point.alpha) @ root - point.gradient
        return GramBoxQP(root.T).solve(linear, 0.0, c, start=point.alpha).alpha

    def _descend(self, point: _Point, target: np.ndarray, r: float) -> _Point | None:
        step = target - point.alpha
        slope = point.gradient @ step
        if not slope < 0:
            return None
        rounding = 1e-13 * abs(point.objective)
        for halvings in range(_MAX_HALVINGS):
            length = 0.5**halvings
            trial = self._point(point.alpha + length * step if halvings else target, r)
            if trial.objective <= point.objective + 0.1 * length * slope + rounding:
                return trial
        return None
