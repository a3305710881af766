"""From the two sides' solved planes to fitted models, for many values of C at once."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from linsep.algorithms.parts.pair_model import (
    OBJECTIVE,
    TIE_TOLERANCE,
    PairModel,
    summed_objectives,
)
from linsep.algorithms.twin.problem import PlaneProblem


class Planes(NamedTuple):
    """One side's solutions. `weights` is solutions × directions × (b, w)."""

    weights: np.ndarray
    converged: Sequence[bool]
    multipliers: Sequence[np.ndarray | None]
    objectives: Sequence[list[float]] = ()

    @classmethod
    def of_columns(
        cls,
        columns: np.ndarray,
        converged: Sequence[bool] = (),
        multipliers: Sequence[np.ndarray | None] = (),
    ) -> Self:
        count = columns.shape[1]
        return cls(columns.T[:, None], converged or [True] * count, multipliers or [None] * count)

    @classmethod
    def of_problems(cls, planes: Sequence[np.ndarray], problems: Sequence[PlaneProblem]) -> Self:
        if any(plane is None for plane in planes):
            raise TypeError("solve_plane, or the loss's solve, returned None. Return the plane z.")
        weights = np.array(planes, dtype=float)
        width = problems[0].space.classes[0].width
        if weights.shape[1:2] != (width,):
            raise ValueError(
                f"solve_plane must return {width} numbers, one for each column of problem.own, "
                f"but returned an array of shape {weights.shape[1:]}"
            )
        return cls(
            weights.reshape(len(planes), width, -1).transpose(0, 2, 1),
            [bool(problem.converged) for problem in problems],
            [problem.multipliers for problem in problems],
            [problem.objectives for problem in problems],
        )

    def only_plane(self, problem: PlaneProblem) -> np.ndarray:
        """The one solution, as `solve_plane` gives it. Its convergence and α go to the problem."""
        problem.converged &= self.converged[0]
        problem.multipliers = self.multipliers[0]
        return self.weights[0, 0]


def twin_models(
    problem: PlaneProblem,
    sides: Sequence[Planes],
    chosen: Sequence[Sequence[int]],
    decision: str,
) -> list[PairModel]:
    """A model for each choice of a solution from each side. `problem` is either side's."""
    pair, space, (negative, positive) = problem.pair, problem.space, sides
    # By convention the positive class lies at +1 from the negative class's plane.
    solved = np.concatenate([-negative.weights, positive.weights])
    if not np.isfinite(solved).all():
        raise ValueError("A plane is not finite. Scale the features, or raise the ridge.")
    both = np.add(chosen, [0, len(negative.weights)])
    columns = space.on_centres(solved.reshape(-1, solved.shape[2]).T)
    planes = columns.T.reshape(len(solved), -1)[both].reshape(len(both), -1, len(columns))
    common = space.centres, problem.kernel, pair.larger_class
    models = [
        PairModel(
            each,
            *common,
            converged=negative.converged[i] and positive.converged[j],
            centre_rows=space.centre_rows,
        )
        for each, (i, j) in zip(planes.transpose(0, 2, 1), chosen, strict=True)
    ]
    if not pair.in_a_grid:
        for model, (i, j) in zip(models, chosen, strict=True):
            model.support = _support(problem, [positive.multipliers[j], negative.multipliers[i]])
            objectives = [*negative.objectives[i : i + 1], *positive.objectives[j : j + 1]]
            model.diagnostics = {OBJECTIVE: summed_objectives(objectives)}
    if decision == "distance":
        scales = _inverse_lengths(problem, columns[1:]).reshape(len(solved), -1)[both]
        for index in np.flatnonzero(np.all(scales.any(axis=2), axis=1)):
            models[index].scales = scales[index].ravel()
    return models


def _support(problem: PlaneProblem, of_classes: list[np.ndarray | None]) -> np.ndarray | None:
    """The training rows that have a multiplier."""
    rows, groups = [], problem.space.groups
    for side, multipliers in enumerate(of_classes):
        if multipliers is None:
            return None
        of_rows = multipliers if groups is None else multipliers[groups[side]]
        rows.append(problem.pair.members[side][of_rows != 0])
    return problem.pair.training_rows(np.concatenate(rows))


def _inverse_lengths(problem: PlaneProblem, normals: np.ndarray) -> np.ndarray:
    """1/|w|, or 0 for a normal that cannot move the plane's value beyond the tie tolerance."""
    kernel = problem.space.kernel
    images = normals if kernel is None else kernel @ normals
    lengths = np.sqrt(np.abs((normals * images).sum(axis=0)))
    reach = problem.pair.value_range if kernel is None else kernel.diagonal().max() ** 0.5
    return np.divide(1, lengths, out=np.zeros_like(lengths), where=lengths * reach > TIE_TOLERANCE)
