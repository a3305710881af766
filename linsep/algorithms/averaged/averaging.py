"""From training rows to a calibrated average of least squares SVMs."""

from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from linsep.algorithms.averaged.members import Evidence, Member, best_first, weigh_members
from linsep.algorithms.averaged.model import KernelSum
from linsep.algorithms.averaged.rows import FEW_ROWS, DistinctRows
from linsep.algorithms.averaged.views import Views
from linsep.solvers.averaged.combining import softmax_calibration, stacking_weights
from linsep.solvers.averaged.exact import ExactRidge, Solution
from linsep.solvers.averaged.reduced import ReducedRidge

TEMPERATURE, _LEAST_SHARE = 3.0, 0.001
MOST_ROWS_SOLVED_EXACTLY, CENTRES = 5000, 2000
_ROWS_FOR_CALIBRATION = 10_000
_FEWEST_SOLVED, _ROWS_FOR_FEWEST_SOLVED = 3, 1000
_FOLDS = 5

Shares = dict[Member, float]


class Average(NamedTuple):
    model: KernelSum
    shares: Shares
    left_out: np.ndarray  # scores of the rows that were asked for, each from fits without its group


def calibrated_average(rows: DistinctRows, leave_out_all: bool = False) -> Average:
    """Its scores are log probabilities, up to a constant in each row."""
    wanted = rows.whole_groups(len(rows) if leave_out_all else _ROWS_FOR_CALIBRATION)
    model, shares, left_out = _average(rows, wanted)
    # Leave-one-out keeps the columns' weights, which flatter every label if columns are many.
    needs_folds = rows.is_wide and rows.groups.max() >= _FOLDS
    held_out = _scores_by_folds(rows, shares)[wanted] if needs_folds else left_out
    if rows.X.shape[1] > len(rows):
        left_out = held_out
    slope, biases = softmax_calibration(held_out, rows.targets[wanted], rows.weights[wanted])
    model = replace(
        model,
        coefficients=[slope * of_view for of_view in model.coefficients],
        intercept=slope * model.intercept + biases,
    )
    return Average(model, shares, slope * left_out + biases)


def _average(rows: DistinctRows, wanted: np.ndarray) -> Average:
    views = Views(rows, with_gradient=rows.sample_size > FEW_ROWS and not rows.is_wide)
    evidence = weigh_members(views, rows)
    if rows.sample_size <= rows.search_size:
        return _combine(views, rows, _shares_by_evidence(evidence, len(rows)), wanted)
    # The evidence is that of a sample. All rows may want a narrower kernel, so they get the say.
    best, *others = best_first(evidence)
    rival = next(m for m in others if views.weightings[m.view] != views.weightings[best.view])
    members = dict.fromkeys([best, best.narrower(), rival], 1.0)
    return _combine(views, rows, members, wanted, stack=True)


def _shares_by_evidence(evidence: Evidence, rows: int) -> Shares:
    """Those of the members that are worth solving."""
    members = best_first(evidence)
    if rows > FEW_ROWS:
        affordable = _FEWEST_SOLVED * (_ROWS_FOR_FEWEST_SOLVED / rows) ** 2
        members = members[: max(int(affordable), _FEWEST_SOLVED)]
    shares = softmax([evidence[member] / TEMPERATURE for member in members])
    kept = shares[shares >= _LEAST_SHARE]
    return dict(zip(members, (kept / kept.sum()).tolist(), strict=False))


def _combine(
    views: Views, rows: DistinctRows, shares: Shares, wanted: np.ndarray, stack: bool = False
) -> Average:
    """With `stack`, the members' left-out scores set their shares."""
    centres = _centres(views, rows, next(iter(shares)))
    solutions = _solve(views, rows, sorted(shares), centres, wanted)
    if stack:
        scores = np.array([solution.left_out for solution in solutions.values()])
        stacked = stacking_weights(scores, rows.targets[wanted], rows.weights[wanted])
        shares = {m: share for m, share in zip(solutions, stacked.tolist(), strict=True) if share}
    kernels: dict[int, dict[float, np.ndarray]] = {}
    for member, share in shares.items():
        of_view = kernels.setdefault(member.view, {})
        of_view[member.width] = (
            of_view.get(member.width, 0) + share * solutions[member].coefficients
        )
    model = KernelSum(
        views.scales,
        rows.X[centres],
        [views.views[view] for view in kernels],
        [np.array(list(of_view)) for of_view in kernels.values()],
        [np.array(list(of_view.values())) for of_view in kernels.values()],
        np.sum([share * solutions[member].intercept for member, share in shares.items()], axis=0),
    )
    left_out = np.sum([share * solutions[m].left_out for m, share in shares.items()], axis=0)
    return Average(model, shares, left_out)


def _solve(
    views: Views, rows: DistinctRows, members: list[Member], centres: np.ndarray, wanted: np.ndarray
) -> dict[Member, Solution]:
    solutions, groups = {}, rows.larger_groups(wanted)
    for view, of_view in groupby(members, key=lambda member: member.view):
        distances = views.distances_to(view, centres)
        among_all = distances(centres) if len(centres) == len(rows) else None
        for member in of_view:
            problem = member.width, member.ridge, rows.targets, rows.weights
            if among_all is None:
                solutions[member] = ReducedRidge(distances, centres, *problem).solve(groups, wanted)
            else:
                solution = ExactRidge(among_all, *problem).solve(groups)
                solutions[member] = solution._replace(left_out=solution.left_out[wanted])
    return solutions


def _centres(views: Views, rows: DistinctRows, best: Member) -> np.ndarray:
    """All rows or, of many, a sample that favours those that a first small fit gets wrong."""
    if len(rows) <= MOST_ROWS_SOLVED_EXACTLY:
        return np.arange(len(rows))
    first = np.arange(CENTRES)  # The rows are in random order.
    distances = views.distances_to(best.view, first)
    pilot = ExactRidge(distances(first), *best[1:], rows.targets[first], rows.weights[first])
    coefficients, intercept, left_out = pilot.solve([])
    others = np.arange(CENTRES, min(len(rows), 25 * CENTRES))
    scores = [
        np.exp(-best.width * distances(block)) @ coefficients + intercept
        for block in np.array_split(others, 1 + len(others) // 256)
    ]
    errors = ((np.vstack([left_out, *scores]) - rows.targets[: others[-1] + 1]) ** 2).sum(axis=1)
    chances = rows.weights[: len(errors)] * (errors + 0.1 * errors.mean() + 1e-12)
    return np.random.default_rng(0).choice(len(errors), CENTRES, False, chances / chances.sum())


def _scores_by_folds(rows: DistinctRows, shares: Shares) -> np.ndarray:
    """Each row's scores from the same members, with views and fits from the other folds."""
    scores, none = np.empty_like(rows.targets), np.arange(0)
    for fold in range(_FOLDS):
        is_held = rows.groups % _FOLDS == fold
        rest = rows[~is_held]
        model = _combine(Views(rest, with_gradient=False), rest, shares, none).model
        scores[is_held] = model(rows.X[is_held])
    return scores
