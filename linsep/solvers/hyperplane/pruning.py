"""Vapnik's algorithm 11-2: while 11-1 fails, remove the row that adds most to its dual.

It is a heuristic for the fewest errors. A row's part of the dual is a reconstruction.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from linsep.solvers.hyperplane.plane import Outcome, Plane
from linsep.solvers.hyperplane.portrait import Portrait

# Algorithm 11-1, given rows, their signs and the steps left.
Separator = Callable[[np.ndarray, np.ndarray, int], Portrait]


class Pruning(NamedTuple):
    """The plane separates every row that was not removed, if its outcome is `converged`."""

    plane: Plane
    removed: list[int]  # in the order of removal


def prune(
    X: np.ndarray, signs: np.ndarray, separate: Separator, *, max_steps: int, max_removed: int
) -> Pruning:
    kept, steps = np.arange(len(X)), 0
    removed: list[int] = []
    while np.ptp(signs[kept]) > 0:
        plane, contributions = separate(X[kept], signs[kept], max_steps - steps)
        steps += plane.steps
        if plane.outcome != Outcome.NO_SOLUTION:
            return Pruning(plane._replace(steps=steps), removed)
        if len(removed) == max_removed or steps >= max_steps:
            return Pruning(plane._replace(steps=steps, outcome=Outcome.OUT_OF_STEPS), removed)
        worst = contributions.argmax()
        removed.append(int(kept[worst]))
        kept = np.delete(kept, worst)
    only_class = float(signs[kept[0]])
    return Pruning(Plane(np.zeros(X.shape[1]), only_class, steps, Outcome.CONVERGED), removed)


def put_back(
    X: np.ndarray, signs: np.ndarray, separate: Separator, pruning: Pruning, *, max_steps: int
) -> Pruning:
    """Our addition: take removed rows back, last first, wherever the set stays separable."""
    plane, steps = pruning.plane, pruning.plane.steps
    kept = np.ones(len(X), bool)
    kept[pruning.removed] = False
    for row in reversed(pruning.removed):
        if steps >= max_steps:
            break
        kept[row] = True
        trial = separate(X[kept], signs[kept], max_steps - steps).plane
        steps += trial.steps
        if trial.outcome == Outcome.CONVERGED:
            plane = trial
        else:
            kept[row] = False
    return Pruning(plane._replace(steps=steps), [row for row in pruning.removed if not kept[row]])
