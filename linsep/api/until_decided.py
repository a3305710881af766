"""`repeats: {until_decided: N}`: more repeats at fixed looks, only where a claim is still open.

Every step follows from the scores, so a resumed run takes the same steps, from the cache.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from linsep.analysis.effects import Effects, effects_of
from linsep.analysis.forecast import worth_repeating
from linsep.analysis.results import NoiseSetting, Results, ScoreKey
from linsep.analysis.verdicts import Judgement
from linsep.api.collect import Computed, collect
from linsep.config.repeats import Schedule, UntilDecided
from linsep.execute.runner import Progress, TaskResults, Watch
from linsep.plan.jobs import Job, all_jobs
from linsep.plan.plan import Plan
from linsep.store.run import noise_columns

RunJobs = Callable[..., tuple[TaskResults, Progress]]  # takes the jobs, and `watch`


def run_until_decided(
    plan: Plan, run_jobs: RunJobs, watch: Watch = lambda progress: None
) -> Computed:
    """If the plan has a `schedule`, as in a rerun, each comparison stops where that says."""
    repeats = plan.config.validation.repeats
    assert isinstance(repeats, UntilDecided)
    return _Looks(plan, repeats.looks, run_jobs, watch).run()


class _Looks:
    def __init__(self, plan: Plan, looks: list[int], run_jobs: RunJobs, watch: Watch) -> None:
        self.plan, self.looks, self.run_jobs, self.watch = plan, looks, run_jobs, watch
        self.jobs = [(_key_of(job), job) for job in all_jobs(plan)]
        self.repeats = {key: looks[0] for key, _ in self.jobs}
        self.done = Computed(plan, [], {}, Progress(0, 0))

    def run(self) -> Computed:
        self._catch_up()
        results = self._results()
        effects = {
            how: [effects_of(results, claim, how) for claim in self.plan.config.claims]
            for how in results.selections
        }
        schedule = self.plan.schedule or self._look_and_add(effects, results)
        for how, claims in effects.items():
            for claim, stops in zip(claims, schedule.stops[how], strict=True):
                self._ask_for(claim, stops)
        self._catch_up()
        return self.done._replace(plan=replace(self.done.plan, schedule=schedule))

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
                if judgement.looks and (positions := worth_repeating(judgement, self.looks[-1])):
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
            for key in claim.keys_read(comparison):
                self.repeats[key] = max(self.repeats[key], stop)

    def _catch_up(self) -> None:
        """Run what has been asked for and is not yet done."""
        jobs = [job for key, job in self.jobs if job.task.repeat < self.repeats[key]]
        _, _, results, progress = self.done
        if new := [
            job for job in jobs if job.key not in results and job.key not in self.plan.given
        ]:
            more, added = self.run_jobs(new, watch=lambda now: self.watch(self.done.progress + now))
            results, progress = results | more, progress + added
        most: dict[str, int] = {}
        for key, repeats in self.repeats.items():
            most[key.dataset] = max(repeats, most.get(key.dataset, 0))
        dataset_plans = [
            replace(each, repeats=min(each.repeats, most[each.dataset.name]))
            for each in self.plan.dataset_plans
        ]
        self.done = Computed(
            replace(self.plan, dataset_plans=dataset_plans), jobs, results, progress
        )

    def _results(self) -> Results:
        return Results(collect(*self.done))


def _key_of(job: Job) -> ScoreKey:
    setting = NoiseSetting(*noise_columns(job.noise).values())
    return ScoreKey(job.dataset.name, job.label, setting, job.task.protocol.selection)
