"""ULSTSVM's rounds for many values of C at once, without a new factorisation.

The rows of the feature matrix Φ move to Φ + D Wᵀ, where W spans the two normals. That changes each
plane's matrix by rank four, so Woodbury's identity lets its first factorisation serve every round.
Arrays have the fits along their first axis.
"""

import numpy as np

from linsep.algorithms.parts.feature_rows import FeatureRows, Weights
from linsep.algorithms.parts.features import FeatureSpace
from linsep.algorithms.parts.uncertainty import has_settled
from linsep.algorithms.twin.moved_planes import Moves
from linsep.algorithms.twin.problem import normal_equations
from linsep.solvers.linalg.shifted import ShiftedSystems


def settled_planes(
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
    """For each row of `penalties`: both planes, each round's objective, and whether it settled."""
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
        goes_on = ~has_settled(previous, latest, tol)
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
