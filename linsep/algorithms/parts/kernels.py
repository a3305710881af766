"""Kernels as small immutable values, their width σ, and the memory that their matrices take."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

import numpy as np
from scipy.sparse import issparse
from scipy.special import expit
from sklearn.utils.extmath import row_norms, safe_sparse_dot

from linsep.algorithms.parts.sparse_rows import as_csr, as_dense
from linsep.common.relative import multiple_of_scale, times_scale
from linsep.common.resources import require_memory
from linsep.solvers.exponential import decay_in_place

BLOCK_ENTRIES = 2**19
WIDTH_GRID = [times_scale(2 ** (step / 2)) for step in range(-6, 11)]
WIDTH_DOC = (
    "The kernel's width σ. 'scale' is √(features · variance / 2) over all training rows, and "
    "'2*scale' is twice that. The number used is kept as `sigma_`."
)
ACTIVATIONS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "sigmoid": expit,
    "sine": np.sin,
    "relu": lambda values: np.maximum(values, 0),
    "tanh": np.tanh,
}


class Kernel:
    """Inner products K(x, x′). An explicit kernel also has the few features that give them."""

    is_explicit: ClassVar[bool] = False

    def matrix(self, X: np.ndarray, Z: np.ndarray) -> np.ndarray:
        """K for each row of X and each row of Z."""
        return self.against(Z)(X)

    def against(self, Z: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
        """`matrix` as a function of X, with the work on Z done once."""
        columns = self.features(Z).T
        return lambda X: _dense_product(self.features(X), columns)

    def features(self, X: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    def gradients(
        self, X: np.ndarray, centres: np.ndarray, weights: np.ndarray, matrix: np.ndarray
    ) -> np.ndarray:
        """The gradient of Σ_j weights_j K(x, centre_j) at each row, given K(X, centres)."""
        raise NotImplementedError


@dataclass(frozen=True)
class Linear(Kernel):
    """x·x′."""

    is_explicit: ClassVar[bool] = True

    def features(self, X: np.ndarray) -> np.ndarray:
        return X


@dataclass(frozen=True)
class RandomLayer(Kernel):
    """The features [x, g(xW + b)], with W uniform on [−1, 1] and b on [0, 0.1]."""

    n_hidden: int
    activation: str
    seed: int
    is_explicit: ClassVar[bool] = True

    def features(self, X: np.ndarray) -> np.ndarray:
        weights, biases = _random_layer(X.shape[1], self.n_hidden, self.seed)
        return np.hstack([as_dense(X), ACTIVATIONS[self.activation](X @ weights + biases)])


@dataclass(frozen=True)
class Gaussian(Kernel):
    """exp(−|x − x′|²/2σ²)."""

    sigma: float

    def against(self, Z: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
        distances = _distances_to(Z)
        return lambda X: self.of_distances(distances(X))

    def of_distances(self, distances: np.ndarray) -> np.ndarray:
        """Kernel values, written over the squared distances."""
        decay_in_place(distances, 0.5 / self.sigma**2)
        return distances

    def gradients(
        self, X: np.ndarray, centres: np.ndarray, weights: np.ndarray, matrix: np.ndarray
    ) -> np.ndarray:
        middle = centres.mean(axis=0)
        sums = matrix @ np.column_stack([weights, weights[:, None] * (centres - middle)])
        pull = sums[:, :1] * (X - middle)
        gradients = sums[:, 1:] - pull
        # A row's own centre has no slope there, but leaves rounding error in this difference.
        gradients[np.abs(gradients).max(axis=1) <= 1e-9 * np.abs(pull).max(axis=1)] = 0.0
        return gradients / self.sigma**2


@dataclass(frozen=True)
class Polynomial(Kernel):
    """(x·x′/2σ² + coef0)^degree."""

    sigma: float
    degree: int
    coef0: float

    def against(self, Z: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
        return lambda X: self._power(X, Z, self.degree)

    def gradients(
        self, X: np.ndarray, centres: np.ndarray, weights: np.ndarray, matrix: np.ndarray
    ) -> np.ndarray:
        slopes = self._power(X, centres, self.degree - 1) @ (weights[:, None] * centres)
        return slopes * (self.degree / (2 * self.sigma**2))

    def _power(self, X: np.ndarray, Z: np.ndarray, degree: int) -> np.ndarray:
        base = _dense_product(X, Z.T)
        base *= 0.5 / self.sigma**2
        base += self.coef0
        values = np.ones_like(base)
        for _ in range(degree):  # Many times faster than a power.
            values *= base
        return values


def _dense_product(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    if issparse(left) or issparse(right):
        return np.ascontiguousarray(safe_sparse_dot(left, right, dense_output=True))
    return left @ right


@lru_cache(maxsize=1)
def _random_layer(features: int, n_hidden: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    # A stored model holds only the seed, and NumPy promises never to change RandomState's draws.
    draws = np.random.RandomState(seed).uniform(size=(n_hidden, 1 + features))
    return 2 * draws[:, 1:].T - 1, 0.1 * draws[:, 0]


def scale_of(X: np.ndarray, weights: np.ndarray | None = None) -> float:
    """√(features · variance / 2), the σ of scikit-learn's gamma="scale"."""
    mean = np.average(X.mean(axis=1), weights=weights)
    if issparse(X):
        stored = as_csr(X).copy()
        stored.data -= mean
        squares = [
            row_norms(stored, squared=True) + (X.shape[1] - np.diff(stored.indptr)) * mean**2
        ]
    else:
        squares = [np.square(X[block] - mean).sum(axis=1) for block in row_blocks(*X.shape)]
    return float(np.sqrt((np.average(np.concatenate(squares), weights=weights) or 1.0) / 2))


