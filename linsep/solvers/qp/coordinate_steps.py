"""Cheap first steps on min ½αᵀQα − pᵀα within bounds.

Both kinds update α and the gradient in place, and return False once no step gains anything.
"""

import numpy as np

from linsep.solvers.compiled import compiled

_compiled = compiled(fastmath=True, error_model="numpy")
_LEAST_CURVATURE = 1e-14
_PLACE = 2**20 - 1
_NOWHERE = -(2**63)


@_compiled
def coordinate_steps(
    Q: np.ndarray,
    diagonal: np.ndarray,
    gradient: np.ndarray,
    alpha: np.ndarray,
    lower: np.ndarray,
    upper: np.ndarray,
    tolerance: float,
    steps: int,
) -> bool:
    """Greedy coordinate descent: each step moves the variable that gains most."""
    n = len(alpha)
    inverse = np.empty(n)
    for i in range(n):
        inverse[i] = 1 / max(diagonal[i], _LEAST_CURVATURE)
    for _ in range(steps):
        top = _NOWHERE
        for i in range(n):
            step = min(max(-gradient[i] * inverse[i], lower[i] - alpha[i]), upper[i] - alpha[i])
            top = max(top, _ranked(-step * (gradient[i] + 0.5 * diagonal[i] * step), i))
        best = top & _PLACE
        if top <= _PLACE or abs(gradient[best]) <= tolerance:
            return False
        moved = min(max(alpha[best] - gradient[best] * inverse[best], lower[best]), upper[best])
        step, alpha[best], row = moved - alpha[best], moved, Q[best]
        for i in range(n):
            gradient[i] += step * row[i]
    return True


@_compiled
def pair_steps(
    Q: np.ndarray,
    diagonal: np.ndarray,
    gradient: np.ndarray,
    alpha: np.ndarray,
    lower: np.ndarray,
    upper: np.ndarray,
    tolerance: float,
    steps: int,
) -> bool:
    """Sequential minimal optimisation: one variable rises as another falls, which keeps Σα."""
    n, least = len(alpha), 0.0
    for _ in range(steps):
        top = _NOWHERE
        for i in range(n):
            rank = _ranked(least - gradient[i], i)
            top = max(top, rank if alpha[i] < upper[i] else _NOWHERE)
        if top == _NOWHERE:
            return False
        rising = top & _PLACE
        least, own, row, top = gradient[rising], diagonal[rising], Q[rising], 0
        for i in range(n):
            slope = max(gradient[i] - least, 0.0) if alpha[i] > lower[i] else 0.0
            gain = slope * slope / max(own + diagonal[i] - 2 * row[i], _LEAST_CURVATURE)
            top = max(top, _with_place(np.float64(gain).view(np.int64), i))
        falling = top & _PLACE
        slope = gradient[falling] - least
        if top <= _PLACE or slope <= tolerance:
            return False
        curvature = max(own + diagonal[falling] - 2 * row[falling], _LEAST_CURVATURE)
        headroom, legroom = upper[rising] - alpha[rising], alpha[falling] - lower[falling]
        step = min(slope / curvature, headroom, legroom)
        alpha[rising] = upper[rising] if step == headroom else alpha[rising] + step
        alpha[falling] = lower[falling] if step == legroom else alpha[falling] - step
        other = Q[falling]
        for i in range(n):
            gradient[i] += step * (row[i] - other[i])
    return True


@compiled
def _ranked(value: float, place: int) -> int:
    """An integer that sorts as the value does. Their maximum is vectorised, where argmax is not."""
    bits = np.float64(value).view(np.int64)
    return _with_place(bits if bits >= 0 else bits ^ (2**63 - 1), place)


@compiled
def _with_place(bits: int, place: int) -> int:
    return bits & ~_PLACE | place
