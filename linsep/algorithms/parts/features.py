"""Two classes' training rows as features [1 x] or [1 K(x, centres)], and what they share."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from sklearn.utils import check_random_state

from linsep.algorithms.parts.kernels import (
    NEGLIGIBLE_EXPONENT,
    gaussian,
    kernel_matrix,
    row_blocks,
    squared_distances,
)
from linsep.solvers.linalg.low_rank import range_basis

T = TypeVar("T")
_MAX_ENTRIES_HELD = 2**19
_ROWS_PER_PIECE = 1024


class Remembers:
    """Keeps the latest value of each kind, so that neighbouring cells of a grid can share it."""

    @cached_property
    def _latest(self) -> dict[str, tuple[Hashable, Any]]:
        return {}

    def remember(self, kind: str, key: Hashable, compute: Callable[[], T]) -> T:
        if kind not in self._latest or self._latest[kind][0] != key:
            self._latest.pop(kind, None)
            self._latest[kind] = key, compute()
        return self._latest[kind][1]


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

    def _blocks(self) -> Iterable[tuple[slice, np.ndarray]]:
        is_held = self.count * self.width <= _MAX_ENTRIES_HELD or self.count <= self.width
        return [(slice(None), self.matrix)] if is_held else self.pieces()

    @cached_property
    def gram(self) -> np.ndarray:
        """matrixᵀ matrix. Its first row holds the column sums."""
        products = (features.T @ features for _, features in self._blocks())
        total = next(products)
        for product in products:
            total += product
        return total

    def times(self, right: np.ndarray) -> np.ndarray:
        return np.concatenate([features @ right for _, features in self._blocks()])

    def transposed_times(self, right: np.ndarray) -> np.ndarray:
        return np.sum([right[block].T @ features for block, features in self._blocks()], axis=0).T


class FeatureSpace(Remembers):
    """Both classes' features. A plane z = (b, w) has the value features · z.

    With a `basis`, w is confined to its columns, and the features are K(x, centres) basis.
    `kernel` is K(centres, centres), or None if the features are the rows themselves.
    """

    def __init__(
        self,
        classes: list[FeatureRows],
        centres: np.ndarray | None = None,
        kernel: np.ndarray | None = None,
        basis: np.ndarray | None = None,
    ) -> None:
        self.classes, self.centres, self.kernel, self.basis = classes, centres, kernel, basis

    @cached_property
    def metric(self) -> np.ndarray:
        """M with zᵀMz = |w|², the squared length of the plane's normal in the kernel's space."""
        metric = np.eye(self.classes[0].width)
        metric[0, 0] = 0.0
        if self.kernel is not None:
            basis = self.basis
            metric[1:, 1:] = self.kernel if basis is None else basis.T @ self.kernel @ basis
        return metric

    @cached_property
    def sum_of_squares(self) -> float:
        return sum(float(np.vdot(rows.matrix, rows.matrix)) for rows in self.classes)

    def row_products(self, side: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """EEᵀ, FEᵀ and FFᵀ, where E is this side's class and F the other."""
        E, F = (rows.matrix for rows in self.classes)
        first, crossed, second = self.remember("rows", None, lambda: (E @ E.T, F @ E.T, F @ F.T))
        return (second, crossed.T, first) if side else (first, crossed, second)

    def on_centres(self, planes: np.ndarray) -> np.ndarray:
        """Planes (columns) with one weight for each centre."""
        return planes if self.basis is None else np.vstack([planes[:1], self.basis @ planes[1:]])


class TrainingPair(Remembers):
    """The training rows of two classes: 0 is the negative one, 1 the positive."""

    def __init__(self, X: np.ndarray, positive: np.ndarray) -> None:
        self.X, self.positive = X, positive
        self.members = [np.flatnonzero(~positive), np.flatnonzero(positive)]
        self.larger_class = int(len(self.members[1]) > len(self.members[0]))

    @cached_property
    def distances(self) -> np.ndarray:
        return squared_distances(self.X, self.X)

    @cached_property
    def _least_distance(self) -> float:
        return float(self.distances.min(where=self.distances > 0, initial=np.inf))

    def _distinct_width(self, sigma: float) -> float:
        """σ, or 0 for all those so narrow that each row sees only its own copies."""
        return sigma if self._least_distance <= 2 * NEGLIGIBLE_EXPONENT * sigma**2 else 0.0

    def kernel(self, sigma: float) -> np.ndarray:
        return self.remember(
            "kernel", self._distinct_width(sigma), lambda: gaussian(self.distances, sigma)
        )

    @cached_property
    def linear_space(self) -> FeatureSpace:
        return FeatureSpace([FeatureRows(self.X, rows, self.X.shape[1]) for rows in self.members])

    def exact_space(self, sigma: float, negligible: float, most_kept: float) -> FeatureSpace:
        """Every row is a centre.

        Directions in which K is below `negligible` are left out, if at most the share `most_kept`
        of all then remain.
        """

        def build() -> FeatureSpace:
            kernel = self.kernel(sigma)
            basis = None
            if negligible > 0 and kernel.mean() > 0.25:  # A narrower kernel has full rank.
                tolerance = max(min(negligible, 1e-4 * (1 - kernel.min())), 1e-14)
                basis = range_basis(kernel, tolerance, most=int(most_kept * len(kernel)))
            features = kernel if basis is None else kernel @ basis
            classes = [FeatureRows(features, rows, features.shape[1]) for rows in self.members]
            return FeatureSpace(classes, self.X, kernel, basis)

        return self.remember("space", (self._distinct_width(sigma), negligible), build)

    def reduced_space(self, sigma: float, n_centers: int, seed: Any) -> FeatureSpace:
        """A random sample of the rows are the centres."""

        def draw() -> np.ndarray:
            return self.X[check_random_state(seed).choice(len(self.X), n_centers, replace=False)]

        def build() -> FeatureSpace:
            centres = self.remember("centres", (n_centers, seed), draw)

            def embed(rows: np.ndarray) -> np.ndarray:
                return kernel_matrix("rbf", rows, centres, sigma)

            classes = [FeatureRows(self.X, rows, n_centers, embed) for rows in self.members]
            return FeatureSpace(classes, centres, embed(centres))

        return self.remember("space", (sigma, n_centers, seed), build)
