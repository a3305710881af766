"""The Gaussian kernel exp(−|x − x′|²/2σ²), and the memory that a kernel matrix takes."""

from collections.abc import Iterator

import numpy as np
import psutil

# Kernel values under exp(−36) ≈ 2e-16 are set to zero. They vanish beside the diagonal's 1, and
# their products are denormal numbers, which slow many processors a hundredfold.
NEGLIGIBLE_EXPONENT = 36.0
BLOCK_ENTRIES = 2**19


def row_blocks(rows: int, width: int, entries: int = BLOCK_ENTRIES) -> Iterator[slice]:
    """Slices that cut a rows × width matrix into pieces of about `entries` numbers."""
    step = max(1, entries // max(1, width))
    return (slice(start, min(start + step, rows)) for start in range(0, rows, step))


def squared_distances(X: np.ndarray, Z: np.ndarray) -> np.ndarray:
    """|x − z|² for each row of X and of Z. Equal rows give exactly 0, as a tiny σ needs."""
    middle = Z.mean(axis=0)
    left, right = X - middle, Z - middle
    left_norms = np.einsum("ij,ij->i", left, left)[:, None]
    right_norms = np.einsum("ij,ij->i", right, right)[:, None]
    distances = (
        np.hstack([-2 * left, left_norms, np.ones_like(left_norms)])
        @ np.hstack([right, np.ones_like(right_norms), right_norms]).T
    )
    # |x|² − 2x·z + |z|² cancels for close rows, so those few are subtracted directly.
    close = np.flatnonzero(distances <= 1e-7 * left_norms)
    for block in row_blocks(len(close), X.shape[1]):
        rows, columns = np.divmod(close[block], len(Z))
        differences = X[rows] - Z[columns]
        distances[rows, columns] = np.einsum("ij,ij->i", differences, differences)
    return distances


def gaussian(distances: np.ndarray, sigma: float) -> np.ndarray:
    """Kernel values from squared distances, which are left as they were."""
    values = distances * (-0.5 / sigma**2)
    if values.min(initial=0.0) >= -NEGLIGIBLE_EXPONENT:
        return np.exp(values, out=values)
    kept = values >= -NEGLIGIBLE_EXPONENT
    np.exp(np.maximum(values, -NEGLIGIBLE_EXPONENT, out=values), out=values)
    return np.multiply(values, kept, out=values)


def kernel_matrix(kernel: str, X: np.ndarray, Z: np.ndarray, sigma: float) -> np.ndarray:
    """K(X, Z) for the kernel `linear` or `rbf`."""
    return X @ Z.T if kernel == "linear" else gaussian(squared_distances(X, Z), sigma)


def gaussian_gradients(
    X: np.ndarray, centres: np.ndarray, sigma: float, weights: np.ndarray, kernel: np.ndarray
) -> np.ndarray:
    """The gradient of Σ_j weights_j K(x, centre_j) at each row, given kernel = K(X, centres)."""
    middle = centres.mean(axis=0)
    sums = kernel @ np.column_stack([weights, weights[:, None] * (centres - middle)])
    pull = sums[:, :1] * (X - middle)
    gradients = sums[:, 1:] - pull
    # A row's own centre has no slope there, but leaves rounding error in this difference.
    gradients[np.abs(gradients).max(axis=1) <= 1e-9 * np.abs(pull).max(axis=1)] = 0.0
    return gradients / sigma**2


def check_memory(rows: int, columns: int, copies: int, mend: str) -> None:
    """Refuse work that needs `copies` matrices of rows × columns, if memory cannot hold them."""
    needed = 8 * rows * columns * copies
    if needed > 2**28 and needed > (total := psutil.virtual_memory().total):
        raise ValueError(
            f"Training with a {rows:,} × {columns:,} matrix needs about {needed / 2**30:,.0f} GiB "
            f"of memory, and this machine has {total / 2**30:,.0f} GiB. {mend}"
        )
