"""Getting every job's result: from the cache where it can be trusted, else from a worker."""

import json
import sys
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from linsep.common.errors import printable
from linsep.common.metrics import METRICS
from linsep.common.resources import set_memory_for_a_task
from linsep.common.sources import digest
from linsep.execute.cache import TaskCache, TaskResult
from linsep.execute.cluster import Cluster
from linsep.execute.forecast import Forecast, in_starting_order
from linsep.execute.pool import Pool
from linsep.plan.jobs import Job

TaskResults = dict[str, TaskResult]  # by the job's key

_MAY_VARY = ("diagnostics", "cell_error")  # details that can hold a time or a memory address
_CHANGED = (
    "{} no longer gives its cached scores, so they are all computed again. Either something that "
    "it reads has changed, or it draws random numbers without its `random_state`."
)


@dataclass(frozen=True)
class RunOptions:
    """How an experiment is run, and where it goes. None of this moves a score."""

    out: Path | None = None
    workers: int | None = None
    fresh: bool = False
    replace: bool = False
    scheduler: str | None = None

    def executor(self) -> Pool | Cluster:
        return Pool(self.workers) if self.scheduler is None else Cluster(self.scheduler)

    @contextmanager
    def planning(self) -> Iterator[None]:
        """A cluster's workers judge what fits in their memory, so planning refuses no size."""
        set_memory_for_a_task(None if self.scheduler is None else sys.maxsize)
        try:
            yield
        finally:
            set_memory_for_a_task(None)


@dataclass
class Progress:
    total: int
    reused: int
    computed: int = 0
    failed: int = 0
    seconds_left: Callable[[], float | None] = lambda: None  # None until it can be estimated

    def __add__(self, later: Self) -> Self:
        counts = "total", "reused", "computed", "failed"
        return replace(later, **{n: getattr(self, n) + getattr(later, n) for n in counts})


Watch = Callable[[Progress], None]


def cached_results(jobs: Sequence[Job], executor: Pool | Cluster) -> TaskResults:
    """Leaves out those that read a file which has changed since."""
    cache = TaskCache()
    found = {job.key: result for job in jobs if (result := cache.get(job.key))}
    paths = {path for result in found.values() for path in result.files_read}
    now = executor.file_states(paths) if paths else {}
    return {key: each for key, each in found.items() if each.files_read.items() <= now.items()}


def run_jobs(
    jobs: Sequence[Job],
    options: RunOptions,
    time_limit: float | None = None,
    watch: Watch = lambda progress: None,
) -> tuple[TaskResults, Progress]:
    """Each success is cached as it arrives.

    A plug-in can have inputs that no key covers, such as an environment variable or a file that a
    C library reads. So some of its cached tasks are computed again as spot checks, and if one
    comes out differently, all of them are.
    """
    distinct = list({job.key: job for job in jobs}.values())
    with closing(options.executor()) as executor:
        cached = {} if options.fresh else cached_results(distinct, executor)
        runner = _Runner(executor, time_limit, watch, cached, Progress(len(distinct), len(cached)))
        runner.complete(distinct)
    return runner.results, runner.progress


@dataclass
class _Runner:
    executor: Pool | Cluster
    time_limit: float | None
    watch: Watch
    results: TaskResults  # at first, the cached ones
    progress: Progress
    run_id: str = field(default_factory=lambda: uuid.uuid4().hex)
    changed: set[str] = field(default_factory=set)  # the labels of methods that failed a check

    def complete(self, jobs: list[Job]) -> None:
        missing = [job for job in jobs if job.key not in self.results]
        in_doubt = [job for job in jobs if job.key in self.results and job.method.runs_outside_code]
        checks = _spot_checks(in_doubt, self.results)
        self._compute(checks + in_starting_order(missing))
        outdated = []
        for job in (job for job in in_doubt if self.results[job.key].run_id != self.run_id):
            if job.label in self.changed:
                outdated.append(job)
            else:
                self._keep(job, self.results[job.key])
        if outdated:
            self._compute(in_starting_order(outdated))

    def _compute(self, jobs: list[Job]) -> None:
        progress, forecast = self.progress, Forecast(jobs)
        progress.reused -= sum(job.key in self.results for job in jobs)
        progress.seconds_left = lambda: forecast.seconds_left(self.executor.slots())
        self.watch(progress)
        if not jobs:
            return
        with closing(self.executor.run(jobs, self.time_limit)) as finishing:
            for job, result in finishing:
                forecast.add(job, result.seconds or self.time_limit or 0.0)
                self._receive(job, result)
                self.watch(progress)

    def _receive(self, job: Job, result: TaskResult) -> None:
        if (cached := self.results.get(job.key)) and job.label not in self.changed:
            if _answers(result) == _answers(cached):
                self.progress.reused += 1
                self._keep(job, cached)
                return
            self.changed.add(job.label)
            if result.status == "ok":
                print(printable(_CHANGED.format(job.label)), file=sys.stderr)
        self._keep(job, result)
        self.progress.computed += 1
        self.progress.failed += result.status != "ok"

    def _keep(self, job: Job, result: TaskResult) -> None:
        self.results[job.key] = replace(result, run_id=self.run_id)
        if result.status == "ok":
            TaskCache().put(job.key, self.results[job.key])


def _spot_checks(jobs: list[Job], cached: TaskResults) -> list[Job]:
    """The cheapest job of each method on each data set, from each run that left some of them.

    Two runs may have had different inputs, so a check of one says nothing of the other. Among equal
    jobs the choice changes from run to run, so that a change which spares one fold is found later.
    """
    cheapest: dict[tuple[str, str, str], Job] = {}
    for job in sorted(jobs, key=lambda job: (job.effort, digest(job.key, cached[job.key].run_id))):
        cheapest.setdefault((job.label, job.dataset.name, cached[job.key].run_id), job)
    return list(cheapest.values())


def _answers(result: TaskResult) -> str:
    """All that the same inputs must give again."""
    return json.dumps(
        [
            [record["columns"].get(name) for name in (*METRICS, "params")]
            + [value for key, value in record["details"].items() if key not in _MAY_VARY]
            for record in result.records
        ]
    )
