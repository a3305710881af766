"""One decomposition that makes H + λM cheap to solve for every λ."""

import numpy as np
from scipy.linalg import lapack, solve_banded

from linsep.solvers.linalg.cholesky import Cholesky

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
        reduced = np.asfortranarray(self._factor.whiten(rows))
        workspace = _LAPACK_BLOCK * (len(rows) + _LAPACK_BLOCK + 1)
        reduced[:, 1:] = lapack.dormqr(
            "R", "N", self._reflectors, self._scales, reduced[:, 1:], workspace, overwrite_c=True
        )[0]
        return reduced

    def expand(self, v: np.ndarray) -> np.ndarray:
        """V v."""
        # The least workspace selects LAPACK's unblocked code, which is faster for one column.
        rotated = lapack.dormqr("L", "N", self._reflectors, self._scales, v[1:, None], 1)[0]
        return self._factor.unwhiten(np.append(v[0], rotated))

    def solve(self, weight: float, reduced: np.ndarray) -> np.ndarray:
        """(H + weight·M)⁻¹ b, given the reduced right-hand side Vᵀb."""
        bands = np.zeros((3, len(reduced)))
        bands[0, 1:] = bands[2, :-1] = weight * self.off_diagonal
        bands[1] = 1 + weight * self.diagonal
        return self.expand(solve_banded((1, 1), bands, reduced, check_finite=False))
