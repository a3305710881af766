"""Trying each method on a few rows before a run: does it work, and how long will the run take?

A real task is run on ever more rows, while that is cheap beside the run itself, and its time is
extrapolated to the full size. The costliest of the other data sets are then tried once each.
"""

import math
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace

import numpy as np

from linsep.execute.cache import TaskResult
from linsep.execute.forecast import groups_by_kind
from linsep.execute.pool import Pool, Run
from linsep.execute.worker import TIMEOUT, Assignment
from linsep.plan.jobs import Job

FEWEST_ROWS = 50
SHARE_OF_THE_RUN = 0.05  # what tries may cost once the growth is known, within these bounds:
LEAST_SECONDS, MAX_SECONDS = 1.5, 30.0
TIME_LIMIT = 120.0  # for one try; a first fit may have to compile


@dataclass
class Trial:
    """Of one method under one protocol."""

    seconds: dict[str, float] = field(default_factory=dict)  # by the key of each of its jobs
    start_seconds: float = 0.0
    failure: TaskResult | None = None
    is_lower_bound: bool = False


def try_methods(jobs: Sequence[Job], workers: int | None) -> list[tuple[Job, Trial]]:
    """Each trial with the largest job that it stands for. Nothing is cached."""
    tried = Pool(workers).map(
        lambda run, kind: _TrialRunner(run, kind).trial(), groups_by_kind(jobs)
    )
    with closing(tried):
        return [(kind[-1][0], trial) for kind, trial in tried]


def seconds_at(rows: int, curve: dict[int, float]) -> float:
    """From the seconds measured on some numbers of rows, each about twice the last."""
    sizes, times = list(curve), np.maximum.accumulate(list(curve.values()))
    if rows <= sizes[-1]:
        return float(np.exp(np.interp(np.log(rows), np.log(sizes), np.log(times))))
    # As a + b · rows^power: the steps between times leave the fixed cost `a` out.
    steps = np.maximum(np.diff(times, prepend=0), 0.1 * times)
    power = float(np.clip(math.log2(steps[-1] / steps[-2]), 1, 3)) if len(sizes) > 2 else 2.0
    growing = min(steps[-1] / (1 - 2**-power), times[-1])
    return float(times[-1] + growing * ((rows / sizes[-1]) ** power - 1))


class _TrialRunner:
    def __init__(self, run: Run, groups: list[list[Job]]) -> None:
        self._run, self._groups = run, groups
        self._trial = Trial()
        self._spent = 0.0
        self._curve: dict[int, float] = {}  # seconds for each fit, on the largest data set
        self._ratios: dict[int, float] = {}  # by `id` of a group: its time over the curve's

    def trial(self) -> Trial:
        self._measure_growth(self._groups[-1])
        if self._curve:
            for group in sorted(self._groups[:-1], key=lambda g: -len(g) * self._seconds(g)):
                self._compare(group)
            for group in self._groups:
                self._trial.seconds |= dict.fromkeys((j.key for j in group), self._seconds(group))
        return self._trial

    def _measure_growth(self, group: list[Job]) -> None:
        """A method may fail only because it has too few rows, so the last try decides."""
        job, full = _typical(group), group[0].training_rows
        halvings = max(int(math.log2(full / max(FEWEST_ROWS, 5 * len(job.dataset.classes)))), 0)
        sizes = [full >> halving for halving in range(halvings, -1, -1)]
        if not job.task.protocol.searches:  # batches are fed whole
            sizes = [full]
        for rows in sizes:
            next_cost = job.fits * seconds_at(rows, self._curve) if self._curve else 0.0
            is_needed = not self._shows_growth() and self._spent < TIME_LIMIT
            if rows > sizes[0] and not (is_needed or self._affords(next_cost)):
                break
            result = self._try(job, rows)
            if not self._curve and result.status == "ok" and result.seconds < LEAST_SECONDS / 2:
                self._spent -= result.seconds
                result = self._try(job, rows)  # a first call is slow
            if result.status.startswith(TIMEOUT):
                self._curve[rows], self._trial.is_lower_bound = TIME_LIMIT / job.fits, True
                break
            self._trial.failure = None if result.status == "ok" else result
            if result.status == "ok":
                self._curve[rows] = result.seconds / job.fits

    def _shows_growth(self) -> bool:
        """Until the time has doubled, it is mostly a fixed cost, which must not be extrapolated."""
        times = list(self._curve.values())
        return len(times) >= 3 and times[-1] >= 2 * times[0]

    def _compare(self, group: list[Job]) -> None:
        job, rows = _typical(group), group[0].training_rows
        if job.task.protocol.searches:
            rows = min(rows, max(self._curve))
        expected = job.fits * seconds_at(rows, self._curve)
        if self._affords(expected) and (result := self._try(job, rows)).status == "ok":
            self._ratios[id(group)] = result.seconds / expected

    def _try(self, job: Job, rows: int) -> TaskResult:
        task = job.task if rows == job.training_rows else replace(job.task, train_rows=rows)
        result = self._run(Assignment.of(job)._replace(task=task), TIME_LIMIT)
        self._spent += result.seconds or TIME_LIMIT
        self._trial.start_seconds = max(self._trial.start_seconds, result.start_seconds)
        return result

    def _seconds(self, group: list[Job]) -> float:
        """For each of its jobs. A data set that was not tried is taken to be like the rest."""
        usual = float(np.median([1.0, *self._ratios.values()]))
        ratio = 1.0 if group is self._groups[-1] else self._ratios.get(id(group), usual)
        return ratio * group[0].fits * seconds_at(group[0].training_rows, self._curve)

    def _affords(self, seconds: float) -> bool:
        whole = sum(len(g) * self._seconds(g) for g in self._groups) if self._curve else 0.0
        allowed = min(max(SHARE_OF_THE_RUN * whole, LEAST_SECONDS), MAX_SECONDS)
        return self._spent + seconds <= allowed


def _typical(group: list[Job]) -> Job:
    return group[len(group) // 2]
