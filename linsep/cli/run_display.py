"""Carrying out a plan in front of a user: progress, the summary, and what to do after a stop."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text
from typer import Exit

from linsep.cli.console import plain_console
from linsep.config.source import Source
from linsep.execute.last_run import LastRun, Outcome
from linsep.execute.opened_files import OpenedFiles, texts_within

if TYPE_CHECKING:  # imported late: a run that would change nothing needs none of them
    from linsep.api.running import Finished
    from linsep.execute.runner import Progress
    from linsep.plan.plan import Plan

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
    console = plain_console()
    asked = source.values, source.folder, source.default_name, out
    last_run = LastRun(*asked, console.width, console.encoding)
    if not (fresh or dry_run) and (outcome := last_run.if_unchanged()):
        _show_again(outcome, console)
        return 0

    from linsep.api.planning import make_plan
    from linsep.api.running import folder_for
    from linsep.execute.runner import planning_for
    from linsep.plan.code_keys import runs_outside_code
    from linsep.store.publish import check_destination

    opened, named = OpenedFiles(), (str(source.folder / t) for t in texts_within(source.values))
    with planning_for(scheduler), opened.watching(named):
        plan = make_plan(source)
    folder = folder_for(plan, out)
    check_destination(folder, plan.name, replace)
    notes = [f"{s.dataset.name}: {note}" for s in plan.dataset_plans for note in s.dataset.notes]
    notes += plan.notes
    for note in notes:
        print(note)
    if dry_run:
        from linsep.cli.dry_run import show_work

        return show_work(plan, folder, jobs, fresh, scheduler)
    console.record = True
    finished, progress = _execute(plan, out, jobs, fresh, replace, scheduler, console)
    methods = [method for planned in plan.dataset_plans for method in planned.methods.values()]
    is_whole = not progress.failed and len(progress.keys) == finished.run.info.tasks.total
    if is_whole and not any(map(runs_outside_code, methods)):
        summary = console.export_text(styles=True)
        last_run.remember(Outcome(str(folder), progress.keys, opened.states(), notes, summary))
    return int(progress.failed > 0)


def run_with_progress(
    plan: "Plan", out: Path | None, jobs: int | None, fresh: bool, replace: bool
) -> "Finished":
    return _execute(plan, out, jobs, fresh, replace, None, plain_console())[0]


def _execute(
    plan: "Plan",
    out: Path | None,
    jobs: int | None,
    fresh: bool,
    replace: bool,
    scheduler: str | None,
    console: Console,
) -> tuple["Finished", "Progress"]:
    from linsep.api.running import execute
    from linsep.cli.progress import showing_progress
    from linsep.report.terminal import print_summary

    latest: list[Progress] = []
    try:
        with showing_progress(plan.name) as show:

            def watch(progress: "Progress") -> None:
                latest[:] = [progress]
                show(progress)

            finished = execute(
                plan,
                out,
                workers=jobs,
                fresh=fresh,
                replace=replace,
                scheduler=scheduler,
                watch=watch,
            )
    except KeyboardInterrupt:
        again = "the same command again, without --fresh," if fresh else "the same command again"
        print(f"\nStopped. Finished tasks are kept: run {again} to go on.", file=sys.stderr)
        raise Exit(INTERRUPTED) from None
    print_summary(finished.run, console)
    tasks = finished.run.info.tasks
    _print_counts(tasks.total, tasks.reused, finished.folder)
    if tasks.failed:
        _print_failures(finished)
    return finished, latest[0]


def _show_again(outcome: Outcome, console: Console) -> None:
    for note in outcome.notes:
        print(note)
    console.print(Text.from_ansi(outcome.summary.removesuffix("\n")), soft_wrap=True)
    _print_counts(len(outcome.task_keys), len(outcome.task_keys), Path(outcome.folder))


def _print_counts(total: int, reused: int, folder: Path) -> None:
    print(
        f"\n{total:,} tasks: {reused:,} reused from the cache, "
        f"{total - reused:,} computed. Report: {folder / 'report.html'}"
    )


def _print_failures(finished: "Finished") -> None:
    from linsep.store.publish import FAILED_RUN
    from linsep.store.run import FAILURE_LOG

    scores, folder = finished.run.scores, finished.folder
    causes = scores.loc[scores["status"] != "ok", ["algorithm", "status"]].drop_duplicates()
    lines = [f"{finished.run.info.tasks.failed:,} tasks failed. Tracebacks: {folder / FAILURE_LOG}"]
    lines += [f"  {label}: {status}" for label, status in causes.head(5).to_numpy()]
    if folder.name == FAILED_RUN:
        lines.append(f"The earlier results in {folder.parent} are unchanged.")
    print(*lines, sep="\n", file=sys.stderr)
