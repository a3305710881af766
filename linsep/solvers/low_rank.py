"""The few directions that matter in a wide Gaussian kernel."""

import numpy as np
from scipy.linalg import lapack

from linsep.solvers.cholesky import Cholesky


def range_basis(kernel: np.ndarray, tolerance: float, most: int) -> np.ndarray | None:
    """Orthonormal columns that span the kernel matrix up to a residual diagonal of `tolerance`.

    Returns None if that takes more than `most` columns.
    """
    packed, pivots, rank, _ = lapack.dpstrf(kernel.T, tol=tolerance, lower=True)
    if rank > most:
        return None
    columns = np.empty((len(kernel), rank))
    columns[pivots - 1] = np.tril(packed[:, :rank])
    # Pivoting leaves the columns far from parallel, so their Gram matrix orthonormalises them.
    return Cholesky(columns.T @ columns).whiten(columns)