def width_of(sigma: float | str, scale: Callable[[], float]) -> float:
    """σ as a number. The scale is computed only if σ is a multiple of it, such as "2*scale"."""
    multiple = multiple_of_scale(sigma)
    return float(sigma) if multiple is None else multiple * scale()


def row_blocks(rows: int, width: int, entries: int = BLOCK_ENTRIES) -> Iterator[slice]:
    """Slices that cut a rows × width matrix into pieces of about `entries` numbers."""
    step = max(1, entries // max(1, width))
    return (slice(start, min(start + step, rows)) for start in range(0, rows, step))


class DistancesTo:
    """|x − z|² for the rows of any X and this Z. Equal rows give exactly 0, as a tiny σ needs."""

    def __init__(self, Z: np.ndarray) -> None:
        self._Z, self._middle = Z, Z.sum(axis=0) / max(len(Z), 1)
        self._right = self._extended(Z, norm_column=-1)
        self._right[:, :-2] *= -2

    def __call__(self, X: np.ndarray) -> np.ndarray:
        if issparse(X):
            return np.vstack([self(as_dense(X[block])) for block in row_blocks(*X.shape)])
        left = self._extended(X, norm_column=-2)
        distances = left @ self._right.T
        return _exact_where(distances, distances <= 1e-7 * left[:, -2:-1], X, self._Z)

    def _extended(self, rows: np.ndarray, norm_column: int) -> np.ndarray:
        """The centred rows, then their squared lengths and ones in either order."""
        extended = np.ones((len(rows), rows.shape[1] + 2))
        centred = np.subtract(rows, self._middle, out=extended[:, :-2])
        extended[:, norm_column] = np.einsum("ij,ij->i", centred, centred)
        return extended


class _DistancesToSparse:
    """The same for a sparse Z, which centring would fill."""

    def __init__(self, Z: np.ndarray) -> None:
        self._Z = as_csr(Z)
        self._right, self._norms = (-2 * self._Z.T).tocsr(), row_norms(self._Z, squared=True)

    def __call__(self, X: np.ndarray) -> np.ndarray:
        left = as_csr(X)
        distances, norms = _dense_product(left, self._right), row_norms(left, squared=True)[:, None]
        distances += norms
        distances += self._norms
        return _exact_where(distances, distances <= 1e-7 * norms, left, self._Z)


def _distances_to(Z: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    return _DistancesToSparse(Z) if issparse(Z) else DistancesTo(Z)


def squared_distances(X: np.ndarray, Z: np.ndarray) -> np.ndarray:
    if X is not Z or issparse(X) or X.shape[1] <= len(X):
        return _distances_to(Z)(X)
    # With wide rows the product is nearly all the work, and a symmetric one takes half as long.
    centred = X - X.mean(axis=0)
    products = centred @ centred.T
    norms = products.diagonal()[:, None]
    distances = norms - 2 * products + norms.T
    return _exact_where(distances, (distances <= 1e-7 * norms) & ~np.eye(len(X), dtype=bool), X, X)


def _exact_where(
    distances: np.ndarray, is_close: np.ndarray, X: np.ndarray, Z: np.ndarray
) -> np.ndarray:
    """|x|² − 2x·z + |z|² cancels for close rows, so those few are subtracted directly."""
    close = np.flatnonzero(is_close)
    width = np.diff(as_csr(X).indptr).max() if issparse(X) else X.shape[1]
    for block in row_blocks(len(close), width):
        rows, columns = np.divmod(close[block], Z.shape[0])
        distances[rows, columns] = row_norms(X[rows] - Z[columns], squared=True)
    return distances


def check_memory(rows: int, columns: int, copies: float, fix: str) -> None:
    """Refuse work that needs `copies` matrices of rows × columns, if memory cannot hold them."""
    work = f"Training with a {rows:,} × {columns:,} matrix"
    require_memory(8 * rows * columns * copies, work, fix)
