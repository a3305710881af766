"""Vapnik's bound (11.2) on the probability that a hyperplane errs on a new row.

    P(error) ≤ ν + (e / 2) (1 + √(1 + 4ν / e))     with confidence 1 − η

ν is the share of the l training rows that the plane gave up, and h the number of its parameters.
The book's formulas were not available, so both forms of e are reconstructions.
"""

from math import log, sqrt


def error_bound(rows: int, parameters: int, share: float, eta: float = 0.05) -> float:
    """With Vapnik's later, proved e = 4 (h (ln(2l / h) + 1) − ln(η / 4)) / l."""
    if rows <= parameters:
        return 1.0
    growth = parameters * (log(2 * rows / parameters) + 1)
    return _risk(share, 4 * (growth - log(eta / 4)) / rows)


def error_estimate(rows: int, parameters: int, share: float, eta: float = 0.05) -> float:
    """With the probable e of 1979, (h (ln(l / h) + 1) − ln η) / l: tighter, but no guarantee."""
    if rows <= parameters:
        return 1.0
    growth = parameters * (log(rows / parameters) + 1)
    return _risk(share, (growth - log(eta)) / rows)


def _risk(share: float, e: float) -> float:
    return min(1.0, share + e / 2 * (1 + sqrt(1 + 4 * share / e)))
