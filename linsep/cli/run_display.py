"""Carrying out a plan in front of a user: progress, the summary, and what to do after a stop."""

import sys
from collections import Counter
from pathlib import Path

from typer import Exit

from linsep.api.planning import make_plan
from linsep.api.running import Finished, carry_out, folder_for
from linsep.cli.console import plain_console, table
from linsep.cli.progress import showing_progress
from linsep.config.source import Source
from linsep.execute.runner import cached_outcomes
from linsep.plan.jobs import list_jobs
from linsep.plan.planner import Plan
from linsep.store.publish import FAILED_RUN, check_destination
from linsep.store.run import FAILURE_LOG

INTERRUPTED = 130


def start(
    source: Source,
    out: Path | None,
    jobs: int | None,
    fresh: bool,
    replace: bool,
    dry_run: bool,
    scheduler: str | None,
) -> int:
    """The exit status."""
    plan = make_plan(source)
    check_destination(folder_for(plan, out), plan.name, replace)
    for dataset in (subject.dataset for subject in plan.subjects):
        for note in dataset.notes:
            print(f"{dataset.name}: {note}")
    if dry_run:
        _list_work(plan, fresh, folder_for(plan, out))
        return 0
    return int(conduct(plan, out, jobs, fresh, replace, scheduler).run.info.tasks.failed > 0)


def conduct(
    plan: Plan,
    out: Path | None,
    jobs: int | None,
    fresh: bool,
    replace: bool,
    scheduler: str | None = None,
) -> Finished:
    try:
        with showing_progress(plan.name) as watch:
            finished = carry_out(
                plan,
                out,
                workers=jobs,
                fresh=fresh,
                replace=replace,
                scheduler=scheduler,
                watch=watch,
            )
    except KeyboardInterrupt:
        again = "the same command again" + ", without --fresh," * fresh
        print(f"\nStopped. Finished tasks are kept: run {again} to go on.", file=sys.stderr)
        raise Exit(INTERRUPTED) from None
    from linsep.report.terminal import print_summary

    print_summary(finished.run, plain_console())
    _say_how_it_ended(finished)
    return finished


def _say_how_it_ended(finished: Finished) -> None:
    tasks, folder = finished.run.info.tasks, finished.folder
    print(
        f"\n{tasks.total:,} tasks: {tasks.reused:,} reused from the cache, "
        f"{tasks.total - tasks.reused:,} computed. Report: {folder / 'report.html'}"
    )
    if tasks.failed:
        scores = finished.run.scores
        causes = scores.loc[scores["status"] != "ok", ["algorithm", "status"]].drop_duplicates()
        lines = [f"{tasks.failed:,} tasks failed. Tracebacks: {folder / FAILURE_LOG}"]
        lines += [f"  {label}: {status}" for label, status in causes.head(5).to_numpy()]
        if folder.name == FAILED_RUN:
            lines.append(f"The earlier results in {folder.parent} are unchanged.")
        print(*lines, sep="\n", file=sys.stderr)


def _list_work(plan: Plan, fresh: bool, folder: Path) -> None:
    jobs = list({job.key: job for job in list_jobs(plan)}.values())
    cached = {} if fresh else cached_outcomes(jobs)
    counts: dict[tuple[str, ...], Counter[str]] = {}
    for job in jobs:
        line = job.dataset.name, job.label, f"{job.cells:,} of {job.method.grid.size:,}"
        counts.setdefault(line, Counter()).update(tasks=1, cached=job.key in cached, fits=job.fits)
    numbers = ["tasks", "cached", "fits"]
    rows = [[*line, *(f"{count[key]:,}" for key in numbers)] for line, count in counts.items()]
    plain_console().print(table(["data set", "algorithm", "cells", *numbers], rows, text_columns=2))
    print(
        f"\n{len(jobs):,} tasks ({len(cached):,} cached), {sum(job.fits for job in jobs):,} fits. "
        f"Results would go to {folder}."
    )
