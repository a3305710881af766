"""(A + cB) x = b for many c: by a factor for each c, or by one decomposition for them all."""

import numpy as np

from linsep.solvers.linalg.cholesky import Cholesky
from linsep.solvers.linalg.tridiagonal import Pencil, Tridiagonal

# A decomposition costs about as much as this many Cholesky factors.
_FACTORS_IN_A_DECOMPOSITION = 5


class ShiftedSystems:
    """A = own + ridge·I and B = other, both positive semi-definite. Without `own`, A = I."""

    def __init__(self, own: np.ndarray | None, other: np.ndarray, ridge: float = 0.0) -> None:
        self._own, self._other, self._ridge = own, other, ridge
        self._factors: dict[float, Cholesky] = {}
        self._form: Tridiagonal | None = None

    def solve(self, weights: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """(A + weights_j B)⁻¹ columns_j, for each j. One column serves for all."""
        if self._form is None and len(set(weights.tolist())) >= _FACTORS_IN_A_DECOMPOSITION:
            self._factors, self._form = {}, self._decomposition()
        return self.expand(self.solve_reduced(weights, self.reduce(columns)))

    def reduce(self, columns: np.ndarray) -> np.ndarray:
        """`solve` is this, `solve_reduced` and then `expand`, which is this one's transpose."""
        return columns if self._form is None else self._form.reduce(columns)

    def expand(self, columns: np.ndarray) -> np.ndarray:
        return columns if self._form is None else self._form.expand(columns)

    def solve_reduced(self, weights: np.ndarray, columns: np.ndarray) -> np.ndarray:
        if self._form is not None:
            return self._form.solve_reduced(weights, columns)
        distinct = set(weights.tolist())
        self._factors = {c: factor for c, factor in self._factors.items() if c in distinct}
        solved = np.empty((len(columns), len(weights)), order="F")
        for c in distinct:
            if c not in self._factors:
                self._factors[c] = self._factor(c)
            chosen = weights == c
            right = columns if columns.shape[1] == 1 else columns[:, chosen]
            solved[:, chosen] = self._factors[c].solve(right)
        return solved

    def _factor(self, weight: float) -> Cholesky:
        if self._own is None:
            return Cholesky(self._other, 1.0, weight)
        return Cholesky(self._own + weight * self._other, self._ridge)

    def _decomposition(self) -> Tridiagonal:
        if self._own is None:
            return Tridiagonal(self._other.T.copy(order="F"))
        return Pencil(Cholesky(self._own, self._ridge), self._other)
