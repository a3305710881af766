"""min ½|v|² + gᵀv + ρ|v|_T, where |v|_T² = vᵀTv and T is tridiagonal and positive definite.

The minimum is v = τu with u = −(τI + T)⁻¹g. Either τ = 0, if then |u|_T ≤ ρ, or τ solves
|u|_T = ρ: the equation of a trust region, on which Newton's method rises steadily from τ = 0.
"""

import numpy as np
from scipy.linalg import lapack

from linsep.compiled import compiled

_MAX_STEPS = 100


@compiled(error_model="numpy")
def shrink(
    diagonal: np.ndarray, off_diagonal: np.ndarray, g: np.ndarray, rho: float
) -> tuple[float, np.ndarray, np.ndarray, np.ndarray]:
    """Returns τ, u, Tu and (τI + T)⁻¹Tu."""
    n = len(g)
    u, image, solved = np.empty(n), np.empty(n), np.empty(n)
    tau = 0.0
    for count in range(_MAX_STEPS):
        inverse_pivots, ratios = _factor(diagonal, off_diagonal, tau)
        _solve(inverse_pivots, ratios, g, u)
        for i in range(n):
            u[i] = -u[i]
            image[i] = -g[i] - tau * u[i]
        _solve(inverse_pivots, ratios, image, solved)
        square, slope = 0.0, 0.0
        for i in range(n):
            square += u[i] * image[i]
            slope += u[i] * solved[i]
        excess = np.sqrt(max(square, 0.0)) / rho - 1
        if excess <= 1e-13 or slope <= 0 or count == _MAX_STEPS - 1:
            break
        tau += excess * square / slope
    return tau, u, image, solved


@compiled(fastmath=True, error_model="numpy")
def whiten(
    diagonal: np.ndarray,
    off_diagonal: np.ndarray,
    tau: float,
    columns: np.ndarray,
    shift: np.ndarray,
    out: np.ndarray,
) -> None:
    """Fill `out` so that outᵀout = Jᵀ(I + T/τ)⁻¹J, where J is `columns` with `shift` added."""
    inverse_pivots, ratios = _factor(diagonal, off_diagonal, tau)
    carried = np.zeros(columns.shape[1])
    for i in range(len(diagonal)):
        scale = np.sqrt(tau * inverse_pivots[i])
        for j in range(len(carried)):
            carried[j] = columns[i, j] + shift[i] - ratios[i] * carried[j]
            out[i, j] = scale * carried[j]


@compiled(error_model="numpy")
def _factor(
    diagonal: np.ndarray, off_diagonal: np.ndarray, tau: float
) -> tuple[np.ndarray, np.ndarray]:
    """τI + T = L D Lᵀ: 1/D, and each row's entry of L left of the diagonal."""
    inverse_pivots, ratios = np.empty(len(diagonal)), np.zeros(len(diagonal))
    inverse_pivots[0] = 1 / (diagonal[0] + tau)
    for i in range(1, len(diagonal)):
        ratios[i] = off_diagonal[i - 1] * inverse_pivots[i - 1]
        inverse_pivots[i] = 1 / (diagonal[i] + tau - ratios[i] * off_diagonal[i - 1])
    return inverse_pivots, ratios


@compiled
def _solve(
    inverse_pivots: np.ndarray, ratios: np.ndarray, right: np.ndarray, out: np.ndarray
) -> None:
    carried = 0.0
    for i in range(len(right)):
        carried = right[i] - ratios[i] * carried
        out[i] = carried * inverse_pivots[i]
    for i in range(len(right) - 2, -1, -1):
        out[i] -= ratios[i + 1] * out[i + 1]


def made_definite(diagonal: np.ndarray, off_diagonal: np.ndarray) -> np.ndarray:
    """The diagonal of a semi-definite T, raised just past its rounding error."""
    lift = 1e-15 * diagonal.max() + 1e-100
    while len(diagonal) > 1 and lapack.dpttrf(diagonal + lift, off_diagonal)[2]:
        lift *= 10
    return diagonal + 2 * lift
