"""Vapnik's algorithm 11-1, modification 2: the widest gap. Formulas reconstructed.

    minimise |ψ|²   subject to   (x − x̄)·ψ ≥ 1 for every positive x and negative x̄

The gap is 1 / |ψ|. Only a working set of pairs is ever formed. The search ends when the worst
pair of the whole sample holds within `tol`. Comparing its rows with those of the working pairs,
each class on its own, would stop too early: rows of different pairs do not constrain each other.
"""

import numpy as np

from linsep.solvers.hyperplane.plane import OUTCOMES, Outcome, in_original_units, midway_plane
from linsep.solvers.hyperplane.portrait import Portrait, step_allowance
from linsep.solvers.hyperplane.quadrant import maximise_in_quadrant
from linsep.solvers.hyperplane.shortest_vector import Constraint, ShortestVector, shortest_vector


def optimal_hyperplane(
    X: np.ndarray,
    signs: np.ndarray,
    *,
    tol: float,
    floor: float,
    max_steps: int,
    pairs_per_round: int = 1,
) -> Portrait:
    """A margin of at least (1 − tol) times the widest. One under `floor` counts as no solution."""
    centre = X.mean(axis=0)
    X = X - centre
    positive, negative = np.flatnonzero(signs > 0), np.flatnonzero(signs < 0)
    count = min(pairs_per_round, len(positive), len(negative))
    ceiling = 1 / (8 * floor**2)

    pairs, a = np.empty((0, 2), int), np.empty(0)
    psi, steps, outcome = np.zeros(X.shape[1]), 0, Outcome.CONVERGED
    while outcome == Outcome.CONVERGED:
        scores = X @ psi
        worst = np.column_stack(
            [_lowest(scores, positive, count), _lowest(-scores, negative, count)]
        )
        shortfalls = 1 - (scores[worst[:, 0]] - scores[worst[:, 1]])
        if shortfalls[0] <= tol:
            break
        new = worst[shortfalls > tol]
        pairs, a = np.vstack([pairs[a > 0], new]), np.append(a[a > 0], np.zeros(len(new)))
        V = X[pairs[:, 0]] - X[pairs[:, 1]]
        allowance = min(step_allowance(V), max_steps - steps)
        made, code = maximise_in_quadrant(V, np.ones(len(V)), a, psi, ceiling, tol / 100, allowance)
        # Every round counts as a step, or one that rounding stalls could recur for ever.
        steps += max(made, 1)
        outcome = OUTCOMES[code] if steps <= max_steps else Outcome.OUT_OF_STEPS
    contributions = _credit_rows(pairs, a * (1 - V @ psi / 2), len(X))

    if outcome == Outcome.OUT_OF_STEPS and steps < max_steps:
        exact = exact_widest_gap(X, signs, tol=tol, max_steps=max_steps - steps)
        psi, steps, outcome = exact.psi, steps + exact.steps, exact.outcome
    plane = midway_plane(X, signs, psi, min(steps, max_steps), outcome)
    return Portrait(in_original_units(plane, centre, 1.0), contributions)


def exact_widest_gap(
    X: np.ndarray, signs: np.ndarray, *, tol: float, max_steps: int
) -> ShortestVector:
    """The same problem for centred X by the active-set method, naming pairs of rows."""
    positive, negative = np.flatnonzero(signs > 0), np.flatnonzero(signs < 0)

    def worst_pair(psi: np.ndarray) -> Constraint:
        scores = X @ psi
        i, j = positive[scores[positive].argmin()], negative[scores[negative].argmax()]
        return (i, j), X[i] - X[j], 1.0

    return shortest_vector(worst_pair, X, tol=tol, max_steps=max_steps)


def row_weights(solution: ShortestVector, n_rows: int) -> np.ndarray:
    """The pairs' multipliers as weights on the rows, which sum to 1 in each class."""
    return _credit_rows(np.array(solution.active), solution.a / solution.a.sum(), n_rows)


def _credit_rows(pairs: np.ndarray, amounts: np.ndarray, n_rows: int) -> np.ndarray:
    return np.bincount(pairs.ravel(), np.repeat(amounts, 2), n_rows)


def _lowest(scores: np.ndarray, rows: np.ndarray, count: int) -> np.ndarray:
    """The `count` of these rows with the lowest scores, lowest first."""
    lowest = rows[np.argpartition(scores[rows], count - 1)[:count]]
    return lowest[np.argsort(scores[lowest], kind="stable")]
