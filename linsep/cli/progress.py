"""Progress with the time left: a bar on a terminal, and plain lines anywhere else."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from time import monotonic

from rich import progress as bars

from linsep.cli.console import plain_console
from linsep.execute.runner import Progress

SECONDS_BETWEEN_LINES = 10


@contextmanager
def showing_progress(name: str) -> Iterator[Callable[[Progress], None]]:
    start = monotonic()
    if not sys.stderr.isatty():
        printed = -float(SECONDS_BETWEEN_LINES)

        def print_line(progress: Progress) -> None:
            nonlocal printed
            elapsed = monotonic() - start
            is_last = progress.reused + progress.computed == progress.total
            if is_last or elapsed - printed >= SECONDS_BETWEEN_LINES:
                printed = elapsed
                print(f"{name}: {_status(progress, elapsed)}", file=sys.stderr, flush=True)

        yield print_line
        return
    columns = bars.BarColumn(), bars.TextColumn("{task.description}", markup=False)
    with bars.Progress(*columns, console=plain_console(stderr=True), transient=True) as display:
        bar = display.add_task(name, total=1)

        def move_bar(progress: Progress) -> None:
            done = progress.effort_done / progress.effort if progress.effort else 1
            display.update(bar, completed=done, description=_status(progress, monotonic() - start))

        yield move_bar


def _status(progress: Progress, elapsed: float) -> str:
    done = progress.reused + progress.computed
    parts = [f"{done:,}/{progress.total:,} tasks"]
    parts += [f"{n:,} {what}" for what in ("reused", "failed") if (n := getattr(progress, what))]
    if done == progress.total:
        parts.append("writing the report")
    elif progress.effort_done > progress.effort / 100:  # before that, start-up swamps the rate
        left = elapsed * (progress.effort / progress.effort_done - 1)
        parts.append(f"about {timedelta(seconds=round(left))} left")
    return ", ".join(parts)
