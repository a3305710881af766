"""The choices that make a twin SVM, beside its features. Each is a small immutable value.

With E a plane's own class and F the other, the plane z minimises

    ½ Σ_i p_i (E_i z)² + C Σ_j q_j loss(u_j) + ½ ridge |z|²,   where u = margin + F z.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from linsep.algorithms.parts.training_pair import TrainingPair
from linsep.algorithms.twin.planes import Planes
from linsep.algorithms.twin.problem import PlaneProblem

Rows = Callable[[TrainingPair], TrainingPair]  # it returns `pair.summarised(...)`
RowWeights = Callable[[TrainingPair], np.ndarray]  # one weight for each row of `pair.X`


class Loss(Protocol):
    """A loss may also have `solve_path(problem, penalties) -> Planes`, for a line of C at once.

    It must then leave the problem as it was, and take a row of weight 2 as two rows.
    """

    def solve(self, problem: PlaneProblem, C: float) -> np.ndarray: ...


@dataclass(frozen=True)
class Parts:
    """Make `rows` and the weights frozen dataclasses: equal parts share their work in a grid.

    rows : what stands in for the training rows, and their margins.
    own_weights : p, a row's weight in its own class's plane.
    other_weights : q, its weight in the other class's plane.
    Class and sample weights multiply both.
    """

    loss: Loss | None = None
    rows: Rows | None = None
    own_weights: RowWeights | None = None
    other_weights: RowWeights | None = None


@dataclass(frozen=True)
class Square:
    """½u². `energies` multiply the margin, for the negative class's plane and the positive's."""

    energies: tuple[float, float] = (1.0, 1.0)

    def solve(self, problem: PlaneProblem, C: float) -> np.ndarray:
        return self.solve_path(problem, np.array([C])).only_plane(problem)

    def solve_path(self, problem: PlaneProblem, penalties: np.ndarray) -> Planes:
        planes = problem.solve_squares_for(penalties, problem.other_weight)
        return Planes.of_columns(self.energies[problem.side] * planes)


@dataclass(frozen=True)
class Pinball:
    """max(u, −τu)."""

    tau: float

    def solve(self, problem: PlaneProblem, C: float) -> np.ndarray:
        return self.solve_path(problem, np.array([C])).only_plane(problem)

    def solve_path(self, problem: PlaneProblem, penalties: np.ndarray) -> Planes:
        dual, solutions = problem.dual, []
        for C in penalties.tolist():
            bound = C * problem.other_weight
            solutions.append(dual.solve_box(problem.margin, -self.tau * bound, bound))
        converged, alphas = [s.converged for s in solutions], [s.alpha for s in solutions]
        return Planes.of_columns(-dual.planes_of(solutions), converged, alphas)


@dataclass(frozen=True)
class Hinge(Pinball):
    """max(u, 0)."""

    tau: float = field(default=0.0, init=False, repr=False)
    solve_path = Pinball.solve_path
