"""Are two classes linearly separable? The answer comes with a proof, checked before it is given.

Either a plane has the classes on its two sides, or their convex hulls meet: some weighted mean of
one class's rows equals a weighted mean of the other's, and no plane can have that point on both.
"""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from linsep.algorithms.hyperplane.pruned import PrunedHyperplane
from linsep.solvers.hyperplane.optimal_hyperplane import exact_widest_gap, row_weights
from linsep.solvers.hyperplane.plane import Outcome, margin_of, midway_plane, standardised
from linsep.solvers.hyperplane.shortest_vector import ShortestVector

# Two means coincide if no column separates them by more than this many standard deviations.
WITNESS_TOLERANCE = 1e-9
# Algorithm 11-2 may do about this many multiplications in its steps, some seconds' worth.
PRUNING_WORK = 3e10


class Undecided(ArithmeticError):
    """Neither proof passed its check."""


@dataclass(frozen=True)
class Separation:
    """`x · weights + bias`, a signed distance, is at least `margin` in the positive class.

    In the other it is at most −`margin`. No plane has a margin above `margin_at_most`.
    """

    weights: np.ndarray
    bias: float
    margin: float
    margin_at_most: float


@dataclass(frozen=True)
class Overlap:
    """`witness` weighs rows, by 1 in all for each class, so that the classes' means coincide."""

    witness: dict[int, float]
    residual: float  # the most that they differ in a column, in its standard deviations


def answer_with_proof(X: np.ndarray, positive: np.ndarray) -> dict[str, Any]:
    """`decide`'s answer in plain values, with the rows to remove if the classes overlap."""
    proof = decide(X, positive)
    if isinstance(proof, Separation):
        return {"separable": True, **asdict(proof), "weights": proof.weights.tolist()}
    rows, finished = rows_to_remove(X, positive)
    removal = {"removed": sorted(rows), "removed_complete": finished}
    return {"separable": False, **asdict(proof), **removal}


def decide(X: np.ndarray, positive: np.ndarray) -> Separation | Overlap:
    """`positive` marks the rows of one class. Both classes must have a row."""
    signs = np.where(positive, 1.0, -1.0)
    Z, centre, scale = standardised(X)
    # Units cannot change the answer, so it is sought where the arithmetic is safest.
    found = _solve(Z, signs)
    if found.outcome == Outcome.NO_SOLUTION:
        weights = row_weights(found, len(X))
        residual = float(np.abs((signs * weights) @ Z).max())
        if residual <= WITNESS_TOLERANCE:
            rows = np.flatnonzero(weights)
            return Overlap(dict(zip(rows.tolist(), weights[rows].tolist(), strict=True)), residual)
    elif found.outcome == Outcome.CONVERGED:
        centred = X - centre
        widest = _solve(centred, signs)
        # Half the distance between any two weighted class means bounds every margin.
        at_most = float(np.linalg.norm((signs * row_weights(widest, len(X))) @ centred)) / 2
        for normal in (widest.psi, found.psi / scale):
            if separation := _checked_plane(X, signs, normal, at_most):
                return separation
    raise Undecided("the classes come closer than double-precision arithmetic can resolve")


def rows_to_remove(X: np.ndarray, positive: np.ndarray) -> tuple[list[int], bool]:
    """The rows that algorithm 11-2 removes, and whether it finished within its allowance."""
    model = PrunedHyperplane(fallback_C=None)
    # A step reads one group of rows twice; a removal copies all of them several times.
    model.max_steps = min(model.max_steps, int(PRUNING_WORK / (2 * X[: model.group_size].size)) + 1)
    model.max_removed = min(model.max_removed, int(PRUNING_WORK / (30 * X.size)) + 1)
    model.fit(X, positive)
    return model.removed_rows_.tolist(), model.converged_


def _solve(centred: np.ndarray, signs: np.ndarray) -> ShortestVector:
    return exact_widest_gap(centred, signs, tol=1e-9, max_steps=1000 + 200 * min(centred.shape))


def _checked_plane(
    X: np.ndarray, signs: np.ndarray, normal: np.ndarray, at_most: float
) -> Separation | None:
    """The plane with this normal, if every row clears it by more than rounding could explain."""
    weights, bias, *_ = midway_plane(
        X, signs, normal / np.linalg.norm(normal), 0, Outcome.CONVERGED
    )
    distances = signs * (X @ weights + bias)
    rounding = (X.shape[1] + 1) * np.finfo(float).eps * (np.abs(X) @ np.abs(weights) + abs(bias))
    if not (distances > rounding).all():
        return None
    margin = margin_of(distances, 1.0)
    return Separation(weights, bias, margin, max(margin, at_most))
