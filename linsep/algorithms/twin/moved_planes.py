"""ULSTSVM's moves: each row goes, within its radius, to where it suits both planes best.

Planes are columns, the negative class's first, each with the other class near −1.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from linsep.algorithms.parts.feature_rows import FeatureRows
from linsep.algorithms.parts.kernels import row_blocks
from linsep.algorithms.parts.training_pair import TrainingPair
from linsep.algorithms.twin.problem import PlaneProblem
from linsep.solvers.twin.row_moves import row_moves


class Moves(NamedTuple):
    """How rows move in each of several fits. A row of `penalties` is a fit's C for each side."""

    penalties: np.ndarray
    step: str

    def of_class(
        self, side: int, values: np.ndarray, slopes: np.ndarray, radii: np.ndarray
    ) -> np.ndarray:
        """Moves toward 0 on the class's own plane, and toward −1 on the other.

        `values` is fits × planes × rows. `slopes` is fits × rows × planes × coordinates, where one
        row may serve for all. The moves are fits × coordinates × rows.
        """
        weights = np.ones_like(self.penalties)
        weights[:, 1 - side] = np.sqrt(self.penalties[:, 1 - side])
        residuals = np.multiply(values, weights[:, :, None], order="C")
        residuals[:, 1 - side] += weights[:, 1 - side, None]
        slopes = np.multiply(slopes, weights[:, None, :, None], order="C")
        return row_moves(slopes, residuals, radii, self.step == "full")


def moved_features(
    problems: Sequence[PlaneProblem],
    planes: np.ndarray,
    moves: Moves,
    radii: Sequence[np.ndarray],
) -> list[PlaneProblem]:
    """The same problems, with the rows of their feature matrices moved."""
    space, classes = problems[0].space, []
    for side, rows in enumerate(space.classes):
        values, slopes = rows.times(planes).T[None], planes[1:].T[None, None]
        moved = rows.matrix[:, 1:] + moves.of_class(side, values, slopes, radii[side])[0].T
        classes.append(FeatureRows(moved, np.arange(rows.count), rows.width - 1))
    space = replace(space, classes=classes)
    return [replace(problem, space=space) for problem in problems]


def moved_inputs(
    pair: TrainingPair,
    solved: PlaneProblem,
    planes: np.ndarray,
    moves: Moves,
    radii: np.ndarray,
) -> TrainingPair:
    """The rows themselves, moved along the gradients of the planes that solve that problem."""
    space, kernel = solved.space, solved.kernel
    assert space.centres is not None
    centres = space.centres if space.centre_rows is None else space.centres[space.centre_rows]
    planes, X = space.on_centres(planes), pair.X.copy()
    for side, members in enumerate(pair.members):
        for block in row_blocks(len(members), len(centres)):
            places = members[block]
            rows = pair.X[places]
            matrix = kernel.matrix(rows, centres)
            slopes = np.stack([kernel.gradients(rows, centres, w, matrix) for w in planes[1:].T], 1)
            values = matrix @ planes[1:] + planes[0]
            X[places] += moves.of_class(side, values.T[None], slopes[None], radii[places])[0].T
    return pair.moved(X)


def objective_of(
    problems: Sequence[PlaneProblem], penalties: Sequence[float], planes: np.ndarray
) -> float:
    """The sum of both planes' least-squares objectives."""
    total, classes = 0.0, problems[0].space.classes
    for problem, C, plane in zip(problems, penalties, planes.T, strict=True):
        own, other = (classes[side].times(plane) for side in (problem.side, 1 - problem.side))
        total += np.sum(problem.own_weight * own**2) + problem.ridge * plane @ plane
        total += C * np.sum(problem.other_weight * (other + problem.margin) ** 2)
    return total / 2
