"""What the projection twin SVMs share: directions through the class mean, found one by one."""

from functools import cached_property

import numpy as np

from linsep.algorithms.constraints import COUNT
from linsep.algorithms.estimator import parameter
from linsep.algorithms.parts.features import FeatureSpace, Weights
from linsep.algorithms.parts.pair_model import TIE_TOLERANCE
from linsep.algorithms.twin.base import DEFAULT_RIDGE, TwinClassifier
from linsep.algorithms.twin.problem import PlaneProblem
from linsep.solvers.linalg.cholesky import Cholesky
from linsep.solvers.twin.plane_dual import TallDual


class Projection:
    """Both classes' features, minus the own class's mean, and the matrices made from them.

    The own class's rows are scaled by the roots of their weights.
    """

    def __init__(
        self, own: np.ndarray, other: np.ndarray, weights: np.ndarray, ridge: float
    ) -> None:
        self.own, self.other, self.other_weights, self.ridge = own, other, weights, ridge

    def without(self, direction: np.ndarray) -> "Projection":
        if np.abs(self.other @ direction).max() <= TIE_TOLERANCE:  # Nothing was left to find.
            return self
        dual = direction / (direction @ direction)
        own, other = (rows - np.outer(rows @ direction, dual) for rows in (self.own, self.other))
        return Projection(own, other, self.other_weights, self.ridge)

    @cached_property
    def scatter(self) -> np.ndarray:
        return self.own.T @ self.own

    @cached_property
    def other_scatter(self) -> np.ndarray:
        scaled = self.other * np.sqrt(self.other_weights)[:, None]
        return scaled.T @ scaled

    @cached_property
    def dual(self) -> TallDual:
        return TallDual(Cholesky(self.scatter, self.ridge), self.other)


class ProjectionTwin(TwinClassifier):
    """Finds `n_directions` for each class, each after the earlier ones are projected out."""

    n_directions: int = parameter(1, COUNT, doc="The directions for each class.")
    ridge: float = parameter(DEFAULT_RIDGE, doc="The penalty on ‖w‖².")

    def _margin_levels(self) -> tuple[tuple[float, ...], ...]:
        return (-1.0,), (1.0,)

    def _direction(self, problem: PlaneProblem, rows: Projection, C: float) -> np.ndarray:
        """The w that keeps `rows.own` near 0 and `rows.other` near 1."""
        raise NotImplementedError

    def solve_plane(self, problem: PlaneProblem, C: float) -> np.ndarray:
        mean, rows = problem.shared(_about_the_mean, problem.other_weight)
        directions = np.zeros((len(mean), min(self.n_directions, len(mean))))
        for index in range(directions.shape[1]):
            if index:
                rows = rows.without(directions[:, index - 1])
            directions[:, index] = self._direction(problem, rows, C)
        return np.vstack([-mean @ directions, directions])


def _about_the_mean(
    space: FeatureSpace, side: int, own_weight: Weights, ridge: float, other_weight: Weights
) -> tuple[np.ndarray, Projection]:
    own, other = (space.classes[each].matrix[:, 1:] for each in (side, 1 - side))
    weights = own_weight * np.ones(len(own))
    mean = weights @ own / weights.sum()
    scaled = (own - mean) * np.sqrt(weights)[:, None]
    return mean, Projection(scaled, other - mean, other_weight * np.ones(len(other)), ridge)
