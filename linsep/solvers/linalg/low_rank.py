"""The few directions that matter in a wide Gaussian kernel."""

import numpy as np
from scipy.linalg import lapack

from linsep.solvers.linalg.cholesky import Cholesky


def range_basis(kernel: np.ndarray, tolerance: float, most: int) -> np.ndarray | None:
    """Orthonormal columns that span the kernel matrix up to a residual diagonal of `tolerance`.

    Returns None if that takes more than `most` columns.
    """
    # LAPACK cannot stop at a given rank, and a small part of the matrix may already exceed it.
    part = most + most // 8 + 1
    if 2 * part < len(kernel) and lapack.dpstrf(kernel[:part, :part], tol=tolerance)[2] > most:
        return None
    packed, pivots, rank, _ = lapack.dpstrf(kernel.T, tol=tolerance, lower=True)
    if rank > most:
        return None
    columns = np.empty((len(kernel), rank))
    columns[pivots - 1] = np.tril(packed[:, :rank])
    # Pivoting leaves the columns far from parallel, so their Gram matrix orthonormalises them.
    return Cholesky(columns.T @ columns).whiten(columns)
