"""Cheap first steps on min ½αᵀQα − pᵀα within bounds. Both update α and the gradient in place."""

import numpy as np
from numba import njit

_LEAST_CURVATURE = 1e-14


@njit(cache=True, fastmath=True, error_model="numpy")
def coordinate_steps(
    Q: np.ndarray,
    gradient: np.ndarray,
    alpha: np.ndarray,
    lower: np.ndarray,
    upper: np.ndarray,
    tolerance: float,
    most_steps: int,
) -> None:
    """Greedy coordinate descent: each step moves the variable that gains most."""
    n = len(alpha)
    curvature, inverse, gains = np.empty(n), np.empty(n), np.empty(n)
    for i in range(n):
        curvature[i] = max(Q[i, i], _LEAST_CURVATURE)
        inverse[i] = 1 / curvature[i]
    for _ in range(most_steps):
        for i in range(n):
            step = min(max(-gradient[i] * inverse[i], lower[i] - alpha[i]), upper[i] - alpha[i])
            gains[i] = -step * (gradient[i] + 0.5 * curvature[i] * step)
        best = _largest(gains)
        if gains[best] <= 0 or abs(gradient[best]) <= tolerance:
            return
        moved = min(max(alpha[best] - gradient[best] * inverse[best], lower[best]), upper[best])
        step = moved - alpha[best]
        alpha[best] = moved
        for i in range(n):
            gradient[i] += step * Q[best, i]


@njit(cache=True, fastmath=True, error_model="numpy")
def pair_steps(
    Q: np.ndarray,
    gradient: np.ndarray,
    alpha: np.ndarray,
    lower: np.ndarray,
    upper: np.ndarray,
    tolerance: float,
    most_steps: int,
) -> None:
    """Sequential minimal optimisation: one variable rises as another falls, which keeps Σα."""
    n = len(alpha)
    diagonal, gains = np.empty(n), np.empty(n)
    for i in range(n):
        diagonal[i] = Q[i, i]
    for _ in range(most_steps):
        ceiling = 0.0
        for i in range(n):
            ceiling += abs(gradient[i])
        for i in range(n):
            gains[i] = (ceiling - gradient[i]) * (alpha[i] < upper[i])
        rising = _largest(gains)
        least, own = gradient[rising], diagonal[rising]
        for i in range(n):
            slope = max(gradient[i] - least, 0.0) * (alpha[i] > lower[i])
            gains[i] = slope * slope / max(own + diagonal[i] - 2 * Q[rising, i], _LEAST_CURVATURE)
        falling = _largest(gains)
        slope = gradient[falling] - least
        if gains[falling] <= 0 or slope <= tolerance:
            return
        curvature = max(own + diagonal[falling] - 2 * Q[rising, falling], _LEAST_CURVATURE)
        headroom, legroom = upper[rising] - alpha[rising], alpha[falling] - lower[falling]
        step = min(slope / curvature, headroom, legroom)
        alpha[rising] = upper[rising] if step == headroom else alpha[rising] + step
        alpha[falling] = lower[falling] if step == legroom else alpha[falling] - step
        for i in range(n):
            gradient[i] += step * (Q[rising, i] - Q[falling, i])


@njit(cache=True)
def _largest(gains: np.ndarray) -> int:
    """Where the largest gain is, if any is positive.

    Positive floats sort as their bits do, and an integer maximum is vectorised where argmax is not.
    """
    bits = gains.view(np.int64)
    top = bits[0]
    for i in range(len(bits)):
        top = max(top, bits[i])
    place = 0
    for i in range(len(bits)):
        place = max(place, i * (bits[i] == top))
    return place
