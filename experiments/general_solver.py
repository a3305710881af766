"""The same programmes handed to Clarabel, a general cone and QP solver: oracle and speed baseline.

Everything here is written from the textbook formulas, and shares no code with linsep's solvers.
Times are Clarabel's own, without CVXPY's modelling or the building of kernels.
"""

from collections.abc import Sequence
from time import process_time
from typing import Any, NamedTuple, cast

import cvxpy as cp
import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.spatial.distance import cdist

from linsep.algorithms.twin.base import TwinClassifier

SOLVER = "Clarabel"


class Solved(NamedTuple):
    x: np.ndarray
    objective: float
    seconds: float
    bias: float = 0.0


def rbf(X: np.ndarray, Z: np.ndarray, sigma: float) -> np.ndarray:
    return np.exp(-cdist(X, Z, "sqeuclidean") / (2 * sigma**2))


def _solve(objective: cp.Expression, constraints: list, x: cp.Variable) -> Solved:
    problem = cp.Problem(cp.Minimize(objective), constraints)
    options = {"max_threads": 1}
    matrices, chain, inverse = problem.get_problem_data(cp.CLARABEL, solver_opts=options)
    start = process_time()
    answer: Any = chain.solve_via_data(problem, matrices, solver_opts=options)
    # Clarabel's clock also runs while other processes have the core.
    seconds = min(process_time() - start, answer.solve_time)
    problem.unpack_results(answer, chain, inverse)
    if x.value is None:
        raise RuntimeError(f"{SOLVER} ended with the status {problem.status}")
    return Solved(np.asarray(x.value), cast(float, problem.value), seconds)


def box_qp(Q: np.ndarray, upper: float | np.ndarray, signs: np.ndarray | None = None) -> Solved:
    """min ½αᵀQα − Σα over 0 ≤ α ≤ upper; given `signs`, also with signsᵀα = 0, as in an SVM."""
    alpha = cp.Variable(len(Q))
    balance = [] if signs is None else [signs @ alpha == 0]
    objective = cp.quad_form(alpha, cp.psd_wrap((Q + Q.T) / 2)) / 2 - cp.sum(alpha)
    solved = _solve(objective, [alpha >= 0, alpha <= upper, *balance], alpha)
    return solved._replace(bias=float(balance[0].dual_value)) if balance else solved


def svm_dual(kernel: np.ndarray, y: np.ndarray, upper: float | np.ndarray) -> Solved:
    """The soft-margin SVM for labels 0 and 1. `x` holds y_i·α_i, `objective` is the primal's."""
    signs = 2.0 * y - 1
    solved = box_qp(kernel * np.outer(signs, signs), upper, signs)
    return solved._replace(x=signs * solved.x, objective=-solved.objective)


class TwinPlanes:
    """TWSVM's two programmes, or with r > 0 R-TWSVM's. Plane k is (w, b), near class k."""

    def __init__(
        self,
        X: np.ndarray,
        y: np.ndarray,
        sigma: float | None,
        C: float,
        radius: float = 0.0,
        ridge: float = 2.0**-7,
    ) -> None:
        self.X, self.sigma, self.C, self.ridge = X, sigma, C, ridge
        features = self.features(X)
        self.rows = [features[y == side] for side in (0, 1)]
        self.metric = np.eye(X.shape[1]) if sigma is None else features[:, :-1]
        self.r = radius if sigma is None else np.sqrt(-2 * np.expm1(-((radius / sigma) ** 2) / 2))

    def features(self, X: np.ndarray) -> np.ndarray:
        columns = X if self.sigma is None else rbf(X, self.X, self.sigma)
        return np.column_stack([columns, np.ones(len(X))])

    def _matrices(self, side: int) -> tuple[np.ndarray, np.ndarray]:
        """H, and the other class's rows signed so that their values should be at most −1."""
        own = self.rows[side]
        H = own.T @ own + self.ridge * np.eye(own.shape[1])
        return H, self.rows[1 - side] * (1 if side else -1)

    def objective(self, side: int, plane: np.ndarray) -> float:
        H, F = self._matrices(side)
        length = np.sqrt(abs(plane[:-1] @ self.metric @ plane[:-1]))
        slack = np.maximum(1 + self.r * length + F @ plane, 0)
        return float(plane @ H @ plane / 2 + self.C * slack.sum())

    def solve_primal(self, side: int) -> Solved:
        H, F = self._matrices(side)
        plane, slack = cp.Variable(len(H)), cp.Variable(len(F), nonneg=True)
        margin = 1 + F @ plane
        if self.r > 0:
            values, vectors = np.linalg.eigh(self.metric)
            root = np.sqrt(np.maximum(values, 0))[:, None] * vectors.T
            # A triangular root halves the solver's work.
            margin = margin + self.r * cp.norm(np.linalg.qr(root, mode="r") @ plane[:-1])
        objective = cp.quad_form(plane, cp.psd_wrap(H)) / 2 + self.C * cp.sum(slack)
        return _solve(objective, [margin <= slack], plane)

    def dual_matrices(self, side: int) -> tuple[np.ndarray, np.ndarray]:
        """For r = 0: the dual's Q, and the matrix that turns its solution into the plane."""
        H, F = self._matrices(side)
        to_plane = -cho_solve(cho_factor(H), F.T)
        return -F @ to_plane, to_plane

    def solve_dual(self, side: int) -> Solved:
        """For r = 0: the plane and the primal's objective, by way of the dual box QP."""
        Q, to_plane = self.dual_matrices(side)
        solved = box_qp(Q, self.C)
        return solved._replace(x=to_plane @ solved.x, objective=-solved.objective)

    def worst_excess(self, model: TwinClassifier, solved: Sequence[Solved]) -> float:
        """How far the model's objectives are from Clarabel's, as a share of them."""
        return max(
            abs(self.objective(side, plane) / solved[side].objective - 1)
            for side, plane in enumerate(planes_of(model))
        )


def planes_of(model: TwinClassifier) -> np.ndarray:
    """A fitted two-class model's planes as rows (w, b), as `TwinPlanes` has them."""
    return np.roll(model.models_[0].planes.T, -1, axis=1)
