"""Row weights from each row's nearest rows. Time is square in the rows, and memory linear.

A row of sample weight 2 counts as two neighbours. No weight depends on the order of the rows.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from linsep.algorithms.parts.kernels import BLOCK_ENTRIES, DistancesTo, row_blocks
from linsep.algorithms.parts.training_pair import TrainingPair

_TIE = 1 + 1e-8  # Squared distances within this factor differ only by rounding.


@dataclass(frozen=True)
class Links:
    """Row weights for `Parts`: how many rows of its own class a row is linked to.

    Two rows are linked if either is among the other's k nearest. Those are sought in both classes,
    and all that tie with the last of them count.

    Parameters
    ----------
    k : int
        The number of neighbours.
    """

    k: int

    def __call__(self, pair: TrainingPair) -> np.ndarray:
        return ones_for_a_class_of_zeros(pair, pair.shared(_graph, self.k)[0])


@dataclass(frozen=True)
class Frontier:
    """Row weights for `Parts`: 1 for the k nearest of each row of the other class, or else 0.

    Parameters
    ----------
    k : int
        The number of neighbours.
    """

    k: int

    def __call__(self, pair: TrainingPair) -> np.ndarray:
        return ones_for_a_class_of_zeros(pair, pair.shared(_graph, self.k)[1])


@dataclass(frozen=True)
class SquaredDensity:
    """Row weights for `Parts`: ρ², where ρ = Σ exp(−d²/2h²) over the k nearest rows of its class.

    Parameters
    ----------
    k : int
        The number of neighbours.
    width : float
        h.
    """

    k: int
    width: float

    def __call__(self, pair: TrainingPair) -> np.ndarray:
        density = np.empty(len(pair.X))
        for rows in pair.members:
            for block, distances in _distance_blocks(pair, rows):
                near, counts = _nearest(distances, _copies(pair)[rows], self.k)
                density[rows[block]] = (counts * np.exp(near / (-2 * self.width**2))).sum(axis=1)
        return ones_for_a_class_of_zeros(pair, density**2)


def ones_for_a_class_of_zeros(pair: TrainingPair, weights: np.ndarray) -> np.ndarray:
    """A plane needs both classes, so a class whose weights are all 0 is left unweighted."""
    weights = weights.astype(float)
    for rows in pair.members:
        if not weights[rows].any():
            weights[rows] = 1.0
    return weights


def _graph(pair: TrainingPair, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Each row's links within its class, and whether the other class has it as a neighbour."""
    copies, count = _copies(pair), len(pair.X)
    reach, links, is_frontier = np.empty(count), np.empty(count), np.empty(count, bool)
    for block, distances in _distance_blocks(pair):
        near, counts = _nearest(distances, copies, k)
        reach[block] = _TIE * near.max(axis=1, where=counts > 0, initial=0.0)
    for block, distances in _distance_blocks(pair):
        is_alike, is_reached = pair.positive[block, None] == pair.positive, distances <= reach
        links[block] = (is_alike & (is_reached | (distances <= reach[block, None]))) @ copies - 1
        is_frontier[block] = (is_reached & ~is_alike).any(axis=1)
    return links, is_frontier


def _nearest(distances: np.ndarray, copies: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Each row's least distances, and how many of its k neighbours lie at each: never itself."""
    last = min(k, distances.shape[1] - 1)
    columns = np.argpartition(distances, last, axis=1)[:, : last + 1]
    rows = np.arange(len(distances))[:, None]
    columns = columns[rows, distances[rows, columns].argsort(axis=1)]
    so_far = np.minimum(copies[columns].cumsum(axis=1), k + 1)
    return distances[rows, columns], np.diff(so_far, axis=1, prepend=1)


def _distance_blocks(
    pair: TrainingPair, rows: np.ndarray | slice = slice(None)
) -> Iterator[tuple[slice, np.ndarray]]:
    """The squared distances among these rows, for a few of them at a time."""
    if len(pair.X) ** 2 <= BLOCK_ENTRIES:
        yield slice(None), pair.distances[rows][:, rows]
        return
    X = pair.X[rows]
    distances_to_all = DistancesTo(X)
    for block in row_blocks(len(X), len(X)):
        yield block, distances_to_all(X[block])


def _copies(pair: TrainingPair) -> np.ndarray:
    return np.ones(len(pair.X)) if pair.copies is None else pair.copies
