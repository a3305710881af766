"""min ½zᵀHz + Σ_j max(lower_j·u_j, upper_j·u_j) with u = margin − F z, through its dual.

The dual is min ½αᵀFH⁻¹Fᵀα − marginᵀα over lower ≤ α ≤ upper, and z = H⁻¹Fᵀα.
"""

import numpy as np

from linsep.solvers.box_qp import GramBoxQP
from linsep.solvers.cholesky import Cholesky


class HingeDual:
    """Forms the dual once, for any margin and bounds, and starts each solve from the last."""

    def __init__(self, factor: Cholesky, F: np.ndarray) -> None:
        self._factor, self._programme = factor, GramBoxQP(factor.whiten(F))
        self._latest: np.ndarray | None = None

    def solve(
        self, margin: float | np.ndarray, lower: float | np.ndarray, upper: float | np.ndarray
    ) -> tuple[np.ndarray, bool]:
        """Returns z, and whether the duality gap closed."""
        solution = self._programme.solve(margin, lower, upper, start=self._latest)
        self._latest = solution.alpha
        return self._factor.unwhiten(solution.alpha @ self._programme.rows), solution.converged
