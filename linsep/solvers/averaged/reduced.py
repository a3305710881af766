"""The problem of `exact`, with f a sum over a few centres. Time grows linearly with the rows.

With Φ = [1, K(rows, centres)], it solves (ΦᵀWΦ + λ·K(centres, centres)) β = ΦᵀWY, where the
penalty leaves out the intercept. Φ is made a block of rows at a time, and never held whole.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from scipy.linalg import blas

from linsep.solvers.averaged.exact import Solution, spread_of
from linsep.solvers.linalg.cholesky import Cholesky

_BLOCK_ROWS = 2048
# Close centres make the penalty singular. This share of the diagonal is added to it.
_JITTER = 1e-8


class ReducedRidge:
    """`distances(rows)` gives those rows' distances to the rows `centres`."""

    def __init__(
        self,
        distances: Callable[[np.ndarray], np.ndarray],
        centres: np.ndarray,
        width: float,
        ridge: float,
        targets: np.ndarray,
        weights: np.ndarray,
    ) -> None:
        self._distances, self._width = distances, width
        self._targets, self._roots = targets, np.sqrt(weights)[:, None]
        among_centres = np.exp(-width * distances(centres))
        self._means = among_centres.mean(axis=0)
        self._gram, self._right = self._normal_equations(np.arange(len(targets)))
        ridge *= spread_of(among_centres)
        among_centres.flat[:: len(centres) + 1] += _JITTER
        self._gram[1:, 1:] += ridge * among_centres
        self._factor = _factor_of(self._gram)
        self._solved = self._factor.solve(self._right)

    def solve(self, groups: Sequence[np.ndarray], wanted: np.ndarray) -> Solution:
        """Left-out scores are for the rows `wanted`, which hold each of `groups` whole."""
        scores = np.zeros_like(self._targets)
        alone = np.setdiff1d(wanted, np.concatenate([wanted[:0], *groups]))
        for rows in _blocks(alone):
            whitened, residuals = self._whitened_and_residuals(rows)
            leverages = np.einsum("ij,ij->i", whitened, whitened)[:, None]
            scores[rows] = self._targets[rows] - residuals / (1 - leverages) / self._roots[rows]
        for batch in _batches([rows for rows in groups if len(rows) <= _BLOCK_ROWS]):
            ends = np.cumsum([len(rows) for rows in batch])[:-1]
            parts = (np.split(a, ends) for a in self._whitened_and_residuals(np.concatenate(batch)))
            for rows, whitened, residuals in zip(batch, *parts, strict=True):
                left_out = np.linalg.solve(np.eye(len(rows)) - whitened @ whitened.T, residuals)
                scores[rows] = self._targets[rows] - left_out / self._roots[rows]
        for group in (rows for rows in groups if len(rows) > _BLOCK_ROWS):
            gram, right = self._normal_equations(group)
            solved = _factor_of(self._gram - gram).solve(self._right - right)
            for rows in _blocks(group):
                scores[rows] = self._features(rows) @ solved / self._roots[rows]
        intercept, coefficients = self._solved[0], self._solved[1:]
        return Solution(coefficients, intercept - self._means @ coefficients, scores[wanted])

    def _features(self, rows: np.ndarray) -> np.ndarray:
        """√W Φ. Taking out the kernel's means changes only the intercept, and keeps more digits."""
        features = np.ones((len(rows), 1 + len(self._means)))
        kernel = np.multiply(self._distances(rows), -self._width, out=features[:, 1:])
        np.exp(kernel, out=kernel)
        kernel -= self._means
        features *= self._roots[rows]
        return features

    def _normal_equations(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The lower triangle of ΦᵀWΦ, and ΦᵀWY, over these rows."""
        size = 1 + len(self._means)
        gram, right = np.zeros((size, size), order="F"), np.zeros((size, self._targets.shape[1]))
        for block in _blocks(rows):
            features = self._features(block)
            gram = blas.dsyrk(1.0, features.T, 1.0, gram, lower=True, overwrite_c=True)
            right += features.T @ (self._roots[block] * self._targets[block])
        return gram, right

    def _whitened_and_residuals(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        features = self._features(rows)
        residuals = self._roots[rows] * self._targets[rows] - features @ self._solved
        return self._factor.whiten(features), residuals


def _factor_of(lower_triangle: np.ndarray) -> Cholesky:
    return Cholesky(lower_triangle.T)  # It reads the upper triangle.


def _blocks(rows: np.ndarray) -> Iterator[np.ndarray]:
    return (rows[start : start + _BLOCK_ROWS] for start in range(0, len(rows), _BLOCK_ROWS))


def _batches(groups: Sequence[np.ndarray]) -> Iterator[Sequence[np.ndarray]]:
    """Runs of whole groups, of about a block's rows each."""
    start = held = 0
    for end, rows in enumerate(groups, 1):
        held += len(rows)
        if held >= _BLOCK_ROWS or end == len(groups):
            yield groups[start:end]
            start, held = end, 0
