"""`repeats: {until_decided: N}`: more repeats at fixed looks, only where a claim is still open.

Every step follows from the scores, so a resumed run takes the same steps, from the cache.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from linsep.analysis.effects import Effects
from linsep.analysis.forecast import worth_repeating
from linsep.analysis.intervals import INCONCLUSIVE
from linsep.analysis.results import NoiseSetting, Results, ScoreKey
from linsep.analysis.verdicts import Judgement
from linsep.api.collect import collect
from linsep.config.repeats import Schedule, UntilDecided
from linsep.execute.runner import Progress
from linsep.execute.task_result import TaskResult
from linsep.plan.jobs import Job, all_jobs
from linsep.plan.plan import Plan
from linsep.store.run import noise_columns

Outcomes = dict[str, TaskResult]
Watch = Callable[[Progress], None]
RunJobs = Callable[..., tuple[Outcomes, Progress]]  # `run_jobs`, given the jobs and `watch`


class Work(NamedTuple):
    """What was done, as `collect` takes it."""

    plan: Plan
    jobs: list[Job]
    outcomes: Outcomes
    progress: Progress


def run_plan(plan: Plan, run_jobs: RunJobs, watch: Watch = lambda progress: None) -> Work:
    """Do the plan's work. If it has a `schedule`, as in a rerun, stop just where that says."""
    jobs, repeats = all_jobs(plan), plan.config.validation.repeats
    if not isinstance(repeats, UntilDecided):
        return Work(plan, jobs, *run_jobs(_to_compute(plan, jobs), watch=watch))
    return _Looks(plan, jobs, repeats.looks, run_jobs, watch).run()


class _Looks:
    def __init__(
        self, plan: Plan, jobs: list[Job], looks: list[int], run_jobs: RunJobs, watch: Watch
    ) -> None:
        self.plan, self.looks, self.run_jobs, self.watch = plan, looks, run_jobs, watch
        self.jobs = [(_cell_of(job), job) for job in jobs]
        self.repeats = {cell: looks[0] for cell, _ in self.jobs}
        self.work = Work(plan, [], {}, Progress(0, 0, []))

    def run(self) -> Work:
        self._catch_up()
        results = self._results()
        effects = {
            how: [Effects(results, claim, how) for claim in self.plan.config.claims]
            for how in results.selections
        }
        schedule = self.plan.schedule or self._look_and_add(effects, results)
        for how, claims in effects.items():
            for claim, stops in zip(claims, schedule.stops[how], strict=True):
                self._ask_for(claim, stops)
        self._catch_up()
        return self.work._replace(plan=replace(self.work.plan, schedule=schedule))

    def _look_and_add(self, effects: dict[str, list[Effects]], results: Results) -> Schedule:
        stops = {
            how: [[self.looks[0]] * len(claim.comparisons) for claim in claims]
            for how, claims in effects.items()
        }
        waiting = [pair for how in effects for pair in zip(effects[how], stops[how], strict=True)]
        for next_look in self.looks[1:]:
            still_open = []
            for claim, own in waiting:
                judgement = Judgement(results, claim.claim, claim.selection, own)
                is_open = judgement.looks and judgement.verdict == INCONCLUSIVE
                if is_open and (positions := worth_repeating(judgement, self.looks[-1])):
                    for position in positions:
                        own[position] = next_look
                    self._ask_for(claim, own)
                    still_open.append((claim, own))
            if not (waiting := still_open):
                break
            self._catch_up()
            if next_look < self.looks[-1]:
                results = self._results()
        return Schedule(looks=self.looks, stops=stops)

    def _ask_for(self, claim: Effects, stops: Sequence[int]) -> None:
        for comparison, stop in zip(claim.comparisons, stops, strict=True):
            for cell in claim.cells_read(comparison):
                self.repeats[cell] = max(self.repeats[cell], stop)

    def _catch_up(self) -> None:
        """Run what has been asked for and is not yet done."""
        jobs = [job for cell, job in self.jobs if job.task.repeat < self.repeats[cell]]
        _, _, outcomes, progress = self.work
        if new := _to_compute(self.plan, (job for job in jobs if job.key not in outcomes)):
            before = progress
            more, added = self.run_jobs(new, watch=lambda now: self.watch(_sum(before, now)))
            outcomes, progress = outcomes | more, _sum(before, added)
            progress.keys = before.keys + added.keys
        most: dict[str, int] = {}
        for cell, repeats in self.repeats.items():
            most[cell.dataset] = max(repeats, most.get(cell.dataset, 0))
        dataset_plans = [
            replace(each, repeats=min(each.repeats, most[each.dataset.name]))
            for each in self.plan.dataset_plans
        ]
        self.work = Work(replace(self.plan, dataset_plans=dataset_plans), jobs, outcomes, progress)

    def _results(self) -> Results:
        return Results(collect(*self.work, 0.0, Path()))


def _to_compute(plan: Plan, jobs: Iterable[Job]) -> list[Job]:
    return [job for job in jobs if job.key not in plan.given]


def _cell_of(job: Job) -> ScoreKey:
    setting = NoiseSetting(*noise_columns(job.noise).values())
    return ScoreKey(job.dataset.name, job.label, setting, job.task.protocol.selection)


def _sum(first: Progress, second: Progress) -> Progress:
    counts = "total", "reused", "computed", "failed"
    sums = {name: getattr(first, name) + getattr(second, name) for name in counts}
    return replace(second, **sums)
