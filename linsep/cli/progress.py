"""Progress with the time left: a bar on a terminal, and plain lines anywhere else."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from time import monotonic

from linsep.cli.console import plain_console
from linsep.execute.runner import Progress

SECONDS_BETWEEN_LINES = 10
SECONDS_BETWEEN_MOVES = 0.2
SECONDS_BEFORE_AN_ESTIMATE = 2  # from the first task's end: short tasks start slowly

Watch = Callable[[Progress], None]


def duration(seconds: float) -> str:
    return str(timedelta(seconds=max(round(seconds), 1)))


@contextmanager
def showing_progress(name: str) -> Iterator[Watch]:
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
