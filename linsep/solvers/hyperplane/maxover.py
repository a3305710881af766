"""Wendemuth's three algorithms, for signed patterns σ = y x in N dimensions.

A pattern's stability is Δ = J·σ / |J|. Each step picks one, and adds r / N to J:

    r = σ                                     if J·σ ≥ 0
    r = σ + J (N − J·σ) / (|J|² − J·σ)        otherwise

Algorithm 1 picks the least stable pattern, 2 a random one with Δ ≤ κ, and 3 the most stable of
those. J is always Σ a σ with a ≥ 0, so no margin exceeds |J| / Σa. That bound is our addition:
it tells when algorithm 1 is near enough, and when there is no solution.
"""

import numpy as np

from linsep.solvers.compiled import compiled
from linsep.solvers.hyperplane.plane import (
    CONVERGED,
    NO_SOLUTION,
    OUT_OF_STEPS,
    OUTCOMES,
    Outcome,
    add_row,
    lowest_row,
    row_dot,
    squared_length,
)


def maxover(
    Z: np.ndarray,
    algorithm: int,
    *,
    max_steps: int,
    rng: np.random.Generator,
    kappa: float = 0.0,
    tol: float = 0.01,
    floor: float = 0.0,
    start: np.ndarray | None = None,
) -> tuple[np.ndarray, int, Outcome]:
    """J, steps and outcome. A run that proves every margin to be under `floor` still goes on."""
    N = Z.shape[1]
    lengths = np.linalg.norm(Z, axis=1)
    if not lengths.any():
        return np.zeros(N), 0, Outcome.NO_SOLUTION
    # Scaling each pattern would move algorithm 1's optimum, but changes no count of errors.
    # No J can correct a pattern of length 0, so those are left out.
    divisors = lengths.max() if algorithm == 1 else lengths[lengths > 0, None]
    patterns = Z[lengths > 0] * (np.sqrt(N) / divisors)

    J, mass = (patterns.sum(axis=0), float(len(patterns))) if start is None else (start, np.nan)
    if np.linalg.norm(J) <= 1e-12 * N:  # the patterns cancel, as XOR's do
        J, mass = rng.standard_normal(N), np.inf
    factor = N / np.linalg.norm(J)
    J = J * factor
    scaled_floor = floor * np.sqrt(N) / lengths.max()
    steps, code = _learn(
        patterns, J, mass * factor, algorithm, kappa, tol, scaled_floor, max_steps, rng
    )
    return J, steps, OUTCOMES[code] if lengths.all() else Outcome.NO_SOLUTION


@compiled
def _learn(
    patterns: np.ndarray,
    J: np.ndarray,
    mass: float,
    algorithm: int,
    kappa: float,
    tol: float,
    floor: float,
    max_steps: int,
    rng: np.random.Generator,
) -> tuple[int, int]:
    """`mass` is Σa, or NaN where J did not start as a sum of patterns and so bounds nothing."""
    N = len(J)
    unstable = np.empty(len(patterns), np.int64)
    for step in range(max_steps):
        square = squared_length(J)
        if algorithm == 1:
            chosen, product = lowest_row(patterns, J)
            if product > 0 and product * mass >= (1 - tol) * square:
                return step, CONVERGED
        else:
            threshold = kappa * np.sqrt(square)
            chosen, product, count = 0, -np.inf, 0
            for i in range(len(patterns)):
                overlap = row_dot(patterns, i, J)
                below = overlap <= threshold
                unstable[count] = i
                count += below
                if below & (overlap > product):
                    chosen, product = i, overlap
            if count == 0:
                return step, CONVERGED
            if algorithm == 2:
                chosen = unstable[int(rng.random() * count)]
                product = row_dot(patterns, chosen, J)
        if product < 0:
            growth = 1 + (N - product) / (square - product) / N
            for j in range(N):
                J[j] *= growth
            mass *= growth
        add_row(J, 1 / N, patterns, chosen)
        mass += 1 / N
    return max_steps, NO_SOLUTION if np.sqrt(squared_length(J)) < floor * mass else OUT_OF_STEPS
