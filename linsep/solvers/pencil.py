"""One decomposition that makes H + λM cheap to solve for every λ."""

import numpy as np
from scipy.linalg import lapack, solve_banded

from linsep.solvers.cholesky import Cholesky

_LAPACK_BLOCK = 64


class Pencil:
    """Coordinates z = V v in which H is the identity and M a tridiagonal matrix T.

    This is the first third of a generalised eigendecomposition, and all that solving needs:
    (H + λM)⁻¹ = V (I + λT)⁻¹ Vᵀ. If M's first row is zero, so is T's.
    """

    def __init__(self, factor: Cholesky, M: np.ndarray) -> None:
        self._factor = factor
        whitened = factor.whiten_square(M)
        packed, self.diagonal, self.off_diagonal, self._scales, _ = lapack.dsytrd(
            whitened, lower=True, lwork=_LAPACK_BLOCK * len(M), overwrite_a=True
        )
        self._reflectors = np.asfortranarray(packed[1:, :-1])

    def reduce(self, rows: np.ndarray) -> np.ndarray:
        """rows V."""
        return self._rotate(np.asfortranarray(self._factor.whiten(rows)), "N")

    def expand(self, v: np.ndarray) -> np.ndarray:
        """V v."""
        return self._factor.unwhiten(self._rotate(v[None, :].copy(), "T")[0])

    def solve(self, weight: float, reduced: np.ndarray) -> np.ndarray:
        """(H + weight·M)⁻¹ b, given the reduced right-hand side Vᵀb."""
        bands = np.zeros((3, len(reduced)))
        bands[0, 1:] = bands[2, :-1] = weight * self.off_diagonal
        bands[1] = 1 + weight * self.diagonal
        return self.expand(solve_banded((1, 1), bands, reduced, check_finite=False))

    def _rotate(self, rows: np.ndarray, transpose: str) -> np.ndarray:
        """Multiply column-major rows, in place, by the rotation that made T or by its transpose."""
        # The least workspace selects LAPACK's unblocked code, which is faster for one row.
        workspace = 1 if len(rows) == 1 else _LAPACK_BLOCK * (len(rows) + _LAPACK_BLOCK + 1)
        rows[:, 1:] = lapack.dormqr(
            "R", transpose, self._reflectors, self._scales, rows[:, 1:], workspace, overwrite_c=True
        )[0]
        return rows
