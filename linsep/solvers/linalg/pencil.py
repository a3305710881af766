"""One decomposition that makes H + λM cheap to solve for every λ."""

import numpy as np

from linsep.solvers.linalg.cholesky import Cholesky
from linsep.solvers.linalg.tridiagonal import Tridiagonal


class Pencil(Tridiagonal):
    """Coordinates z = V v in which H is the identity and M a tridiagonal matrix T.

    Then (H + λM)⁻¹ = V (I + λT)⁻¹ Vᵀ.
    """

    def __init__(self, factor: Cholesky, M: np.ndarray) -> None:
        super().__init__(factor.whiten_square(M))
        self._factor = factor

    def reduce(self, columns: np.ndarray) -> np.ndarray:
        """Vᵀ columns."""
        return super().reduce(self._factor.whiten(columns.T).T)

    def expand(self, columns: np.ndarray) -> np.ndarray:
        """V columns."""
        return self._factor.unwhiten(super().expand(columns))
