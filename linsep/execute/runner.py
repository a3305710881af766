"""Getting every job's outcome: from the cache where it is there, else from a worker."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass

from linsep.common.errors import StorageError
from linsep.common.locations import tasks_folder
from linsep.common.resources import set_memory_for_a_task
from linsep.execute.cache import TaskCache
from linsep.execute.cluster import Cluster
from linsep.execute.forecast import Forecast, in_telling_order
from linsep.execute.pool import Pool
from linsep.execute.task_result import TaskResult
from linsep.plan.jobs import Job


@dataclass
class Progress:
    total: int
    reused: int
    keys: list[str]
    computed: int = 0
    failed: int = 0
    seconds_left: Callable[[], float | None] = lambda: None  # None until it can be told well


@contextmanager
def planning_for(scheduler: str | None) -> Iterator[None]:
    """A cluster's workers judge what fits in their memory; this machine's says nothing of it."""
    set_memory_for_a_task(None if scheduler is None else sys.maxsize)
    try:
        yield
    finally:
        set_memory_for_a_task(None)


def executor_for(workers: int | None, scheduler: str | None) -> Pool | Cluster:
    return Pool(workers) if scheduler is None else Cluster(scheduler)


def cached_outcomes(jobs: Sequence[Job], executor: Pool | Cluster) -> dict[str, TaskResult]:
    """Leaves out those that read a file which has changed since."""
    cache = TaskCache(tasks_folder())
    found = {job.key: outcome for job in jobs if (outcome := cache.get(job.key))}
    paths = {path for outcome in found.values() for path in outcome.files_read}
    now = executor.file_states(paths) if paths else {}
    return {key: each for key, each in found.items() if each.files_read.items() <= now.items()}


def run_jobs(
    jobs: Sequence[Job],
    *,
    workers: int | None = None,
    fresh: bool = False,
    scheduler: str | None = None,
    time_limit: float | None = None,
    watch: Callable[[Progress], None] = lambda progress: None,
) -> tuple[dict[str, TaskResult], Progress]:
    """Outcomes by the jobs' keys. Each success is cached as it arrives."""
    with closing(executor_for(workers, scheduler)) as executor:
        outcomes = {} if fresh else cached_outcomes(jobs, executor)
        distinct = {job.key: job for job in jobs}
        waiting = in_telling_order([job for key, job in distinct.items() if key not in outcomes])
        progress = Progress(len(distinct), len(outcomes), list(distinct))
        watch(progress)
        if not waiting:
            return outcomes, progress
        forecast = Forecast(waiting)
        progress.seconds_left = lambda: forecast.seconds_left(executor.slots())
        with closing(executor.run(waiting, time_limit)) as finishing:
            for job, outcome in finishing:
                outcomes[job.key] = outcome
                if outcome.status == "ok":
                    _store(job.key, outcome)
                progress.computed += 1
                progress.failed += outcome.status != "ok"
                forecast.add(job, outcome.seconds or time_limit or 0.0)
                watch(progress)
    return outcomes, progress


def _store(key: str, outcome: TaskResult) -> None:
    try:
        TaskCache(tasks_folder()).put(key, outcome)
    except OSError as error:
        raise StorageError(tasks_folder(), error, "point LINSEP_CACHE elsewhere") from None
