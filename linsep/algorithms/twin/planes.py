"""From the two sides' solved planes to fitted models, a whole line of a grid at once."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from linsep.algorithms.parts.pair_model import TIE_TOLERANCE, PairModel
from linsep.algorithms.twin.problem import PlaneProblem


class Planes(NamedTuple):
    """One side's solutions. `weights` is solutions × directions × (b, w).

    `supports` are places in the other class. `chosen` says which solution each model takes.
    """

    weights: np.ndarray
    converged: np.ndarray
    supports: Sequence[np.ndarray | None]
    chosen: np.ndarray | slice = slice(None)

    @classmethod
    def of_columns(cls, columns: np.ndarray) -> Self:
        count = columns.shape[1]
        return cls(columns.T[:, None], np.ones(count, bool), [None] * count)

    @classmethod
    def of_problems(cls, planes: Sequence[np.ndarray], problems: Sequence[PlaneProblem]) -> Self:
        weights = np.array(planes, dtype=float)
        width = problems[0].space.classes[0].width
        if weights.shape[1:2] != (width,):
            raise ValueError(
                f"solve_plane must return {width} numbers, one for each column of problem.own, "
                f"but returned an array of shape {weights.shape[1:]}"
            )
        return cls(
            weights.reshape(len(planes), width, -1).transpose(0, 2, 1),
            np.array([problem.converged for problem in problems], bool),
            [problem.support for problem in problems],
        )

    def take(self, chosen: np.ndarray) -> Self:
        return self._replace(chosen=chosen)


def twin_models(
    problem: PlaneProblem, negative: Planes, positive: Planes, decision: str
) -> list[PairModel]:
    """`problem` is either side's."""
    pair, space, sides = problem.pair, problem.space, (negative, positive)
    # By convention the positive class lies at +1 from the negative class's plane.
    solved = np.concatenate([-negative.weights, positive.weights])
    if not np.isfinite(solved).all():
        raise ValueError("A plane is not finite. Scale the features, or raise the ridge.")
    places = np.arange(len(solved))
    first, second = np.split(places, [len(negative.weights)])
    both = np.column_stack([first[negative.chosen], second[positive.chosen]])
    columns = space.on_centres(solved.reshape(-1, solved.shape[2]).T)
    planes = columns.T.reshape(len(solved), -1)[both].reshape(len(both), -1, len(columns))
    converged = np.concatenate([side.converged for side in sides])[both].all(axis=1).tolist()
    models = [
        PairModel(each.T, space.centres, problem.kernel, pair.larger_class, is_converged)
        for each, is_converged in zip(planes, converged, strict=True)
    ]
    supports = [
        None if rows is None else pair.training_rows(others[rows])
        for side, others in zip(sides, pair.members[::-1], strict=True)
        for rows in side.supports
    ]
    for model, (i, j) in zip(models, both.tolist(), strict=True):
        model.centre_rows = space.centre_rows
        if supports[i] is not None and supports[j] is not None:
            model.support = np.concatenate([supports[i], supports[j]])
    if decision == "distance":
        scales = _inverse_lengths(problem, columns[1:]).reshape(len(solved), -1)[both]
        for model, of_sides in zip(models, scales, strict=True):
            if of_sides.any(axis=1).all():
                model.scales = of_sides.ravel()
    return models


def _inverse_lengths(problem: PlaneProblem, normals: np.ndarray) -> np.ndarray:
    """1/|w|, or 0 for a normal that cannot move the plane's value by more than a tie."""
    kernel = problem.space.kernel
    images = normals if kernel is None else kernel @ normals
    lengths = np.sqrt(np.abs((normals * images).sum(axis=0)))
    reach = problem.pair.value_range if kernel is None else kernel.diagonal().max() ** 0.5
    return np.divide(1, lengths, out=np.zeros_like(lengths), where=lengths * reach > TIE_TOLERANCE)
