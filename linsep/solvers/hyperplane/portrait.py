"""Vapnik's algorithm 11-1, modification 1: the generalized portrait. Formulas reconstructed.

    minimise |ψ|²   subject to   x·ψ ≥ 1 in the positive class,   x·ψ ≤ k in the other

Rows are admitted a group at a time. The dual is solved on a working set only: the rows that
carry ψ, and those admitted that break their constraint by more than δ.
"""

from typing import NamedTuple

import numpy as np

from linsep.solvers.hyperplane.plane import OUTCOMES, Outcome, Plane, plane_of, signed_patterns
from linsep.solvers.hyperplane.quadrant import maximise_in_quadrant
from linsep.solvers.hyperplane.shortest_vector import Constraint, shortest_vector


class Portrait(NamedTuple):
    """`contributions` is each row's part of the dual W when conjugate gradients stopped."""

    plane: Plane
    contributions: np.ndarray


def step_allowance(vectors: np.ndarray) -> int:
    """Conjugate gradients that need more steps than this for one working set have stalled."""
    return 1000 + 20 * len(vectors) + 200 * min(vectors.shape)


def generalized_portrait(
    X: np.ndarray,
    signs: np.ndarray,
    *,
    k: float,
    fit_intercept: bool,
    group_size: int | None,
    tol: float,
    floor: float,
    max_steps: int,
) -> Portrait:
    """δ is `tol` times the half-gap (1 − k) / 2. A margin under `floor` counts as no solution."""
    V = signed_patterns(X, signs, fit_intercept)
    c = np.where(signs > 0, 1.0, -k)
    delta = tol * (1 - k) / 2
    longest = (1 - k) / (2 * floor)
    if fit_intercept:  # ψ then holds the bias too, which grows with the distance from the origin
        longest = longest * np.linalg.norm(V, axis=1).max() + abs(1 + k) / 2

    order = _classes_mixed(signs)
    group_size = group_size or len(X)
    admitted, working = group_size, order[:group_size]
    a, psi, steps = np.zeros(len(X)), np.zeros(V.shape[1]), 0
    while True:
        vectors, weights = V[working], a[working]
        allowance = min(step_allowance(vectors), max_steps - steps)
        made, code = maximise_in_quadrant(
            vectors, c[working], weights, psi, longest**2 / 2, delta / 100, allowance
        )
        a[working], outcome = weights, OUTCOMES[code]
        steps += made
        if outcome != Outcome.CONVERGED:
            break
        violators = np.flatnonzero((c - V @ psi)[order] > delta)
        if not violators.size:
            break
        # Groups without a violator change nothing, so they are admitted together.
        admitted = max(admitted + group_size, (violators[0] // group_size + 1) * group_size)
        working = np.union1d(np.flatnonzero(a), order[violators[violators < admitted]])
    contributions = a * (c - V @ psi / 2)

    if outcome == Outcome.OUT_OF_STEPS and steps < max_steps:

        def most_violated(psi: np.ndarray) -> Constraint:
            row = np.argmax(c - V @ psi)
            return row, V[row], c[row]

        psi, _, _, made, outcome = shortest_vector(
            most_violated, V, tol=delta, max_steps=max_steps - steps
        )
        steps += made
    plane = plane_of(psi, fit_intercept, steps, outcome)
    return Portrait(plane._replace(bias=plane.bias - (1 + k) / 2), contributions)


def _classes_mixed(signs: np.ndarray) -> np.ndarray:
    """Row order, but with the first row of each class in front, for the first group."""
    order = np.arange(len(signs))
    firsts = np.unique(signs, return_index=True)[1]
    return np.concatenate([np.sort(firsts), np.delete(order, firsts)])
