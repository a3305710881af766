"""min ½|v|² + gᵀv + ρ|v|_T, where |v|_T² = vᵀTv and T is tridiagonal and positive definite.

The minimum is v = τu with u = −(τI + T)⁻¹g. Either τ = 0, if then |u|_T ≤ ρ, or τ solves
|u|_T = ρ. That is the equation of a trust region: Newton's method steps to below its root, and
then rises steadily. `bands` holds T's diagonal, and the entries to its left.
"""

import numpy as np
from scipy.linalg import lapack

from linsep.solvers.compiled import compiled

_MAX_STEPS = 100


@compiled(error_model="numpy")
def shrink(bands: np.ndarray, g: np.ndarray, rho: float, tau: float) -> tuple[float, np.ndarray]:
    """From a guess of τ, returns τ and the rows u, Tu and (τI + T)⁻¹Tu."""
    prox = np.empty((3, len(g)))
    u, image, solved = prox[0], prox[1], prox[2]
    for count in range(_MAX_STEPS):
        inverse_pivots, ratios = factor(bands, tau)
        _solve(inverse_pivots, ratios, g, u)
        for i in range(len(g)):
            u[i] = -u[i]
            image[i] = -g[i] - tau * u[i]
        _solve(inverse_pivots, ratios, image, solved)
        square, slope = 0.0, 0.0
        for i in range(len(g)):
            square += u[i] * image[i]
            slope += u[i] * solved[i]
        excess = np.sqrt(max(square, 0.0)) / rho - 1
        is_rising = count > 0 or tau == 0
        if not is_rising and not (slope > 0 and square > 0 and rho > 0):
            tau = 0.0
            continue
        if (excess if is_rising else abs(excess)) <= 1e-13 or not slope > 0:
            break
        if count < _MAX_STEPS - 1:
            tau = max(tau + excess * square / slope, 0.0)
    return tau, prox


@compiled(error_model="numpy")
def factor(bands: np.ndarray, tau: float) -> tuple[np.ndarray, np.ndarray]:
    """τI + T = L D Lᵀ: 1/D, and each row's entry of L left of the diagonal."""
    diagonal, beside = bands[0], bands[1]
    inverse_pivots, ratios = np.empty(len(diagonal)), np.empty(len(diagonal))
    inverse = 0.0
    for i in range(len(diagonal)):
        ratios[i] = ratio = beside[i] * inverse
        inverse_pivots[i] = inverse = 1 / (diagonal[i] + tau - ratio * beside[i])
    return inverse_pivots, ratios


@compiled(fastmath={"contract"})
def _solve(
    inverse_pivots: np.ndarray, ratios: np.ndarray, right: np.ndarray, out: np.ndarray
) -> None:
    carried = 0.0
    for i in range(len(right)):
        carried = right[i] - ratios[i] * carried
        out[i] = carried * inverse_pivots[i]
    carried = out[-1]
    for i in range(len(right) - 2, -1, -1):
        out[i] = carried = out[i] - ratios[i + 1] * carried


def definite_bands(diagonal: np.ndarray, off_diagonal: np.ndarray) -> np.ndarray:
    """The bands of a semi-definite T, with its diagonal raised just past its rounding error."""
    lift = 1e-15 * diagonal.max() + 1e-100
    while len(diagonal) > 1 and lapack.dpttrf(diagonal + lift, off_diagonal)[2]:
        lift *= 10
    return np.array([diagonal + 2 * lift, np.append(0.0, off_diagonal)])
