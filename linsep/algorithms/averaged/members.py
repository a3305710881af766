"""Which least squares SVMs are worth averaging, and their log evidence."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from linsep.algorithms.averaged.rows import FEW_ROWS, DistinctRows
from linsep.algorithms.averaged.views import Views
from linsep.solvers.averaged.exact import ExactRidge, evidence_by_ridge, log_evidence

WIDTHS = (1 / 16, 1 / 2, 2.0, 8.0)
RIDGES = 4.0 ** np.arange(-3, 5)
# More rows can bear narrower kernels and smaller ridges, so the search may step on to these.
_SEARCHED_WIDTHS, _LEAST_RIDGE = (*WIDTHS, 32.0, 128.0), 4.0**-5
_SCREENED_WIDTHS, _SCREENED_ROWS, _BLOCK_ROWS = (1 / 2, 2.0), 480, 160
_FIRST_STEPS, _LEAST_TRIES, _ROWS_TO_A_TRY = 5, 14, 80


class Member(NamedTuple):
    """A least squares SVM on the kernel exp(−width·distance) of one view."""

    view: int
    width: float
    ridge: float

    def narrower(self, steps: int = 1) -> Self:
        """At either end of the widths, the member stays as it is."""
        place = _SEARCHED_WIDTHS.index(self.width) + steps
        return self._replace(width=_SEARCHED_WIDTHS[min(max(place, 0), len(_SEARCHED_WIDTHS) - 1)])

    def neighbours(self) -> list[Self]:
        return [
            self.narrower(),
            self._replace(ridge=max(self.ridge / 4, _LEAST_RIDGE)),
            self._replace(ridge=min(self.ridge * 4, float(RIDGES[-1]))),
            self.narrower(-1),
        ]


Evidence = dict[Member, float]


def weigh_members(views: Views, rows: DistinctRows) -> Evidence:
    """Few rows give every member's evidence. With more, small blocks say where to search."""
    if rows.sample_size <= FEW_ROWS:
        samples = rows.samples(rows.search_size)
        totals = _on_blocks(views, rows, samples, WIDTHS)
        return {member: total / len(samples) for member, total in totals.items()}
    sample = rows.samples(max(_SCREENED_ROWS, rows.search_size // 2))[0]
    count = math.ceil(len(sample) / _BLOCK_ROWS)
    blocks = [sample[start::count] for start in range(count)]
    return _search(views, rows, _starts(views, _on_blocks(views, rows, blocks, _SCREENED_WIDTHS)))


def best_first(evidence: Evidence) -> list[Member]:
    return sorted(evidence, key=evidence.__getitem__, reverse=True)


def _on_blocks(
    views: Views, rows: DistinctRows, blocks: Sequence[np.ndarray], widths: Sequence[float]
) -> Evidence:
    """Every view and ridge at these widths, with the blocks taken as independent."""
    evidence: Evidence = {}
    for view in range(len(views.views)):
        distances = [views.distances_among(view, block) for block in blocks]
        for width in widths:
            terms = [
                evidence_by_ridge(among, width, RIDGES, rows.targets[block], rows.counts[block])
                for among, block in zip(distances, blocks, strict=True)
            ]
            members = (Member(view, width, ridge) for ridge in RIDGES.tolist())
            evidence.update(zip(members, log_evidence(terms).tolist(), strict=True))
    return evidence


def _starts(views: Views, screened: Evidence) -> list[Member]:
    """The best member of each way to weight the columns, and of the runner-up among the views."""
    of_views: dict[int, Member] = {}
    of_weightings: dict[str, Member] = {}
    for member in best_first(screened):
        of_views.setdefault(member.view, member)
        of_weightings.setdefault(views.weightings[member.view], member)
    return [*of_weightings.values(), list(of_views.values())[1]]


def _search(views: Views, rows: DistinctRows, starts: list[Member]) -> Evidence:
    """Try the starts, and then always an untried neighbour of the best member that has one."""
    samples = rows.samples(rows.search_size)
    evidence: Evidence = {}

    @lru_cache(maxsize=2)
    def distances(view: int) -> list[np.ndarray]:
        return [views.distances_among(view, sample) for sample in samples]

    def weigh(members: Iterable[Member]) -> None:
        for member in (member for member in members if member not in evidence):
            view, width, ridge = member
            terms = [
                ExactRidge(among, width, ridge, rows.targets[at], rows.counts[at]).evidence()
                for among, at in zip(distances(view), samples, strict=True)
            ]
            evidence[member] = float(log_evidence(terms)) / len(samples) - views.penalties[view]

    def climb(steps: int) -> None:
        for _ in range(steps):
            nearby = (near for member in best_first(evidence) for near in member.neighbours())
            weigh([next(near for near in nearby if near not in evidence)])

    weigh(starts)
    climb(_FIRST_STEPS)
    best = best_first(evidence)[0]
    if best.width not in _SCREENED_WIDTHS:  # The other views have not been seen at this width.
        weigh(best._replace(view=start.view) for start in starts)
    climb(max(_LEAST_TRIES, rows.search_size // _ROWS_TO_A_TRY) - len(evidence))
    return evidence
