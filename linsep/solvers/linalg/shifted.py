"""(A + cB) x = b for many c: by a factor for each c, or by one decomposition for them all."""

from functools import cached_property

import numpy as np

from linsep.solvers.linalg.cholesky import Cholesky
from linsep.solvers.linalg.pencil import Pencil
from linsep.solvers.linalg.tridiagonal import Tridiagonal

# A decomposition costs about as much as this many Cholesky factors.
_FACTORS_IN_A_DECOMPOSITION = 5


class ShiftedSystems:
    """A = own + ridge·I and B = other, both positive semi-definite. Without `own`, A = ridge·I."""

    def __init__(self, own: np.ndarray | None, other: np.ndarray, ridge: float) -> None:
        self._own, self._other, self._ridge = own, other, ridge
        self._factors: dict[float, Cholesky] = {}

    def solve(self, weights: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """(A + weights_j B)⁻¹ columns_j, for each j. One column serves for all."""
        distinct = set(weights.tolist())
        is_decomposed = "_decomposition" in vars(self)
        if is_decomposed or len(distinct) >= _FACTORS_IN_A_DECOMPOSITION:
            self._factors = {}
            form = self._decomposition
            solved = form.expand(form.solve_reduced(weights, form.reduce(columns)))
            return solved if self._own is not None else solved / self._ridge
        self._factors = {c: factor for c, factor in self._factors.items() if c in distinct}
        solved = np.empty((len(columns), len(weights)))
        columns = np.broadcast_to(columns, solved.shape)
        for c in distinct:
            if c not in self._factors:
                self._factors[c] = self._factor(c)
            solved[:, weights == c] = self._factors[c].solve(columns[:, weights == c])
        return solved

    def _factor(self, weight: float) -> Cholesky:
        if self._own is None:
            return Cholesky(self._other, self._ridge, weight)
        return Cholesky(self._own + weight * self._other, self._ridge)

    @cached_property
    def _decomposition(self) -> Tridiagonal:
        if self._own is None:
            return Tridiagonal(self._other.T / self._ridge)
        return Pencil(Cholesky(self._own, self._ridge), self._other)
