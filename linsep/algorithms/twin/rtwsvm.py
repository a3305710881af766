"""The robust twin SVM."""

from typing import Any, ClassVar

import numpy as np

from linsep.algorithms.parts.features import FeatureSpace
from linsep.algorithms.parts.pairwise import NOT_NEGATIVE, ClassWeight
from linsep.algorithms.twin.base import DEFAULT_RIDGE, TwinClassifier
from linsep.algorithms.twin.problem import PlaneProblem
from linsep.algorithms.twin.twsvm import TWSVM
from linsep.solvers.linalg.cholesky import Cholesky
from linsep.solvers.twin.robust_plane import RobustPlaneSolver, flat_optimum


class RTWSVM(TWSVM):
    """The robust twin SVM (Qi, Tian and Shi 2013), reconstructed without the paper's formulas.

    It is `TWSVM` with constraints that hold wherever a row moves within `radius`:
    −f(x) − r|w| ≥ 1 − ξ. For the linear kernel r is the radius R; for the Gaussian it is the
    distance that R spans in the kernel's space, √(2 − 2exp(−R²/2σ²)).

    >>> RTWSVM().fit([[0], [1], [4], [5]], [0, 0, 1, 1]).predict([[0.5], [4.5]]).tolist()
    [0, 1]
    """

    solver_name = "Newton steps on the dual"
    reconstruction = (
        "R-TWSVM's cone programme is a reconstruction: TWSVM with constraints that must hold "
        "within a radius of each row. The original paper's formulas were not available."
    )
    _parameter_constraints: ClassVar[dict[str, list]] = {
        **TWSVM._parameter_constraints,
        "radius": [NOT_NEGATIVE],
    }
    _share_worth_a_basis: ClassVar[float] = TwinClassifier._share_worth_a_basis

    def __init__(
        self,
        C: float = 1.0,
        C2: float | None = None,
        kernel: str = "rbf",
        sigma: float = 1.0,
        radius: float = 0.05,
        ridge: float = DEFAULT_RIDGE,
        decision: str = "value",
        n_centers: int | None = None,
        class_weight: ClassWeight = None,
        random_state: Any = 0,
    ) -> None:
        super().__init__(
            C, C2, kernel, sigma, ridge, decision, n_centers, class_weight, random_state
        )
        self.radius = radius

    def default_grid(self) -> dict[str, list]:
        return super().default_grid() | {"radius": [step / 100 for step in range(11)]}

    def kernel_radius(self) -> float:
        """r: the radius as a distance in the kernel's space."""
        if self.kernel == "linear":
            return float(self.radius)
        return float(np.sqrt(-2 * np.expm1(-0.5 * (self.radius / self.sigma) ** 2)))

    def solve_plane(self, problem: PlaneProblem, C: float) -> np.ndarray:
        r, c = self.kernel_radius(), C * problem.other_weight
        if r == 0:
            return super().solve_plane(problem, C)
        if (flat := _flat_plane(problem, c, r)) is not None:
            return flat
        solver = problem.remember(
            "robust solver",
            None,
            lambda: RobustPlaneSolver(problem.factor, problem.space.metric, problem.other),
        )
        solution = solver.solve(c, r)
        problem.converged = solution.converged
        return solution.plane


def _flat_plane(problem: PlaneProblem, c: float, r: float) -> np.ndarray | None:
    """The plane with w = 0, if equal multipliers prove it optimal.

    They do once r exceeds about the distance between the class means, as for every narrow kernel.
    """
    space, own, other = problem.space, problem.own_rows, problem.other_rows
    means = space.remember("whitened means", None, lambda: _whitened_means(space))
    curvature = problem.own_weight * own.count + problem.ridge
    push, _ = flat_optimum(curvature, c * other.count)
    slope = means[1 - problem.side] - (1 - problem.ridge / curvature) * means[problem.side]
    if np.linalg.norm(slope) > r:
        return None
    return np.append(-push / curvature, np.zeros(own.width - 1))


def _whitened_means(space: FeatureSpace) -> np.ndarray:
    """The class means, in coordinates where lengths are those of the kernel's space."""
    means = np.array([rows.matrix.mean(axis=0)[1:] for rows in space.classes])
    return Cholesky(space.metric[1:, 1:], 1e-13).whiten(means)
