"""Kernel ridge regression on all rows, with a free intercept:

    minimise  Σ w_i ‖y_i − b − f(x_i)‖² + λ‖f‖²

The kernel is exp(−width·distance), centred and divided by its mean diagonal. With A = K + λW⁻¹,
and P = A⁻¹ − A⁻¹11ᵀA⁻¹ / 1ᵀA⁻¹1, the coefficients are PY. Read as a Gaussian process with a flat
prior on b, the same problem has an evidence: the density of Y at the best overall scale.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg import get_lapack_funcs, lapack, solve_triangular

from linsep.solvers.linalg.tridiagonal import Tridiagonal

_MOST_ROWS_IN_DOUBLE_PRECISION = 320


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
    matrix, roots = _centred_kernel(distances, width, np.float64)[0], np.sqrt(weights)[:, None]
    matrix *= roots
    matrix *= roots.T
    form = Tridiagonal(matrix.T)
    right = form.reduce(np.hstack([roots, roots * targets]))
    # The systems of all ridges, one after another, make one tridiagonal system.
    pivots, _, solved, _ = lapack.dptsv(
        np.add.outer(ridges, form.diagonal).ravel(),
        np.tile(np.append(form.off_diagonal, 0.0), len(ridges))[:-1],
        np.tile(right, (len(ridges), 1)),
    )
    products = right.T @ solved.reshape(len(ridges), *right.shape)
    log_determinants = np.log(pivots).reshape(len(ridges), -1).sum(axis=1)
    return _terms(len(right), products, log_determinants)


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
        precision = _precision(distances, width, ridge / weights.max())
        matrix, self._means, self._spread = _centred_kernel(distances, width, precision)
        matrix.flat[:: len(matrix) + 1] += ridge / weights
        factorise = get_lapack_funcs("potrf", [matrix])
        self._lower, failed = factorise(matrix.T, lower=True, overwrite_a=True)
        if failed:
            raise ValueError("The rows' weights differ too much for the system to be solved.")
        self._targets = targets
        right: np.ndarray = np.column_stack([np.ones(len(targets)), targets]).astype(precision)
        self._whitened = solve_triangular(self._lower, right, lower=True, check_finite=False)
        self._products = self._whitened.T.astype(float) @ self._whitened

    def evidence(self) -> EvidenceTerms:
        log_determinant = 2 * np.log(self._lower.diagonal(), dtype=float).sum()
        return _terms(len(self._lower), self._products, log_determinant)

    def solve(self, groups: Sequence[np.ndarray]) -> Solution:
        """`groups` lists the rows of each group that has more than one.

        Without the rows B, their residuals are P_BB⁻¹ times their coefficients.
        """
        inverse = get_lapack_funcs("trtri", [self._lower])(self._lower, lower=True)[0]
        solved = (inverse.T @ self._whitened).astype(float)
        of_ones, total = solved[:, 0], self._products[0, 0]
        intercept = self._products[0, 1:] / total
        coefficients = solved[:, 1:] - np.outer(of_ones, intercept)
        coefficients -= coefficients.mean(axis=0)  # They sum to zero, but for rounding.
        diagonal = np.einsum("ij,ij->j", inverse, inverse) - of_ones**2 / total
        residuals = coefficients / diagonal[:, None]
        for rows in groups:
            columns = inverse[:, rows].astype(float)
            block = columns.T @ columns - np.outer(of_ones[rows], of_ones[rows]) / total
            residuals[rows] = np.linalg.solve(block, coefficients[rows])
        coefficients /= self._spread
        return Solution(
            coefficients, intercept - self._means @ coefficients, self._targets - residuals
        )


def spread_of(kernel_mean: float) -> float:
    """The mean diagonal of a centred kernel whose diagonal was 1. Equal rows leave none."""
    return 1 - kernel_mean if kernel_mean < 1 - 1e-6 else 1.0


def _centred_kernel(
    distances: np.ndarray, width: float, precision: type
) -> tuple[np.ndarray, np.ndarray, float]:
    """The matrix, and the column means and the spread that were taken out of it."""
    matrix = np.multiply(distances, -width, dtype=precision)
    np.exp(matrix, out=matrix)
    means = matrix.mean(axis=1)
    mean = float(means.mean(dtype=float))
    matrix -= means
    matrix -= (means - mean)[:, None]
    matrix *= 1 / spread_of(mean)
    return matrix, means, spread_of(mean)


def _precision(distances: np.ndarray, width: float, least_ridge: float) -> type:
    """Single precision halves the time, and serves where the ridge dwarfs its rounding error."""
    if len(distances) <= _MOST_ROWS_IN_DOUBLE_PRECISION:
        return np.float64
    spread = spread_of(np.exp(-width * distances[:: len(distances) // 16]).mean())
    rounding = len(distances) * np.finfo(np.float32).eps / spread
    return np.float32 if 4 * rounding < least_ridge else np.float64


def _terms(rows: int, products: np.ndarray, log_determinant: np.ndarray | float) -> EvidenceTerms:
    """From [1, Y]ᵀ A⁻¹ [1, Y], in the last two axes."""
    of_ones, mixed = products[..., 0, 0], products[..., 0, 1:]
    misfit = np.einsum("...ii", products[..., 1:, 1:]) - (mixed**2).sum(axis=-1) / of_ones
    return EvidenceTerms(rows - 1, misfit, log_determinant + np.log(of_ones))
