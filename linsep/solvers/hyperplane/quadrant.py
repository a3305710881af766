"""Conjugate gradients in the positive quadrant. The steps are a reconstruction of Vapnik's method.

    maximise  W(a) = c·a − ½ |ψ|²,   ψ = Σ a_i v_i,   over a ≥ 0

This is the dual of: minimise ½ |ψ|² subject to v_i·ψ ≥ c_i. W never falls and never passes the
primal optimum, so W above a ceiling proves that no ψ with ½ |ψ|² under that ceiling exists.
"""

import numpy as np

from linsep.solvers.compiled import compiled
from linsep.solvers.hyperplane.plane import CONVERGED, NO_SOLUTION, OUT_OF_STEPS, add_row


@compiled(inline="always")
def _dot(left: np.ndarray, right: np.ndarray) -> float:
    """A sum in one fixed order, so that every processor rounds it alike.

    Without a solution the last digits steer the path, and with it the rows that 11-2 removes.
    """
    first = second = third = fourth = 0.0
    whole = len(left) // 4
    for block in range(whole):
        j = 4 * block
        first += left[j] * right[j]
        second += left[j + 1] * right[j + 1]
        third += left[j + 2] * right[j + 2]
        fourth += left[j + 3] * right[j + 3]
    for j in range(4 * whole, len(left)):
        first += left[j] * right[j]
    return (first + second) + (third + fourth)


@compiled
def maximise_in_quadrant(
    V: np.ndarray,
    c: np.ndarray,
    a: np.ndarray,
    psi: np.ndarray,
    ceiling: float,
    eps: float,
    max_steps: int,
) -> tuple[int, int]:
    """Improve `a` and `psi` = Vᵀa in place; return the steps and the outcome's code.

    ψ is carried along, never summed afresh: for a thin margin that sum cancels badly.
    """
    g, d, move = np.zeros(len(c)), np.zeros(len(c)), np.zeros(len(psi))
    free = np.empty(len(c), np.int64)
    steps = 0
    while True:
        size, largest = 0, 0.0
        for i in range(len(c)):
            g[i] = d[i] = c[i] - _dot(V[i], psi)
            if a[i] > 0 or g[i] > 0:
                free[size] = i
                size += 1
                largest = max(largest, abs(g[i]))
        if largest <= eps:
            return steps, CONVERGED

        while largest > eps:
            if steps == max_steps:
                return steps, OUT_OF_STEPS
            steps += 1
            move.fill(0.0)
            slope = old_square = 0.0
            wall, blocker = np.inf, -1
            for i in free[:size]:
                add_row(move, d[i], V, i)
                slope += g[i] * d[i]
                old_square += g[i] * g[i]
                if d[i] < 0 and -a[i] / d[i] < wall:
                    wall, blocker = -a[i] / d[i], i
            if slope <= 0:  # rounding has spoilt the direction
                break
            # Where W rises for ever along d, twice the way to the ceiling is far enough.
            curvature, length = _dot(move, move), 2 * ceiling / slope
            if curvature * length > slope:
                length = slope / curvature
            blocked = wall <= length
            length = min(length, wall)

            for j in range(len(psi)):
                psi[j] += length * move[j]
            kept, largest, square, gain = 0, 0.0, 0.0, 0.0
            for i in free[:size]:
                if blocked and i == blocker:
                    a[i] = 0.0
                    continue
                a[i] = max(0.0, a[i] + length * d[i])
                g[i] = c[i] - _dot(V[i], psi)
                gain += c[i] * a[i]
                square += g[i] * g[i]
                largest = max(largest, abs(g[i]))
                free[kept] = i
                kept += 1
            size = kept
            if gain - _dot(psi, psi) / 2 >= ceiling:
                return steps, NO_SOLUTION
            memory = 0.0 if blocked else square / old_square
            for i in free[:size]:
                d[i] = g[i] + memory * d[i]
