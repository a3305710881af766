"""A run as the terminal shows it: notes, progress, the summary, and what to do after a stop."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from typer import Exit

from linsep.api.planning import make_plan
from linsep.api.running import Finished, destination, execute
from linsep.cli.console import plain_console
from linsep.cli.dry_run import duration, show_work
from linsep.config.source import Source
from linsep.execute.runner import Progress, RunOptions, Watch
from linsep.plan.plan import Plan
from linsep.report.terminal import print_summary
from linsep.store.publish import FAILED_RUN
from linsep.store.run import FAILURE_LOG

INTERRUPTED = 130
SECONDS_BETWEEN_LINES = 10
SECONDS_BETWEEN_MOVES = 0.2
SECONDS_BEFORE_AN_ESTIMATE = 2  # from the first task's end: short tasks start slowly


def start(source: Source, options: RunOptions, dry_run: bool) -> int:
    """Plan the experiment and run it. Gives the exit status."""
    with options.planning():
        plan = make_plan(source, options)
    folder = destination(plan, options)
    notes = [f"{s.dataset.name}: {note}" for s in plan.dataset_plans for note in s.dataset.notes]
    for note in [*notes, *plan.notes]:
        print(note)
    if dry_run:
        return show_work(plan, folder, options)
    return int(run_with_progress(plan, options).run.info.tasks.failed > 0)


def run_with_progress(plan: Plan, options: RunOptions, command: str = "run") -> Finished:
    try:
        with _showing_progress(plan.name) as watch:
            finished = execute(plan, options, watch, command)
    except KeyboardInterrupt:
        again = "the same command again" + (", without --fresh," if options.fresh else "")
        resume = f" Finished tasks are kept: run {again} to go on." if command == "run" else ""
        print(f"\nStopped.{resume}", file=sys.stderr)
        raise Exit(INTERRUPTED) from None
    print_summary(finished.run, plain_console())
    tasks = finished.run.info.tasks
    print(
        f"\n{tasks.total:,} tasks: {tasks.reused:,} reused from the cache, "
        f"{tasks.total - tasks.reused:,} computed. Report: {finished.folder / 'report.html'}"
    )
    if tasks.failed:
        _print_failures(finished)
    return finished


def _print_failures(finished: Finished) -> None:
    scores, folder = finished.run.scores, finished.folder
    causes = scores.loc[scores["status"] != "ok", ["algorithm", "status"]].drop_duplicates()
    lines = [f"{finished.run.info.tasks.failed:,} tasks failed. Tracebacks: {folder / FAILURE_LOG}"]
    lines += [f"  {label}: {status}" for label, status in causes.head(5).to_numpy()]
    if folder.name == FAILED_RUN:
        lines.append(f"The earlier results in {folder.parent} are unchanged.")
    print(*lines, sep="\n", file=sys.stderr)


@contextmanager
def _showing_progress(name: str) -> Iterator[Watch]:
    """A bar on a terminal, and plain lines anywhere else."""
    if not sys.stderr.isatty():

        def print_line(status: str, _: float) -> None:
            print(f"{name}: {status}", file=sys.stderr, flush=True)

        yield _watch(print_line, SECONDS_BETWEEN_LINES)
        return
    from rich import progress as bars

    columns = bars.BarColumn(), bars.TextColumn("{task.description}", markup=False)
    with bars.Progress(*columns, console=plain_console(stderr=True), transient=True) as display:
        bar = display.add_task("", total=1)

        def move_bar(status: str, share: float) -> None:
            display.update(bar, completed=share, description=status)

        yield _watch(move_bar, SECONDS_BETWEEN_MOVES)


def _watch(show: Callable[[str, float], None], interval: float) -> Watch:
    """`show` takes a line of text and the share that is done."""
    start, shown, first_ended = monotonic(), -interval, None

    def watch(progress: Progress) -> None:
        nonlocal shown, first_ended
        elapsed, done = monotonic() - start, progress.reused + progress.computed
        if progress.computed and first_ended is None:
            first_ended = elapsed
        if done < progress.total and elapsed - shown < interval:
            return
        shown, share = elapsed, done / max(progress.total, 1)
        parts = [f"{done:,}/{progress.total:,} tasks"]
        parts += [
            f"{n:,} {kind}" for kind in ("reused", "failed") if (n := getattr(progress, kind))
        ]
        is_settled = first_ended is not None and elapsed > first_ended + SECONDS_BEFORE_AN_ESTIMATE
        if done < progress.total and is_settled and (left := progress.seconds_left()) is not None:
            parts.append(f"about {duration(left)} left")
            share = elapsed / (elapsed + left)
        show(", ".join(parts), share)

    return watch
