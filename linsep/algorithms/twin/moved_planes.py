"""ULSTSVM's moves: each row goes, within its radius, to where it suits both planes best.

Planes are columns, the negative class's first, each with the other class near −1.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from linsep.algorithms.parts.features import FeatureRows, FeatureSpace, Weights
from linsep.algorithms.parts.kernels import row_blocks
from linsep.algorithms.parts.training_pair import TrainingPair
from linsep.algorithms.parts.uncertainty import is_small_change
from linsep.algorithms.twin.problem import PlaneProblem, normal_equations
from linsep.solvers.linalg.shifted import ShiftedSystems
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


def final_planes(
    space: FeatureSpace,
    penalties: np.ndarray,
    negative_weight: Weights,
    positive_weight: Weights,
    ridge: float,
    negative_radii: np.ndarray,
    positive_radii: np.ndarray,
    step: str,
    tol: float,
    max_rounds: int,
) -> tuple[np.ndarray, list[list[float]], list[bool]]:
    """For each row of `penalties`: both planes, each round's objective, and whether it converged.

    The rows of the feature matrix Φ move to Φ + D Wᵀ, where W spans the two normals. That changes
    each plane's matrix by rank four, so by Woodbury's identity its first factorisation serves every
    round. Arrays have the fits along their first axis.
    """
    weights, radii = (negative_weight, positive_weight), (negative_radii, positive_radii)
    systems = [space.shared(normal_equations, s, weights[s], ridge, weights[1 - s]) for s in (0, 1)]
    sums = np.array([space.classes[1 - s].weighted_sums(weights[1 - s]) for s in (0, 1)])
    unmoved = [systems[s].solve(penalties[:, s], sums[s][:, None]).T for s in (0, 1)]
    first = np.stack(unmoved, axis=1) * -penalties[:, :, None]
    planes, latest = first.copy(), _objectives(penalties, sums, first)
    objectives, active = [[each] for each in latest.tolist()], np.arange(len(planes))
    for _ in range(max_rounds):
        moves = Moves(penalties[active], step)
        directions, slopes = np.linalg.qr(planes[active, :, 1:].mT)
        W = np.zeros((len(active), slopes.shape[1], planes.shape[2]))
        W[:, :, 1:] = directions.mT
        of_classes = [
            _products(
                rows, side, weights[side], radii[side], moves, W, slopes, planes[active, :, :1]
            )
            for side, rows in enumerate(space.classes)
        ]
        moved_sums = np.empty((len(active), *sums.shape))
        for s in (0, 1):
            own, other = of_classes[s], of_classes[1 - s]
            planes[active, s] = _updated(
                systems[s], moves.penalties[:, s], first[active, s], W, own, other
            )
            moved_sums[:, s] = sums[s] + (other[0][:, :, :1] * W).sum(axis=1)
        previous, latest = latest, _objectives(moves.penalties, moved_sums, planes[active])
        for fit, objective in zip(active.tolist(), latest.tolist(), strict=True):
            objectives[fit].append(objective)
        goes_on = ~is_small_change(previous, latest, tol)
        active, latest = active[goes_on], latest[goes_on]
        if not len(active):
            break
    return planes, objectives, [fit not in active for fit in range(len(planes))]


def _objectives(penalties: np.ndarray, sums: np.ndarray, planes: np.ndarray) -> np.ndarray:
    """At its minimum, each plane's is ½C times the weighted sum of the other class's f + 1."""
    return (penalties * (sums[..., 0] + (sums * planes).sum(axis=2))).sum(axis=1) / 2


def _products(
    rows: FeatureRows,
    side: int,
    weights: Weights,
    radii: np.ndarray,
    moves: Moves,
    W: np.ndarray,
    slopes: np.ndarray,
    biases: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """DᵀPΦ and DᵀPD for one class's moves D and weights P, in one pass over its rows."""
    fits, rank, width = W.shape
    crossed, squared = np.zeros((fits * rank, width)), np.zeros((fits, rank, rank))
    for block, features in rows.blocks():
        along = (W.reshape(-1, width) @ features.T).reshape(fits, rank, -1)
        D = moves.of_class(side, slopes.mT @ along + biases, slopes.mT[:, None], radii[block])
        weighted = D * (weights[block] if isinstance(weights, np.ndarray) else weights)
        crossed += weighted.reshape(fits * rank, -1) @ features
        squared += weighted @ D.mT
    return crossed.reshape(W.shape), squared


def _updated(
    systems: ShiftedSystems,
    penalties: np.ndarray,
    first: np.ndarray,
    W: np.ndarray,
    own: tuple[np.ndarray, np.ndarray],
    other: tuple[np.ndarray, np.ndarray],
) -> np.ndarray:
    """One side's planes on the moved rows, given its `first` ones on the unmoved.

    The matrix gains U S Uᵀ, with U = [ΦᵀPD, W] and S = [[0, I], [I, DᵀPD]], and the right-hand
    side gains U·shift.
    """
    (fits, rank, width), C = W.shape, penalties[:, None, None]
    U = np.concatenate([own[0] + C * other[0], W], axis=1)
    shift = np.zeros((fits, 2 * rank, 1))
    shift[:, rank:] = -C * other[0][:, :, :1]
    reduced = systems.reduce(U.reshape(-1, width).T)
    solved = systems.solve_reduced(penalties.repeat(2 * rank), reduced).T.reshape(U.shape)
    projected = reduced.T.reshape(U.shape) @ solved.mT
    capacitance = projected + np.eye(2 * rank, k=rank) + np.eye(2 * rank, k=-rank)
    capacitance[:, :rank, :rank] -= own[1] + C * other[1]
    correction = np.linalg.solve(capacitance, U @ first[:, :, None] + projected @ shift)
    return first + systems.expand(((shift - correction).mT @ solved)[:, 0].T).T
