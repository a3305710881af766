"""The shortest ψ with v·ψ ≥ c for every constraint, by Goldfarb and Idnani's dual active set.

It takes the most violated constraint, moves ψ until that holds, and lets go of any constraint
whose multiplier reaches zero on the way. Working on an orthogonal factorisation makes it exact up
to rounding where columns differ in scale by many powers of ten, and gradient methods stall.
"""

from collections.abc import Callable, Hashable
from typing import NamedTuple

import numpy as np
from scipy.linalg import qr_delete, qr_insert, solve_triangular

from linsep.solvers.hyperplane.plane import Outcome

# A constraint's name, its v and its c.
Constraint = tuple[Hashable, np.ndarray, float]
# A part of v this small, measured column by column, is rounding.
NEGLIGIBLE = 1e-12


class ShortestVector(NamedTuple):
    """ψ = Σ a v over the `active` constraints; or, with no solution, Σ a v = 0 and Σ a c > 0."""

    psi: np.ndarray
    active: list[Hashable]
    a: np.ndarray
    steps: int
    outcome: Outcome


def shortest_vector(
    most_violated: Callable[[np.ndarray], Constraint],
    span: np.ndarray,
    *,
    tol: float,
    max_steps: int,
) -> ShortestVector:
    """Each v is a row of `span`, or the difference of two."""
    column_sizes = np.abs(span).max(axis=0)
    if span.shape[1] <= len(span):
        return _active_set(most_violated, column_sizes, tol, max_steps)

    # The factorisation is square, so wide data is solved in the space that its rows span.
    basis = np.linalg.qr(span.T).Q

    def in_basis(psi: np.ndarray) -> Constraint:
        name, v, c = most_violated(basis @ psi)
        return name, v @ basis, c

    found = _active_set(in_basis, column_sizes @ np.abs(basis), tol, max_steps)
    return found._replace(psi=basis @ found.psi)


def _active_set(
    most_violated: Callable[[np.ndarray], Constraint],
    column_sizes: np.ndarray,
    tol: float,
    max_steps: int,
) -> ShortestVector:
    n = len(column_sizes)
    # Rotations keep small columns' digits only if the large ones come first.
    order = np.argsort(-column_sizes, kind="stable")
    Q, R = np.eye(n)[:, order], np.zeros((n, 0))
    psi, a = np.zeros(n), np.zeros(0)
    active: list[Hashable] = []
    pending = False
    for step in range(max_steps):
        if not pending:
            name, v, c = most_violated(psi)
            if c - v @ psi <= tol:
                return ShortestVector(psi, active, a, step, Outcome.CONVERGED)
            a = np.append(a, 0.0)
        k = len(active)
        parts = v @ Q
        within = solve_triangular(R[:k], parts[:k], check_finite=False)
        across = np.where(
            np.abs(parts[k:]) > NEGLIGIBLE * (column_sizes @ np.abs(Q[:, k:])), parts[k:], 0.0
        )
        full = (c - v @ psi) / (across @ across) if across.any() else np.inf
        room = np.divide(a[:k], within, out=np.full(k, np.inf), where=within > 0)
        length = min(full, room.min(initial=np.inf))
        change = np.append(-within, 1.0)
        if length == np.inf:
            return ShortestVector(psi, [*active, name], change, step + 1, Outcome.NO_SOLUTION)
        psi = psi + length * (Q[:, k:] @ across)
        a = np.maximum(a + length * change, 0.0)
        pending = length < full
        if pending:
            leaving = int(room.argmin())
            Q, R = qr_delete(Q, R, leaving, which="col", overwrite_qr=True, check_finite=False)
            a = np.delete(a, leaving)
            del active[leaving]
        else:
            Q, R = qr_insert(Q, R, v.copy(), k, which="col", check_finite=False)
            active.append(name)
    return ShortestVector(psi, active, a[: len(active)], max_steps, Outcome.OUT_OF_STEPS)
