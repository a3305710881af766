"""Cholesky factors of Gram matrices, without SciPy's per-call checks and copies."""

import numpy as np
from scipy.linalg import blas, lapack

TOO_LARGE = "The features are too large to be squared and summed. Scale them first."


class Cholesky:
    """weight·matrix + ridge·I = L Lᵀ, for a symmetric positive semi-definite matrix.

    Where the ridge is lost in rounding, as with repeated columns and no ridge, the diagonal is
    raised by the least share that lets the factorisation through.
    """

    def __init__(self, matrix: np.ndarray, ridge: float = 0.0, weight: float = 1.0) -> None:
        diagonal = weight * matrix.diagonal() + ridge
        for share in (0.0, 1e-14, 1e-12, 1e-10, 1e-8):
            work = np.multiply(matrix.T, weight, order="F")
            np.fill_diagonal(work, diagonal + share * np.where(diagonal > 0, diagonal, 1.0))
            self.lower, failed = lapack.dpotrf(work, lower=True, overwrite_a=True, clean=False)
            if not failed and np.isfinite(self.lower.diagonal()).all():
                return
        raise ValueError(TOO_LARGE)

    def solve(self, right: np.ndarray) -> np.ndarray:
        """(L Lᵀ)⁻¹ right."""
        return lapack.dpotrs(self.lower, right, lower=True)[0]

    def whiten(self, rows: np.ndarray) -> np.ndarray:
        """rows L⁻ᵀ: the rows in coordinates where the matrix is the identity."""
        return blas.dtrsm(1.0, self.lower, rows.T, lower=True).T

    def whiten_square(self, matrix: np.ndarray) -> np.ndarray:
        """L⁻¹ matrix L⁻ᵀ for a symmetric matrix. Only the lower triangle is filled in."""
        return lapack.dsygst(matrix.T, self.lower, lower=True)[0]

    def unwhiten(self, vector: np.ndarray) -> np.ndarray:
        """L⁻ᵀ vector: weights on whitened rows, as weights on the rows themselves."""
        return lapack.dtrtrs(self.lower, vector, lower=True, trans=1)[0]
