"""Splitting rows of two classes by 2-means, again and again. Nothing is drawn at random."""

import numpy as np

from linsep.solvers.compiled import compiled

_MAX_ROUNDS = 100


@compiled
def split_until_pure(
    X: np.ndarray, positive: np.ndarray, weights: np.ndarray, purity: float
) -> np.ndarray:
    """Each row's cluster. One class has the share `purity` of it, unless its rows are all equal."""
    clusters, found = np.empty(len(X), np.int64), 0
    waiting = [np.arange(len(X))]
    while waiting:
        rows = waiting.pop()
        of_positive, total = 0.0, 0.0
        for i in rows:
            of_positive, total = of_positive + weights[i] * positive[i], total + weights[i]
        if max(of_positive, total - of_positive) < (purity - 1e-12) * total:
            # The classes' means are the first centres. If they coincide, a far row is one.
            sides = positive[rows]
            if not _two_means(X, weights, rows, sides):
                sides = _farthest_from_first(X, rows)
                _two_means(X, weights, rows, sides)
            if 0 < sides.sum() < len(rows):
                waiting.append(rows[sides])
                waiting.append(rows[~sides])
                continue
        for i in rows:
            clusters[i] = found
        found += 1
    return clusters


@compiled(fastmath={"reassoc", "contract"})
def _two_means(X: np.ndarray, weights: np.ndarray, rows: np.ndarray, sides: np.ndarray) -> bool:
    """Lloyd's rounds, which change `sides` in place. False if a side is left empty."""
    width, origin = X.shape[1], X[rows[0]]  # Measured from a row, equal rows have equal means.
    for _ in range(_MAX_ROUNDS):
        means, totals = np.zeros((2, width)), np.zeros(2)
        for place, i in enumerate(rows):
            side = int(sides[place])
            totals[side] += weights[i]
            for j in range(width):
                means[side, j] += weights[i] * (X[i, j] - origin[j])
        if totals[0] == 0 or totals[1] == 0:
            return False
        normal, level = np.empty(width), 0.0
        for j in range(width):
            first, second = means[0, j] / totals[0], means[1, j] / totals[1]
            normal[j] = second - first
            level += normal[j] * (first + second) / 2
        has_moved = False
        for place, i in enumerate(rows):
            height = 0.0
            for j in range(width):
                height += normal[j] * (X[i, j] - origin[j])
            has_moved |= sides[place] != (height > level)
            sides[place] = height > level
        if not has_moved:
            break
    return True


@compiled
def _farthest_from_first(X: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """True for that one row, or for none if all are equal."""
    sides, farthest, longest = np.zeros(len(rows), np.bool_), 0, 0.0
    for place, i in enumerate(rows):
        square = 0.0
        for j in range(X.shape[1]):
            square += (X[i, j] - X[rows[0], j]) ** 2
        if square > longest:
            farthest, longest = place, square
    sides[farthest] = longest > 0
    return sides
