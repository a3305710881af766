"""`--dry-run`: the work that a run would do, whether its methods work, and how long it takes."""

import sys
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from linsep.cli.console import plain_console, table
from linsep.config.repeats import UntilDecided
from linsep.execute.forecast import wall_seconds
from linsep.execute.runner import RunOptions, cached_results
from linsep.execute.trial import Trial, try_methods
from linsep.plan.jobs import Job, list_jobs
from linsep.plan.plan import Plan

# Starting up and writing the report, as a multiple of the time that a worker takes to start.
_OVERHEAD = 3
_TRACEBACK_LINES = 4


def show_work(plan: Plan, folder: Path, options: RunOptions) -> int:
    """The exit status."""
    jobs = list({job.key: job for job in list_jobs(plan)}.values())
    with closing(options.executor()) as executor:
        cached = {} if options.fresh else cached_results(jobs, executor)
        waiting = [job for job in jobs if job.key not in cached]
        slots = executor.slots() if waiting else 1
    if waiting:
        print("Trying each method on a few rows…", file=sys.stderr, flush=True)
    trials = try_methods(waiting, options.workers)
    seconds = {key: each for _, trial in trials for key, each in trial.seconds.items()}
    if limit := plan.config.time_limit:
        seconds = {key: min(each, limit) for key, each in seconds.items()}
    _print_table(jobs, cached, seconds)
    fits = sum(job.fits for job in jobs)
    at_most = "At most " if isinstance(plan.config.validation.repeats, UntilDecided) else ""
    print(
        f"\n{at_most}{len(jobs):,} tasks ({len(cached):,} cached), {fits:,} fits. "
        f"Results would go to {folder}."
    )
    if failed := {job.label: (job, trial.failure) for job, trial in trials if trial.failure}:
        for job, failure in failed.values():
            where = failure.traceback.splitlines()[-_TRACEBACK_LINES:-1]
            print(
                f"Error: {job.label} fails on {job.dataset.name}. {failure.status}",
                *where,
                sep="\n",
                file=sys.stderr,
            )
        return 1
    if trials:
        print(_estimate([trial for _, trial in trials], seconds.values(), slots))
        if at_most:
            print("It stops sooner if every claim is decided.")
    return 0


def duration(seconds: float) -> str:
    return str(timedelta(seconds=max(round(seconds), 1)))


def _estimate(trials: list[Trial], seconds: Collection[float], slots: int) -> str:
    start_up = max(trial.start_seconds for trial in trials)
    total = wall_seconds([(1, each) for each in seconds], slots) + _OVERHEAD * start_up
    about = "at least" if any(trial.is_lower_bound for trial in trials) else "about"
    workers = "1 worker" if slots == 1 else f"{slots:,} workers"
    return f"It would take {about} {duration(total)} on {workers}."


def _print_table(jobs: Sequence[Job], cached: Collection[str], seconds: dict[str, float]) -> None:
    counts: dict[tuple[str, ...], Counter[str]] = {}
    for job in jobs:
        line = job.dataset.name, job.label, f"{job.settings_tried:,} of {job.method.grid.size:,}"
        counts.setdefault(line, Counter()).update(
            tasks=1,
            cached=job.key in cached,
            fits=job.fits,
            milliseconds=round(1000 * seconds.get(job.key, 0)),
        )
    numbers = ["tasks", "cached", "fits"]
    rows = [
        [*line, *(f"{count[key]:,}" for key in numbers), f"{count['milliseconds'] / 1000:,.1f}"]
        for line, count in counts.items()
    ]
    header = ["data set", "algorithm", "settings", *numbers, "core-seconds"]
    plain_console().print(table(header, rows, text_columns=2))
