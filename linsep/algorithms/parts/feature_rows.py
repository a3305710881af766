"""One class's rows as features, computed in blocks where they are too many to hold."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

import numpy as np

from linsep.algorithms.parts.kernels import row_blocks

Weights = float | np.ndarray  # one for all rows, or one for each
_MAX_ENTRIES_HELD = 2**19
_ROWS_PER_PIECE = 1024


class FeatureRows:
    """One class's feature matrix, with a first column of ones. A large one is never held whole."""

    def __init__(
        self, source: np.ndarray, rows: np.ndarray, width: int, embed: Callable | None = None
    ) -> None:
        self._source, self._rows, self._embed = source, rows, embed
        self.count, self.width = len(rows), width + 1

    def take(self, rows: slice | np.ndarray) -> np.ndarray:
        chosen = self._source.take(self._rows[rows], axis=0)
        features = np.empty((len(chosen), self.width))
        features[:, 0] = 1.0
        features[:, 1:] = self._embed(chosen) if self._embed else chosen
        return features

    def pieces(self) -> Iterator[tuple[slice, np.ndarray]]:
        """The matrix, computed afresh a few rows at a time."""
        return ((block, self.take(block)) for block in row_blocks(self.count, 1, _ROWS_PER_PIECE))

    @cached_property
    def matrix(self) -> np.ndarray:
        if self.count <= _ROWS_PER_PIECE:
            return self.take(slice(None))
        features = np.empty((self.count, self.width))
        for block, piece in self.pieces():
            features[block] = piece
        return features

    def blocks(self) -> Iterable[tuple[slice, np.ndarray]]:
        is_held = self.count * self.width <= _MAX_ENTRIES_HELD or self.count <= self.width
        return [(slice(None), self.matrix)] if is_held else self.pieces()

    @cached_property
    def gram(self) -> np.ndarray:
        """matrixᵀ matrix. Its first row holds the column sums."""
        products = (features.T @ features for _, features in self.blocks())
        total = next(products)
        for product in products:
            total += product
        return total

    def times(self, right: np.ndarray) -> np.ndarray:
        return np.concatenate([features @ right for _, features in self.blocks()])

    def transposed_times(self, right: np.ndarray) -> np.ndarray:
        return np.sum([right[block].T @ features for block, features in self.blocks()], axis=0).T

    def weighted_gram(self, weights: Weights) -> np.ndarray:
        """matrixᵀ diag(weights) matrix."""
        if not isinstance(weights, np.ndarray):
            return self.gram if weights == 1 else weights * self.gram
        roots, total = np.sqrt(weights)[:, None], np.zeros((self.width, self.width))
        for block, features in self.blocks():
            scaled = features * roots[block]
            total += scaled.T @ scaled
        return total

    def weighted_sums(self, weights: Weights) -> np.ndarray:
        """matrixᵀ weights."""
        if isinstance(weights, np.ndarray):
            return self.transposed_times(weights)
        return weights * self.gram[0]
