"""What the projection twin SVMs share: directions through the class mean, found one by one."""

from functools import cached_property
from numbers import Integral
from typing import Any, ClassVar

import numpy as np

from linsep.algorithms.constraints import Interval
from linsep.algorithms.parts.pair_model import TIE_TOLERANCE
from linsep.algorithms.parts.pairwise import ClassWeight
from linsep.algorithms.twin.base import DEFAULT_RIDGE, TwinClassifier
from linsep.algorithms.twin.problem import PlaneProblem
from linsep.solvers.linalg.cholesky import Cholesky
from linsep.solvers.twin.hinge_dual import HingeDual


class Projection:
    """Both classes' features, less the own class's mean, and the matrices made from them."""

    def __init__(self, own: np.ndarray, other: np.ndarray, own_weight: float, ridge: float) -> None:
        self.own, self.other, self.own_weight, self.ridge = own, other, own_weight, ridge

    def without(self, direction: np.ndarray) -> "Projection":
        if np.abs(self.other @ direction).max() <= TIE_TOLERANCE:  # Nothing was left to find.
            return self
        dual = direction / (direction @ direction)
        own, other = (rows - np.outer(rows @ direction, dual) for rows in (self.own, self.other))
        return Projection(own, other, self.own_weight, self.ridge)

    @cached_property
    def scatter(self) -> np.ndarray:
        return self.own_weight * (self.own.T @ self.own)

    @cached_property
    def other_scatter(self) -> np.ndarray:
        return self.other.T @ self.other

    @cached_property
    def dual(self) -> HingeDual:
        return HingeDual(Cholesky(self.scatter, self.ridge), self.other)


class ProjectionTwin(TwinClassifier):
    """Finds `n_directions` for each class, each after the earlier ones are projected out."""

    _parameter_constraints: ClassVar[dict[str, list]] = {
        **TwinClassifier._parameter_constraints,
        "n_directions": [Interval(Integral, 1, None, closed="left")],
    }
    rotation_invariant: ClassVar[bool] = True

    def __init__(
        self,
        C: float = 1.0,
        C2: float | None = None,
        kernel: str = "rbf",
        sigma: float = 1.0,
        n_directions: int = 1,
        ridge: float = DEFAULT_RIDGE,
        decision: str = "value",
        n_centers: int | None = None,
        class_weight: ClassWeight = None,
        random_state: Any = 0,
    ) -> None:
        super().__init__(
            C, C2, kernel, sigma, ridge, decision, n_centers, class_weight, random_state
        )
        self.n_directions = n_directions

    def _direction(self, rows: Projection, c: float) -> tuple[np.ndarray, bool]:
        """The w that keeps `rows.own` near 0 and `rows.other` near 1, and whether it converged."""
        raise NotImplementedError

    def solve_plane(self, problem: PlaneProblem, C: float) -> np.ndarray:
        own, other = problem.own[:, 1:], problem.other[:, 1:]
        mean = own.mean(axis=0)
        rows = problem.remember(
            "projection",
            None,
            lambda: Projection(own - mean, other - mean, problem.own_weight, self.ridge),
        )
        directions = np.zeros((len(mean), min(self.n_directions, len(mean))))
        for index in range(directions.shape[1]):
            if index:
                rows = rows.without(directions[:, index - 1])
            directions[:, index], converged = self._direction(rows, C * problem.other_weight)
            problem.converged &= converged
        return np.vstack([-mean @ directions, directions])
