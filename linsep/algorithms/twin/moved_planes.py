"""ULSTSVM's alternation: solve for both planes, move the rows to suit them, and again.

Planes are columns, the negative class's first, each with the other class near −1.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from linsep.algorithms.parts.features import FeatureSpace, TrainingPair
from linsep.algorithms.parts.kernels import gaussian_gradients, kernel_matrix, row_blocks
from linsep.algorithms.twin.lstsvm import normal_equations
from linsep.algorithms.twin.problem import PlaneProblem
from linsep.solvers.twin.row_moves import best_moves

Round = tuple[tuple[FeatureSpace, np.ndarray], float]


def move_features(
    problems: Sequence[PlaneProblem], penalties: Sequence[float], radii: Sequence[np.ndarray]
) -> Iterator[Round]:
    """Moves the rows of the feature matrix Φ, to Φ + D Wᵀ, where W spans the two normals.

    That changes each plane's matrix by rank four, so its first factorisation serves every round.
    """
    space = problems[0].space
    factors = [normal_equations(*both) for both in zip(problems, penalties, strict=True)]
    pushes = _pushes(problems, penalties)
    sums = [problem.other_rows.gram[0] for problem in problems]
    planes = np.column_stack([factors[s].solve(-pushes[s] * sums[s]) for s in (0, 1)])
    while True:
        yield (space, planes), _objective(problems, pushes, sums, planes)
        directions, slopes = np.linalg.qr(planes[1:])
        rank = len(slopes)
        W = np.vstack([np.zeros(rank), directions])
        crossed, squared = [], []
        for side, rows in enumerate(space.classes):
            D = _moves(side, rows.times(planes), slopes.T[None], penalties, radii[side])
            crossed.append(rows.transposed_times(D))
            squared.append(D.T @ D)
        planes = np.empty_like(planes)
        for side, problem in enumerate(problems):
            own, push = problem.own_weight, pushes[side]
            sums[side] = problem.other_rows.gram[0] + W @ crossed[1 - side][0]
            # Woodbury's identity for the change U S Uᵀ, with S = [[0, I], [I, DᵀD]].
            U = np.hstack([own * crossed[side] + push * crossed[1 - side], W])
            inverse_S = np.eye(2 * rank, k=rank) + np.eye(2 * rank, k=-rank)
            inverse_S[:rank, :rank] = -(own * squared[side] + push * squared[1 - side])
            solved = factors[side].solve(np.column_stack([-push * sums[side], U]))
            projected = U.T @ solved
            correction = np.linalg.solve(inverse_S + projected[:, 1:], projected[:, 0])
            planes[:, side] = solved[:, 0] - solved[:, 1:] @ correction


def move_inputs(
    pair: TrainingPair,
    pose: Callable[[TrainingPair], Sequence[PlaneProblem]],
    sigma: float,
    penalties: Sequence[float],
    radii: Sequence[np.ndarray],
) -> Iterator[Round]:
    """Moves the rows themselves, centres included, along the planes' gradients at the rows."""
    moved = pair
    while True:
        problems = pose(moved)
        first_round = next(move_features(problems, penalties, radii))
        yield first_round
        (space, planes), _ = first_round
        planes, centres = space.on_centres(planes), space.centres
        assert centres is not None
        X = pair.X.copy()
        for side, members in enumerate(pair.members):
            for block in row_blocks(len(members), len(centres)):
                rows = pair.X[members[block]]
                kernel = kernel_matrix("rbf", rows, centres, sigma)
                slopes = [gaussian_gradients(rows, centres, sigma, w, kernel) for w in planes[1:].T]
                values = kernel @ planes[1:] + planes[0]
                X[members[block]] += _moves(
                    side, values, np.stack(slopes, axis=1), penalties, radii[side][block]
                )
        moved = TrainingPair(X, pair.positive)


def _pushes(problems: Sequence[PlaneProblem], penalties: Sequence[float]) -> list[float]:
    return [C * problem.other_weight for problem, C in zip(problems, penalties, strict=True)]


def _objective(
    problems: Sequence[PlaneProblem],
    pushes: Sequence[float],
    sums: Sequence[np.ndarray],
    planes: np.ndarray,
) -> float:
    """Both objectives' sum. At its minimum, each is ½C(Σ of the other class's f + 1)."""
    counts = [problem.other_rows.count for problem in problems]
    return sum(pushes[s] * (counts[s] + sums[s] @ planes[:, s]) for s in (0, 1)) / 2


def _moves(
    side: int, values: np.ndarray, slopes: np.ndarray, penalties: Sequence[float], radii: np.ndarray
) -> np.ndarray:
    """One class's moves: toward 0 on its own plane, and toward −1 on the other."""
    targets, weights = np.zeros(2), np.ones(2)
    targets[1 - side], weights[1 - side] = -1.0, np.sqrt(penalties[1 - side])
    weighted_slopes = np.ascontiguousarray(slopes * weights[:, None])
    return best_moves(weighted_slopes, (values - targets) * weights, radii)
