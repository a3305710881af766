"""Split rows by 2-means, again and again, until each cluster is mostly of one class.

The labels decide whether a cluster is split, never how. So a flipped label is outvoted, not
followed.
"""

import numpy as np

from linsep.solvers.compiled import compiled

_MAX_ROUNDS = 100
# Of k-means++'s draws for the second centre, the best is kept. scikit-learn also takes two.
_CANDIDATES = 2
_DEPTHS_DRAWN = 64


def split_until_pure(
    X: np.ndarray, positive: np.ndarray, weights: np.ndarray, purity: float, seed: int = 0
) -> np.ndarray:
    """Each row's cluster. One class has the share `purity` of it, unless its rows are all equal.

    Rows are drawn in their order along a random direction. The result then does not depend on the
    order in which they are given, and a row of weight 2 acts as two rows.
    """
    random = np.random.RandomState(seed)
    draws = random.uniform(size=(_DEPTHS_DRAWN, 1 + _CANDIDATES))
    order = np.argsort(X @ random.normal(size=X.shape[1]), kind="stable")
    return _split(X, positive, weights, purity, order, draws)


@compiled
def _split(
    X: np.ndarray,
    positive: np.ndarray,
    weights: np.ndarray,
    purity: float,
    order: np.ndarray,
    draws: np.ndarray,
) -> np.ndarray:
    """A split's draws depend on its depth alone, so a higher purity only splits further."""
    clusters, found = np.empty(len(X), np.int64), 0
    waiting = [(order, 0)]
    while waiting:
        rows, depth = waiting.pop()
        of_positive, total = 0.0, 0.0
        for i in rows:
            of_positive, total = of_positive + weights[i] * positive[i], total + weights[i]
        if max(of_positive, total - of_positive) < (purity - 1e-12) * total:
            sides = _first_sides(X, weights, rows, draws[depth % len(draws)])
            _two_means(X, weights, rows, sides)
            if 0 < sides.sum() < len(rows):
                waiting.append((rows[sides], depth + 1))
                waiting.append((rows[~sides], depth + 1))
                continue
        for i in rows:
            clusters[i] = found
        found += 1
    return clusters


@compiled
def _first_sides(
    X: np.ndarray, weights: np.ndarray, rows: np.ndarray, draws: np.ndarray
) -> np.ndarray:
    """k-means++: one centre by weight, and one by weight times squared distance from the first.

    True for the rows that are nearer the second, of which there are none if all rows are equal.
    """
    masses = weights[rows]
    to_first = _squared_distances(X, rows, rows[_drawn(masses, draws[0])])
    sides, least = np.zeros(len(rows), np.bool_), np.inf
    for draw in draws[1:]:
        to_second = _squared_distances(X, rows, rows[_drawn(masses * to_first, draw)])
        cost = (masses * np.minimum(to_first, to_second)).sum()
        if cost < least * (1 - 1e-9):
            sides, least = to_second < to_first, cost
    return sides


@compiled
def _drawn(masses: np.ndarray, draw: float) -> int:
    """The position at which the running total passes the share `draw` of the whole."""
    left = draw * masses.sum()
    for position, mass in enumerate(masses):
        left -= mass
        if left < 0:
            return position
    return 0


@compiled(fastmath={"reassoc", "contract"})
def _squared_distances(X: np.ndarray, rows: np.ndarray, centre: int) -> np.ndarray:
    squares = np.empty(len(rows))
    for position, i in enumerate(rows):
        square = 0.0
        for j in range(X.shape[1]):
            square += (X[i, j] - X[centre, j]) ** 2
        squares[position] = square
    return squares


@compiled(fastmath={"reassoc", "contract"})
def _two_means(X: np.ndarray, weights: np.ndarray, rows: np.ndarray, sides: np.ndarray) -> None:
    """Lloyd's rounds, which change `sides` in place."""
    width, origin = X.shape[1], X[rows[0]]  # Measured from a row, a large offset costs no digits.
    for _ in range(_MAX_ROUNDS):
        means, totals = np.zeros((2, width)), np.zeros(2)
        for position, i in enumerate(rows):
            side = int(sides[position])
            totals[side] += weights[i]
            for j in range(width):
                means[side, j] += weights[i] * (X[i, j] - origin[j])
        if totals[0] == 0 or totals[1] == 0:
            return
        normal, level = np.empty(width), 0.0
        for j in range(width):
            first, second = means[0, j] / totals[0], means[1, j] / totals[1]
            normal[j] = second - first
            level += normal[j] * (first + second) / 2
        has_moved = False
        for position, i in enumerate(rows):
            height = 0.0
            for j in range(width):
                height += normal[j] * (X[i, j] - origin[j])
            has_moved |= sides[position] != (height > level)
            sides[position] = height > level
        if not has_moved:
            return
