"""How long the rest of a run will take, judged from its own tasks.

Methods differ in cost by orders of magnitude, so no method's time is guessed from another's. Each
is measured first on its smallest and its largest data set, and then on the others.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from linsep.plan.jobs import Job

_SAMPLED_FIRST = 2  # tasks of each group


def groups_by_kind(jobs: Iterable[Job]) -> list[list[list[Job]]]:
    """A kind is one method under one protocol, and a group is its jobs on one data set.

    A kind's groups go from the smallest to the largest.
    """
    return [sorted(_grouped(kind, _group_of), key=_size) for kind in _grouped(jobs, _kind_of)]


def in_starting_order(jobs: Sequence[Job]) -> list[Job]:
    """A sample of every group, and then the longest first, so that all workers end together."""
    ranked = []
    for kind in groups_by_kind(jobs):
        for group in kind:
            is_extreme = group is kind[0] or group is kind[-1]
            random.Random(0).shuffle(group)  # so that the sample is not all of one noise level
            for place, job in enumerate(group):
                turn = _SAMPLED_FIRST if place >= _SAMPLED_FIRST else int(place or not is_extreme)
                ranked.append(((turn, place if turn == 1 else 0, -job.effort), job))
    return [job for _, job in sorted(ranked, key=lambda pair: pair[0])]


def wall_seconds(tasks: Sequence[tuple[int, float]], slots: int) -> float:
    """For some (count, seconds each) on so many workers."""
    longest = max((seconds for count, seconds in tasks if count), default=0.0)
    return max(sum(count * seconds for count, seconds in tasks) / slots, longest)


@dataclass
class _Timing:
    rows: int
    fits: int  # in each task
    left: int
    done: int = 0
    first: float = 0.0
    later: float = 0.0

    @property
    def seconds(self) -> float:
        """A worker's first call of anything is slow, so a first task is left out if it can be."""
        return max(self.later / (self.done - 1) if self.done > 1 else self.first, 1e-6)


class Forecast:
    def __init__(self, jobs: Sequence[Job]) -> None:
        self._kinds: list[list[_Timing]] = []
        self._timings: dict[Hashable, _Timing] = {}
        for kind in groups_by_kind(jobs):
            timings = [_Timing(g[0].training_rows, g[0].fits, len(g)) for g in kind]
            self._kinds.append(timings)
            self._timings |= {_group_of(g[0]): t for g, t in zip(kind, timings, strict=True)}

    def add(self, job: Job, seconds: float) -> None:
        timing = self._timings[_group_of(job)]
        if timing.done:
            timing.later += seconds
        else:
            timing.first = seconds
        timing.done += 1
        timing.left -= 1

    def seconds_left(self, slots: int) -> float | None:
        tasks = []
        for kind in self._kinds:
            if not (kind[0].done and kind[-1].done):
                return None
            known = [timing for timing in kind if timing.done]
            curve = np.log([[timing.rows, timing.seconds / timing.fits] for timing in known]).T
            for timing in kind:
                guess = timing.fits * float(np.exp(np.interp(np.log(timing.rows), *curve)))
                tasks.append((timing.left, timing.seconds if timing.done else guess))
        return wall_seconds(tasks, slots)


def _kind_of(job: Job) -> Hashable:
    return job.label, type(job.task.protocol)


def _group_of(job: Job) -> Hashable:
    return _kind_of(job), id(job.dataset), job.task.train_rows


def _size(group: list[Job]) -> tuple[int, int]:
    return group[0].training_rows, group[0].dataset.X.size


def _grouped(jobs: Iterable[Job], key: Callable[[Job], Hashable]) -> list[list[Job]]:
    groups = defaultdict(list)
    for job in jobs:
        groups[key(job)].append(job)
    return list(groups.values())
