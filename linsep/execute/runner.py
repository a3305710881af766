"""Getting every job's outcome: from the cache where it is there, else from a worker."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass

from joblib import cpu_count

from linsep.errors import StorageError
from linsep.execute.cache import TaskCache
from linsep.execute.cluster import run_on_cluster
from linsep.execute.pool import run_locally
from linsep.execute.task_result import TaskResult
from linsep.locations import tasks_folder
from linsep.plan.jobs import Job


@dataclass
class Progress:
    total: int
    reused: int
    effort: float  # of the tasks that were not reused
    computed: int = 0
    failed: int = 0
    effort_done: float = 0.0


def cached_outcomes(jobs: Sequence[Job]) -> dict[str, TaskResult]:
    cache = TaskCache(tasks_folder())
    return {job.key: outcome for job in jobs if (outcome := cache.get(job.key))}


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
    outcomes = {} if fresh else cached_outcomes(jobs)
    distinct = {job.key: job for job in jobs}
    waiting = [job for key, job in distinct.items() if key not in outcomes]
    waiting.sort(key=lambda job: -job.effort)
    progress = Progress(len(distinct), len(outcomes), sum(job.effort for job in waiting))
    watch(progress)
    if not waiting:
        return outcomes, progress
    cache = TaskCache(tasks_folder())
    if scheduler is None:
        finishing = run_locally(waiting, workers or cpu_count(), time_limit)
    else:
        finishing = run_on_cluster(waiting, scheduler, time_limit)
    with closing(finishing):
        for job, outcome in finishing:
            outcomes[job.key] = outcome
            if outcome.status == "ok":
                try:
                    cache.put(job.key, outcome)
                except OSError as error:
                    mend = "Free some space there, or point LINSEP_CACHE elsewhere"
                    raise StorageError(tasks_folder(), error, mend) from None
            progress.computed += 1
            progress.failed += outcome.status != "ok"
            progress.effort_done += job.effort
            watch(progress)
    return outcomes, progress
