"""ULSTSVM's moves: each row goes, within its radius, to where it suits both planes best.

Planes are columns, the negative class's first, each with the other class near −1.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linsep.algorithms.parts.feature_rows import FeatureRows
from linsep.algorithms.parts.kernels import row_blocks
from linsep.algorithms.parts.training_pair import TrainingPair
from linsep.algorithms.twin.planes import Planes
from linsep.algorithms.twin.problem import PlaneProblem
from linsep.solvers.twin.row_moves import best_moves

Round = tuple[tuple[PlaneProblem, list[Planes]], float]


def moved_features(
    problems: Sequence[PlaneProblem],
    planes: np.ndarray,
    penalties: Sequence[float],
    radii: Sequence[np.ndarray],
) -> list[PlaneProblem]:
    """The same problems, with the rows of their feature matrices moved."""
    space, classes = problems[0].space, []
    for side, rows in enumerate(space.classes):
        moved = moves(side, rows.times(planes), planes[1:].T[None], penalties, radii[side])
        moved += rows.matrix[:, 1:]
        classes.append(FeatureRows(moved, np.arange(rows.count), rows.width - 1))
    space = replace(space, classes=classes)
    return [replace(problem, space=space) for problem in problems]


def moved_inputs(
    pair: TrainingPair,
    solved: PlaneProblem,
    planes: np.ndarray,
    penalties: Sequence[float],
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
            X[places] += moves(side, values, slopes, penalties, radii[places])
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


def moves(
    side: int, values: np.ndarray, slopes: np.ndarray, penalties: Sequence[float], radii: np.ndarray
) -> np.ndarray:
    """One class's moves: toward 0 on its own plane, and toward −1 on the other."""
    targets, weights = np.zeros(2), np.ones(2)
    targets[1 - side], weights[1 - side] = -1.0, np.sqrt(penalties[1 - side])
    weighted_slopes = np.ascontiguousarray(slopes * weights[:, None])
    return best_moves(weighted_slopes, (values - targets) * weights, radii)
