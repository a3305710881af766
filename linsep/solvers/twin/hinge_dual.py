"""min ½zᵀHz + Σ_j max(lower_j·u_j, upper_j·u_j) with u = margin − F z, through its dual.

The dual is min ½αᵀFH⁻¹Fᵀα − marginᵀα over lower ≤ α ≤ upper, and z = H⁻¹Fᵀα.
"""

import numpy as np

from linsep.solvers.linalg.cholesky import Cholesky
from linsep.solvers.qp.box_qp import GramBoxQP, box_terms, solve_box_qp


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


class WideHingeDual:
    """The same for H = weight·EᵀE + ridge·I, from the products of rows: half the work if the rows
    are no more than the columns.

    By Woodbury's identity, ridge·H⁻¹ = I − Eᵀ(EEᵀ + ridge/weight·I)⁻¹E. That difference cancels
    unless the ridge stands well above the rounding error of EEᵀ.
    """

    def __init__(
        self,
        E: np.ndarray,
        F: np.ndarray,
        products: tuple[np.ndarray, np.ndarray, np.ndarray],
        weight: float,
        ridge: float,
    ) -> None:
        """`products` are EEᵀ, FEᵀ and FFᵀ."""
        own, crossed, other = products
        self._E, self._F, self._ridge = E, F, ridge
        self._factor = Cholesky(own, ridge / weight)
        self._whitened = self._factor.whiten(crossed)
        self._Q = self._whitened @ self._whitened.T
        np.subtract(other, self._Q, out=self._Q)
        self._Q /= ridge
        self._latest: np.ndarray | None = None

    def solve(
        self, margin: float | np.ndarray, lower: float | np.ndarray, upper: float | np.ndarray
    ) -> tuple[np.ndarray, bool]:
        terms = box_terms(len(self._Q), margin, lower, upper)
        solution = solve_box_qp(self._Q, *terms, self._latest)
        self._latest = alpha = solution.alpha
        on_own = self._factor.unwhiten(alpha @ self._whitened)
        return (alpha @ self._F - on_own @ self._E) / self._ridge, solution.converged
