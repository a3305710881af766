"""min ½zᵀHz + Σ_j loss(u_j) with u = margin − F z, as a problem in the rows of F alone.

Every loss has z = H⁻¹Fᵀα, and so u = margin − Qα with Q = FH⁻¹Fᵀ. For the loss
max(lower·u, upper·u), α minimises ½αᵀQα − marginᵀα over lower ≤ α ≤ upper.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from linsep.solvers.linalg.cholesky import Cholesky
from linsep.solvers.qp.box_qp import BoxQP, GramBoxQP, QPSolution

Terms = float | np.ndarray  # one for all rows, or one for each


class PlaneDual:
    """Formed once for any loss, margin and bounds. Each box QP starts from the last."""

    Q: np.ndarray
    _programme: BoxQP
    _latest: np.ndarray | None = None

    def plane(self, alpha: np.ndarray) -> np.ndarray:
        """H⁻¹Fᵀα, for one α or for each column."""
        raise NotImplementedError

    def planes_of(self, solutions: Sequence[QPSolution]) -> np.ndarray:
        """A column for each of `solve_box`'s solutions."""
        return self.plane(np.array([solution.alpha for solution in solutions]).T)

    def solve_box(self, margin: Terms, lower: Terms, upper: Terms) -> QPSolution:
        solution = self._programme.solve(margin, lower, upper, start=self._latest)
        self._latest = solution.alpha
        return solution


class TallDual(PlaneDual):
    """From the factor of H. Where F has many rows, Q is formed only if asked for."""

    def __init__(self, factor: Cholesky, F: np.ndarray) -> None:
        self._factor, self._rows = factor, factor.whiten(F)
        self._programme = GramBoxQP(self._rows)

    @cached_property
    def Q(self) -> np.ndarray:  # type: ignore[override]
        return self._rows @ self._rows.T

    def plane(self, alpha: np.ndarray) -> np.ndarray:
        return self._factor.unwhiten(self._rows.T @ alpha)

    def planes_of(self, solutions: Sequence[QPSolution]) -> np.ndarray:
        # With large features, the solver's own weights are more accurate than α times the rows.
        return self._factor.unwhiten(np.array([solution.weights for solution in solutions]).T)


class WideDual(PlaneDual):
    """For H = EᵀPE + ridge·I, from the products of rows: less work if the rows are no more than
    the columns.

    By Woodbury's identity, ridge·H⁻¹ = I − Eᵀ(EEᵀ + ridge·P⁻¹)⁻¹E, so ridge·Q is a Schur
    complement. That difference cancels unless the ridge stands well above EEᵀ's rounding error.
    """

    def __init__(
        self,
        E: np.ndarray,
        F: np.ndarray,
        products: tuple[np.ndarray, np.ndarray, np.ndarray],
        weights: Terms,
        ridge: float,
    ) -> None:
        """`products` are EEᵀ, FEᵀ and FFᵀ, and `weights` the diagonal of P."""
        own, crossed, other = products
        if isinstance(weights, np.ndarray):
            roots, weights = np.sqrt(weights), 1.0
            E, own, crossed = E * roots[:, None], own * np.outer(roots, roots), crossed * roots
        self._E, self._F, self._ridge = E, F, ridge
        self._factor = Cholesky(own, ridge / weights)
        self._whitened = self._factor.whiten(crossed)
        self.Q = self._whitened @ self._whitened.T
        np.subtract(other, self.Q, out=self.Q)
        self.Q /= ridge
        self._programme = BoxQP(self.Q)

    def plane(self, alpha: np.ndarray) -> np.ndarray:
        on_own = self._factor.unwhiten((alpha.T @ self._whitened).T)
        return (alpha.T @ self._F - on_own.T @ self._E).T / self._ridge
