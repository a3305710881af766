"""MinOver: add the pattern z with the least overlap w·z to w, again and again.

After M steps w / M is a mean of patterns, so   min w·z / |w|  ≤  γ*  ≤  |w| / M.
With a bias the patterns are differences between the classes, and the same holds for the gap.
"""

import numpy as np

from linsep.solvers.compiled import compiled
from linsep.solvers.hyperplane.plane import (
    CONVERGED,
    NO_SOLUTION,
    OUT_OF_STEPS,
    OUTCOMES,
    Plane,
    add_row,
    in_original_units,
    lowest_row,
    midway_plane,
    signed_patterns,
    squared_length,
)


def minover(
    X: np.ndarray,
    signs: np.ndarray,
    *,
    fit_intercept: bool,
    tol: float,
    floor: float,
    max_steps: int,
    c: float = np.inf,
) -> Plane:
    """Stop when the margin is within `tol` of the widest, or every overlap has reached `c`.

    There is no solution once the margin is known to be under `floor`.
    """
    if not fit_intercept:
        Z = signed_patterns(X, signs, augment=False)
        w, steps, code = _learn(Z, np.zeros((1, X.shape[1])), c, tol, floor, max_steps)
        return Plane(w, 0.0, steps, OUTCOMES[code])
    centre = X.mean(axis=0)
    X = X - centre
    w, steps, code = _learn(X[signs > 0], -X[signs < 0], c, tol, 2 * floor, max_steps)
    return in_original_units(midway_plane(X, signs, w, steps, OUTCOMES[code]), centre, 1.0)


@compiled
def _learn(
    first: np.ndarray, second: np.ndarray, c: float, tol: float, floor: float, max_steps: int
) -> tuple[np.ndarray, int, int]:
    """The patterns are all sums of a row of `first` and a row of `second`."""
    w = np.zeros(first.shape[1])
    for step in range(max_steps):
        i, first_overlap = lowest_row(first, w)
        j, second_overlap = lowest_row(second, w)
        overlap, square = first_overlap + second_overlap, squared_length(w)
        if overlap >= c or (overlap > 0 and overlap * step >= (1 - tol) * square):
            return w, step, CONVERGED
        if step > 0 and np.sqrt(square) <= floor * step:
            return w, step, NO_SOLUTION
        add_row(w, 1.0, first, i)
        add_row(w, 1.0, second, j)
    return w, max_steps, OUT_OF_STEPS
