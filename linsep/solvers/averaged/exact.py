"""Kernel ridge regression on all rows, with a free intercept:

    minimise  Σ w_i ‖y_i − b − f(x_i)‖² + λ‖f‖²

The kernel is K = exp(−width·distance). λ is the ridge times 1 − mean(K), so that a ridge means the
same at every width. With A = K + λW⁻¹ and P = A⁻¹ − A⁻¹11ᵀA⁻¹ / 1ᵀA⁻¹1, the coefficients are PY.
Read as a Gaussian process with a flat prior on b, the problem also has an evidence: the density of
Y at the best overall scale.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg import get_lapack_funcs, lapack

from linsep.solvers.linalg.tridiagonal import Tridiagonal

_MOST_ROWS_IN_DOUBLE_PRECISION = 400


class Solution(NamedTuple):
    """Scores are exp(−width·distances) @ coefficients + intercept."""

    coefficients: np.ndarray
    intercept: np.ndarray
    left_out: np.ndarray  # each row's scores from the fit without its group


class EvidenceTerms(NamedTuple):
    """The parts of the evidence that add up over independent blocks of rows."""

    freedom: float  # rows − 1
    misfit: np.ndarray | float  # trace(YᵀPY)
    complexity: np.ndarray | float  # log det A + log 1ᵀA⁻¹1, less what no kernel or ridge changes


def log_evidence(blocks: Sequence[EvidenceTerms]) -> np.ndarray:
    """Up to a constant. The blocks share one scale."""
    freedom, misfit, complexity = (np.sum(terms, axis=0) for terms in zip(*blocks, strict=True))
    return -0.5 * (freedom * np.log(np.maximum(misfit, 1e-12)) + complexity)


def evidence_by_ridge(
    distances: np.ndarray,
    width: float,
    ridges: np.ndarray,
    targets: np.ndarray,
    weights: np.ndarray,
) -> EvidenceTerms:
    """The terms for many ridges, from one tridiagonal form."""
    matrix, roots = _kernel(distances, width, np.float64), np.sqrt(weights)[:, None]
    spread = spread_of(matrix)
    matrix *= roots
    matrix *= roots.T
    form = Tridiagonal(matrix.T)
    right = form.reduce(np.hstack([roots, roots * targets]))
    # The systems of all ridges, one after another, make one tridiagonal system.
    pivots, _, solved, _ = lapack.dptsv(
        np.add.outer(spread * ridges, form.diagonal).ravel(),
        np.tile(np.append(form.off_diagonal, 0.0), len(ridges))[:-1],
        np.tile(right, (len(ridges), 1)),
    )
    products = right.T @ solved.reshape(len(ridges), *right.shape)
    log_determinants = np.log(pivots).reshape(len(ridges), -1).sum(axis=1)
    return _terms(len(right), products, log_determinants, spread)


class ExactRidge:
    """The problem at one ridge, by a Cholesky factor."""

    def __init__(
        self,
        distances: np.ndarray,
        width: float,
        ridge: float,
        targets: np.ndarray,
        weights: np.ndarray,
    ) -> None:
        matrix = _kernel(distances, width, _precision(distances, width, ridge / weights.max()))
        self._targets, self._spread = targets, spread_of(matrix)
        matrix.flat[:: len(matrix) + 1] += self._spread * ridge / weights
        factorise = get_lapack_funcs("potrf", [matrix])
        self._lower, failed = factorise(matrix.T, lower=True, overwrite_a=True, clean=False)
        if failed:
            raise ValueError("The rows' weights differ too much for the system to be solved.")
        self._whitened = self._divided(np.column_stack([np.ones(len(targets)), targets]))
        self._products = self._whitened.T @ self._whitened
        self._intercept = self._products[0, 1:] / self._products[0, 0]

    def evidence(self) -> EvidenceTerms:
        log_determinant = 2 * np.log(self._lower.diagonal(), dtype=float).sum()
        return _terms(len(self._lower), self._products, log_determinant, self._spread)

    def coefficients(self) -> np.ndarray:
        residuals = self._whitened[:, 1:] - np.outer(self._whitened[:, 0], self._intercept)
        return self._divided(residuals, transposed=True)

    def solve(self, groups: Sequence[np.ndarray]) -> Solution:
        """`groups` lists the rows of each group that has more than one.

        Without the rows B, their residuals are P_BB⁻¹ times their coefficients.
        """
        coefficients = self.coefficients()
        of_ones = self._divided(self._whitened[:, 0], transposed=True) / self._products[0, 0] ** 0.5
        inverse = get_lapack_funcs("trtri", [self._lower])(self._lower, lower=True)[0]
        for column in range(len(inverse)):
            inverse[:column, column] = 0
        diagonal = np.einsum("ij,ij->j", inverse, inverse) - of_ones**2
        residuals = coefficients / diagonal[:, None]
        for rows in groups:
            columns = inverse[:, rows].astype(float)
            block = columns.T @ columns - np.outer(of_ones[rows], of_ones[rows])
            residuals[rows] = np.linalg.solve(block, coefficients[rows])
        return Solution(coefficients, self._intercept, self._targets - residuals)

    def _divided(self, columns: np.ndarray, transposed: bool = False) -> np.ndarray:
        """L⁻¹ columns, or L⁻ᵀ columns."""
        solve = get_lapack_funcs("trtrs", [self._lower])
        return solve(self._lower, columns, lower=True, trans=transposed)[0].astype(float)


def spread_of(kernel: np.ndarray) -> float:
    """The mean diagonal that centring would leave. Equal rows would leave none."""
    spread = 1 - float(kernel.mean())
    return spread if spread > 1e-4 else 1.0


def _kernel(distances: np.ndarray, width: float, precision: type) -> np.ndarray:
    matrix = np.multiply(distances, -width, dtype=precision)
    # Products of smaller values are denormal numbers, which slow a processor a hundredfold.
    np.maximum(matrix, np.log(np.finfo(precision).eps) - 2, out=matrix)
    return np.exp(matrix, out=matrix)


def _precision(distances: np.ndarray, width: float, least_ridge: float) -> type:
    """Single precision halves the time, and serves where the ridge dwarfs its rounding error."""
    if len(distances) <= _MOST_ROWS_IN_DOUBLE_PRECISION:
        return np.float64
    some_rows = _kernel(distances[:: len(distances) // 16], width, np.float64)
    rounding = np.finfo(np.float32).eps * some_rows.sum(axis=1).max()
    return np.float32 if 4 * rounding < least_ridge * spread_of(some_rows) else np.float64


def _terms(
    rows: int, products: np.ndarray, log_determinant: np.ndarray | float, spread: float
) -> EvidenceTerms:
    """From [1, Y]ᵀ A⁻¹ [1, Y], in the last two axes. The terms are those of A / spread."""
    of_ones, mixed = products[..., 0, 0], products[..., 0, 1:]
    misfit = np.einsum("...ii", products[..., 1:, 1:]) - (mixed**2).sum(axis=-1) / of_ones
    complexity = log_determinant + np.log(of_ones) - (rows - 1) * np.log(spread)
    return EvidenceTerms(rows - 1, spread * misfit, complexity)
