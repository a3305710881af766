"""ULSTSVM's rounds without a new factorisation."""

from collections.abc import Iterator, Sequence

import numpy as np

from linsep.algorithms.twin.moved_planes import Round, moves
from linsep.algorithms.twin.planes import Planes
from linsep.algorithms.twin.problem import PlaneProblem, normal_equations


def updated_rounds(
    problems: Sequence[PlaneProblem], penalties: Sequence[float], radii: Sequence[np.ndarray]
) -> Iterator[Round]:
    """Moves the rows of the feature matrix Φ, to Φ + D Wᵀ, where W spans the two normals.

    That changes each plane's matrix by rank four, so its first factorisation serves every round.
    """
    space = problems[0].space
    weights = [problem.own_weight for problem in problems]
    systems = [problem.shared(normal_equations, problem.other_weight) for problem in problems]
    still = [space.classes[1 - s].weighted_sums(weights[1 - s]) for s in (0, 1)]
    sums = list(still)

    def solve(side: int, columns: np.ndarray) -> np.ndarray:
        return systems[side].solve(np.full(columns.shape[1], penalties[side]), columns)

    planes = np.hstack([solve(s, -penalties[s] * sums[s][:, None]) for s in (0, 1)])
    while True:
        # At its minimum, each objective is ½C times the weighted sum of the other class's f + 1.
        objective = sum(penalties[s] * (sums[s][0] + sums[s] @ planes[:, s]) for s in (0, 1)) / 2
        yield (problems[0], [Planes.of_columns(planes[:, [s]]) for s in (0, 1)]), objective
        directions, slopes = np.linalg.qr(planes[1:])
        rank = len(slopes)
        W = np.vstack([np.zeros(rank), directions])
        crossed, squared = [], []
        for side, rows in enumerate(space.classes):
            D = moves(side, rows.times(planes), slopes.T[None], penalties, radii[side])
            weighted = (D.T * weights[side]).T
            crossed.append(rows.transposed_times(weighted))
            squared.append(D.T @ weighted)
        planes = np.empty_like(planes)
        for side, C in enumerate(penalties):
            sums[side] = still[side] + W @ crossed[1 - side][0]
            # Woodbury's identity for the change U S Uᵀ, with S = [[0, I], [I, DᵀD]].
            U = np.hstack([crossed[side] + C * crossed[1 - side], W])
            inverse_S = np.eye(2 * rank, k=rank) + np.eye(2 * rank, k=-rank)
            inverse_S[:rank, :rank] = -(squared[side] + C * squared[1 - side])
            solved = solve(side, np.column_stack([-C * sums[side], U]))
            projected = U.T @ solved
            correction = np.linalg.solve(inverse_S + projected[:, 1:], projected[:, 0])
            planes[:, side] = solved[:, 0] - solved[:, 1:] @ correction
