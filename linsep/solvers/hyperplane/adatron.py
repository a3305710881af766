"""AdaTron: coordinate ascent on the dual of the widest margin, with Q = y yᵀ ∘ K.

    maximise  Σa − ½ aᵀQa   over a ≥ 0          a_i ← max(0, a_i + η g_i / Q_ii),  g = 1 − Qa

A true bias adds the constraint Σ a y = 0. Appending a constant feature instead would penalise b
and narrow the margin, so b is found by proximal iteration: solve with the kernel K + λ and the
targets 1 − y b, add λ Σ a y to b, and repeat until b stops changing.
"""

import numpy as np

from linsep.solvers.compiled import compiled
from linsep.solvers.hyperplane.plane import (
    CONVERGED,
    NO_SOLUTION,
    OUT_OF_STEPS,
    OUTCOMES,
    Outcome,
    Plane,
    add_row,
    row_dot,
    squared_length,
)


def adatron(
    rows: np.ndarray,
    signs: np.ndarray,
    *,
    is_gram: bool,
    fit_intercept: bool,
    tol: float,
    floor: float,
    max_sweeps: int,
    rate: float = 1.0,
) -> Plane:
    """`rows` is the kernel matrix, or for the linear kernel the data, best centred for a bias.

    The weights returned are a y, one a row: the score is Σ a_i y_i K(x_i, x) + bias.
    There is no solution once the margin is known to be under `floor`.
    """
    rows = np.require(rows, np.float64, "C")
    diagonal = rows.diagonal().copy() if is_gram else np.einsum("ij,ij->i", rows, rows)
    proximity = float(diagonal.mean()) if fit_intercept else 0.0
    if (diagonal + proximity).min() <= 0:
        return Plane(np.zeros(len(rows)), 0.0, 0, Outcome.NO_SOLUTION)
    if fit_intercept:
        # The loop bounds the margin under K + λ, which is at most this much narrower.
        floor /= np.sqrt(1 + diagonal.max() / proximity)
    a, bias, sweeps, code = _sweep(
        rows, is_gram, signs, diagonal + proximity, proximity, rate, tol, floor, max_sweeps
    )
    return Plane(a * signs, bias, sweeps, OUTCOMES[code])


@compiled
def _sweep(
    rows: np.ndarray,
    is_gram: bool,
    signs: np.ndarray,
    curvature: np.ndarray,
    proximity: float,
    rate: float,
    tol: float,
    floor: float,
    max_sweeps: int,
) -> tuple[np.ndarray, float, int, int]:
    a = np.zeros(len(rows))
    state = np.zeros(rows.shape[1])  # Σ a y row: the weights, or with a kernel each row's score
    bias = shift = 0.0  # shift is λ Σ a y
    moving = True
    for sweep in range(1, max_sweeps + 1):
        worst = mass = 0.0
        for i in range(len(rows)):
            score = state[i] if is_gram else row_dot(rows, i, state)
            gradient = 1 - signs[i] * (score + shift + bias)
            if a[i] > 0 or gradient > 0:
                worst = max(worst, abs(gradient))
                if moving:
                    change = max(-a[i], rate * gradient / curvature[i])
                    a[i] += change
                    add_row(state, change * signs[i], rows, i)
                    shift += proximity * change * signs[i]
                mass += a[i]
        # A sweep with updates leaves its gradients stale, so one without updates confirms them.
        if worst <= tol and not moving:
            bias += shift
            if abs(shift) <= tol:
                return a, bias, sweep, CONVERGED
        moving = worst > tol or not moving

        square = shift * shift / proximity if proximity > 0 else 0.0
        if is_gram:
            for i in range(len(rows)):
                square += a[i] * signs[i] * state[i]
        else:
            square += squared_length(state)
        if mass > 0 and square <= (floor * mass) ** 2:
            return a, bias + shift, sweep, NO_SOLUTION
    return a, bias + shift, max_sweeps, OUT_OF_STEPS
