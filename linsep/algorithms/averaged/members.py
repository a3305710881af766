"""Which least squares SVMs to average, and their log evidence."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from linsep.algorithms.averaged.rows import DistinctRows
from linsep.algorithms.averaged.views import Views
from linsep.solvers.averaged.exact import ExactRidge, evidence_by_ridge, log_evidence

WIDTHS = (1 / 16, 1 / 2, 2.0, 8.0)
RIDGES = 4.0 ** np.arange(-3, 5)
# More rows can bear these too, and the search may step on to them.
_ALL_WIDTHS, _LEAST_RIDGE = (*WIDTHS, 32.0, 128.0), 4.0**-5

MOST_ROWS_FOR_ALL_MEMBERS, MOST_ROWS_SEARCHED = 320, 2000
_BLOCK_ROWS, _MOST_ROWS_IN_BLOCKS = 200, 1000
_FEWEST_TRIES, _MOST_TRIES, _ROWS_FOR_FEWEST_TRIES = 12, 48, 1300


class Member(NamedTuple):
    view: int
    width: float
    ridge: float

    def with_width(self, step: int) -> "Member":
        """A step of 1 is the next narrower kernel. At either end the member stays as it is."""
        place = min(max(_ALL_WIDTHS.index(self.width) + step, 0), len(_ALL_WIDTHS) - 1)
        return self._replace(width=_ALL_WIDTHS[place])

    def neighbours(self) -> Iterator["Member"]:
        yield self.with_width(1)
        yield self._replace(ridge=max(self.ridge / 4, _LEAST_RIDGE))
        yield self._replace(ridge=min(self.ridge * 4, RIDGES[-1]))
        yield self.with_width(-1)


Evidence = dict[Member, float]


def weigh_members(views: Views, rows: DistinctRows) -> Evidence:
    """Few rows give every member's evidence. With more, small blocks say where to search."""
    if rows.sample_size <= MOST_ROWS_FOR_ALL_MEMBERS:
        samples = rows.samples(_MOST_ROWS_IN_BLOCKS)
        return {m: total / len(samples) for m, total in _of_all(views, rows, samples).items()}
    blocks = []
    for sample in rows.samples(_MOST_ROWS_IN_BLOCKS):
        count = math.ceil(len(sample) / _BLOCK_ROWS)
        blocks += [sample[start::count] for start in range(count)]
    return _search(views, rows, _of_all(views, rows, blocks))


def best_first(evidence: Evidence) -> list[Member]:
    return sorted(evidence, key=evidence.__getitem__, reverse=True)


def _of_all(views: Views, rows: DistinctRows, blocks: list[np.ndarray]) -> Evidence:
    evidence: Evidence = {}
    for view in range(len(views.views)):
        distances = [views.distances_among(view, block) for block in blocks]
        for width in WIDTHS:
            terms = [
                evidence_by_ridge(among, width, RIDGES, rows.targets[block], rows.counts[block])
                for among, block in zip(distances, blocks, strict=True)
            ]
            members = (Member(view, width, ridge) for ridge in RIDGES.tolist())
            evidence.update(zip(members, log_evidence(terms).tolist(), strict=True))
    return evidence


def _search(views: Views, rows: DistinctRows, on_blocks: Evidence) -> Evidence:
    """Try the blocks' best kernels on all rows, then the neighbours of the best so far."""
    samples = rows.samples(MOST_ROWS_SEARCHED)[:3]
    affordable = _FEWEST_TRIES * (_ROWS_FOR_FEWEST_TRIES / len(samples[0])) ** 2 / len(samples)
    tries = int(min(max(affordable, _FEWEST_TRIES), _MOST_TRIES))

    @lru_cache(maxsize=2)
    def distances(view: int) -> list[np.ndarray]:
        return [views.distances_among(view, sample) for sample in samples]

    def evidence_of(member: Member) -> float:
        terms = [
            ExactRidge(among, *member[1:], rows.targets[sample], rows.counts[sample]).evidence()
            for among, sample in zip(distances(member.view), samples, strict=True)
        ]
        return float(log_evidence(terms)) / len(samples)

    best_of_kernels: dict[tuple[int, float], Member] = {}
    for member in best_first(on_blocks):
        best_of_kernels.setdefault((member.view, member.width), member)
    starts = sorted(list(best_of_kernels.values())[: tries // 2])
    evidence = {member: evidence_of(member) for member in starts}
    while len(evidence) < tries:
        nearby = (near for member in best_first(evidence) for near in member.neighbours())
        member = next(near for near in nearby if near not in evidence)
        evidence[member] = evidence_of(member)
    return evidence
