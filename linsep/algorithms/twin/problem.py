"""The problem of one plane: lie near your own class, and keep the other at −1 or below."""

from functools import cached_property

import numpy as np

from linsep.algorithms.parts.features import FeatureSpace, Remembers
from linsep.solvers.linalg.cholesky import Cholesky
from linsep.solvers.twin.hinge_dual import HingeDual, WideHingeDual

# Of the features' sum of squares. A smaller ridge would cost `WideHingeDual` its accuracy.
_LEAST_RIDGE_SHARE = 1e-9


class PlaneProblem(Remembers):
    """What `TwinClassifier.solve_plane` is given. Cells of a grid share it and all it has cached.

    `own` (E) and `other` (F) are the two classes' features, each with a first column of ones, so
    a plane z = (b, w) has the values E z and F z. `own_weight` and `other_weight` are the class
    weights. Treat the arrays as read-only. Set `converged` to False if a solver stops at its cap.
    """

    def __init__(
        self, space: FeatureSpace, side: int, weights: tuple[float, float], ridge: float
    ) -> None:
        self.space, self.side, self.ridge = space, side, ridge
        self.own_rows, self.other_rows = space.classes[side], space.classes[1 - side]
        self.own_weight, self.other_weight = weights[side], weights[1 - side]
        self.expected_solves = 1
        self.converged = True

    @property
    def own(self) -> np.ndarray:
        return self.own_rows.matrix

    @property
    def other(self) -> np.ndarray:
        return self.other_rows.matrix

    @cached_property
    def factor(self) -> Cholesky:
        """The Cholesky factor of H = own_weight·EᵀE + ridge·I."""
        return Cholesky(self.own_rows.gram, self.ridge, self.own_weight)

    @cached_property
    def _dual(self) -> HingeDual | WideHingeDual:
        own, other = self.own_rows, self.other_rows
        is_wide = own.count + other.count <= own.width
        if (
            is_wide
            and self.ridge > _LEAST_RIDGE_SHARE * self.own_weight * self.space.sum_of_squares
        ):
            products = self.space.row_products(self.side)
            return WideHingeDual(self.own, self.other, products, self.own_weight, self.ridge)
        return HingeDual(self.factor, self.other)

    def solve_dual(
        self,
        upper: float | np.ndarray,
        lower: float | np.ndarray = 0.0,
        margin: float | np.ndarray = 1.0,
    ) -> np.ndarray:
        """The plane z = −H⁻¹Fᵀα, where α minimises ½αᵀFH⁻¹Fᵀα − marginᵀα within the bounds.

        That plane minimises ½zᵀHz + Σ_j max(lower_j·u_j, upper_j·u_j), with u = margin + F z.
        """
        plane, converged = self._dual.solve(margin, lower, upper)
        self.converged &= converged
        return -plane
