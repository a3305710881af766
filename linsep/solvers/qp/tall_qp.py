"""The box QP with Q = G Gᵀ for a G of many rows and few columns, in time linear in the rows.

It is the dual of min ½|v|² + Σ_j max(lower_j·u_j, upper_j·u_j), with u = p − G v. The method of
multipliers rounds off each kink over a shrinking width, and Newton's method solves the rounded
problem in the few dimensions of v.
"""

import numpy as np
from scipy.optimize import brentq

from linsep.solvers.linalg.cholesky import Cholesky

_GAP_TOLERANCE = 1e-8
_MAX_ROUNDS = 60
_MAX_NEWTON_STEPS = 50


def duality_gap(
    gradient: np.ndarray, alpha: np.ndarray, lower: np.ndarray, upper: np.ndarray
) -> float:
    """The hinge-loss primal's objective at the plane that α gives, less the dual's at α."""
    return float(gradient @ (alpha - np.where(gradient > 0, lower, upper)))


def solve_tall_qp(
    G: np.ndarray, p: np.ndarray, lower: np.ndarray, upper: np.ndarray, start: np.ndarray | None
) -> tuple[np.ndarray, float, float, bool]:
    """Returns α, the objective, the duality gap, and whether that is within tolerance."""
    alpha = np.clip(np.zeros(len(p)) if start is None else start, lower, upper)
    v = np.zeros(G.shape[1])
    stiffness = float(np.mean(upper - lower))
    for _ in range(_MAX_ROUNDS):
        v, alpha = _solve_rounded(G, p, lower, upper, alpha, stiffness, v)
        image = alpha @ G
        objective = image @ image / 2 - p @ alpha
        gap = duality_gap(G @ image - p, alpha, lower, upper)
        if gap <= _GAP_TOLERANCE * abs(objective):
            return alpha, objective, gap, True
        stiffness = min(5 * stiffness, 1e6 * float(np.mean(upper - lower)))
    return alpha, objective, gap, False


def _solve_rounded(
    G: np.ndarray,
    p: np.ndarray,
    lower: np.ndarray,
    upper: np.ndarray,
    anchor: np.ndarray,
    stiffness: float,
    v: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Solve v = Gᵀα for α = clip(anchor + stiffness·(p − G v))."""
    unclipped = anchor + stiffness * (p - G @ v)
    for _ in range(_MAX_NEWTON_STEPS):
        alpha = np.clip(unclipped, lower, upper)
        on_kink = G[alpha == unclipped]
        step = Cholesky(stiffness * (on_kink.T @ on_kink), 1.0).solve(alpha @ G - v)
        change = -stiffness * (G @ step)
        ahead = np.clip(unclipped + change, lower, upper)
        # Rows that stay on one piece add a straight line to the slope along the step.
        bent = (ahead != unclipped + change) & (ahead != alpha) | (
            (alpha != unclipped) & (ahead != alpha)
        )
        if not bent.any():
            return v + step, ahead
        straight = np.where(bent, 0.0, change)
        length = _line_minimum(
            stiffness * (v @ step) + straight @ alpha,
            stiffness * (step @ step) + straight @ (ahead - alpha),
            *(values[bent] for values in (unclipped, change, lower, upper)),
        )
        v, unclipped = v + length * step, unclipped + length * change
    return v, np.clip(unclipped, lower, upper)


def _line_minimum(
    offset: float,
    rate: float,
    unclipped: np.ndarray,
    change: np.ndarray,
    lower: np.ndarray,
    upper: np.ndarray,
) -> float:
    def slope(length: float) -> float:
        return offset + rate * length + change @ np.clip(unclipped + length * change, lower, upper)

    if slope(1.0) <= 0 or slope(0.0) >= 0:
        return 1.0
    return brentq(slope, 0.0, 1.0, rtol=1e-3)
