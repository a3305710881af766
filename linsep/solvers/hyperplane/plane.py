"""What every search for a separating plane returns, and the measures that they share."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np

from linsep.solvers.compiled import compiled


class Outcome(StrEnum):
    """How a search ended. A cap that was reached decides nothing about the data."""

    CONVERGED = "converged"
    NO_SOLUTION = "no_solution"
    OUT_OF_STEPS = "out_of_steps"


# Compiled loops return one of these codes; `OUTCOMES[code]` names it.
OUTCOMES = tuple(Outcome)
CONVERGED, NO_SOLUTION, OUT_OF_STEPS = range(3)


class Plane(NamedTuple):
    """The rule `x · weights + bias > 0`, and how the search for it went."""

    weights: np.ndarray
    bias: float
    steps: int
    outcome: Outcome


def margin_of(signed_scores: np.ndarray, length: float) -> float:
    """The least y (w·x + b) / |w|: negative if a row is on the wrong side, 0 if w is."""
    return float(signed_scores.min() / length) if length > 0 else 0.0


def signed_patterns(X: np.ndarray, signs: np.ndarray, augment: bool) -> np.ndarray:
    """The rows z = y x, or z = y (x, 1), which a solution has all on its positive side."""
    rows = np.column_stack([X, np.ones(len(X))]) if augment else X
    return np.ascontiguousarray(rows * signs[:, None])


def plane_of(vector: np.ndarray, augmented: bool, steps: int, outcome: Outcome) -> Plane:
    """Read a solution for `signed_patterns` as weights and bias."""
    if augmented:
        return Plane(vector[:-1], float(vector[-1]), steps, outcome)
    return Plane(vector, 0.0, steps, outcome)


def midway_plane(
    X: np.ndarray, signs: np.ndarray, weights: np.ndarray, steps: int, outcome: Outcome
) -> Plane:
    """The plane with these weights that lies midway between the classes' nearest rows."""
    scores = X @ weights
    bias = -(scores[signs > 0].min() + scores[signs < 0].max()) / 2
    return Plane(weights, float(bias), steps, outcome)


def narrowest_spread(X: np.ndarray) -> float:
    """The least standard deviation of a column that varies.

    Margins too thin to look for are given as shares of this. As shares of the data's radius,
    they would let one column in large units hide a plain gap in another.
    """
    spreads = X.std(axis=0)[np.ptp(X, axis=0) > 0]
    return float(spreads.min()) if spreads.size else 1.0


def standardised(X: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Z, centre and scale, with X = centre + scale · Z. A constant column becomes exact zeros."""
    varies = np.ptp(X, axis=0) > 0
    centre = np.where(varies, X.mean(axis=0), X[0])
    scale = np.where(varies, X.std(axis=0), 1.0)
    return (X - centre) / scale, centre, scale


def in_original_units(plane: Plane, centre: np.ndarray, scale: np.ndarray | float) -> Plane:
    """The plane for X, given the plane for (X − centre) / scale."""
    weights = plane.weights / scale
    return plane._replace(weights=weights, bias=float(plane.bias - weights @ centre))


@compiled(fastmath={"reassoc", "contract"})
def row_dot(rows: np.ndarray, i: int, vector: np.ndarray) -> float:
    total = 0.0
    for j in range(len(vector)):
        total += rows[i, j] * vector[j]
    return total


@compiled
def add_row(vector: np.ndarray, factor: float, rows: np.ndarray, i: int) -> None:
    for j in range(len(vector)):
        vector[j] += factor * rows[i, j]


@compiled(fastmath={"reassoc", "contract"})
def squared_length(vector: np.ndarray) -> float:
    total = 0.0
    for j in range(len(vector)):
        total += vector[j] * vector[j]
    return total


@compiled
def lowest_row(rows: np.ndarray, vector: np.ndarray) -> tuple[int, float]:
    """The first row with the least product with `vector`, and that product."""
    lowest, least = 0, np.inf
    for i in range(len(rows)):
        product = row_dot(rows, i, vector)
        if product < least:
            lowest, least = i, product
    return lowest, least
