"""The terminal. What is printed may hold a user's text, so it is never markup or an escape code."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

import typer

from linsep.common.errors import InputError, printable

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text


class _PrintableStream:
    """`__wrapped__` is the real stream, for data and for linsep's own styles."""

    def __init__(self, stream: TextIO) -> None:
        self.__wrapped__ = stream

    def write(self, text: str) -> int:
        self.__wrapped__.write(printable(text) if isinstance(text, str) else text)
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__wrapped__, name)


@contextmanager
def guarded_output() -> Iterator[None]:
    """Within this, `print` spells out control characters, and redirected output is UTF-8."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    out, err = _PrintableStream(sys.stdout), _PrintableStream(sys.stderr)
    with redirect_stdout(out), redirect_stderr(err):
        yield


def plain_console(stderr: bool = False) -> "Console":
    from rich.console import Console
    from rich.segment import Segment

    class PrintableConsole(Console):
        def render_str(self, text: str, **options: Any) -> "Text":  # early, so that columns line up
            return super().render_str(printable(text), **options)

        def render(self, *arguments: Any, **options: Any) -> Iterator[Segment]:
            for part in super().render(*arguments, **options):
                yield part if part.control else Segment(printable(part.text), part.style)

    stream = sys.stderr if stderr else sys.stdout
    return PrintableConsole(
        file=getattr(stream, "__wrapped__", stream),
        markup=False,
        emoji=False,
        highlight=False,
        width=None if stream.isatty() else 200,
    )


def table(header: list[str], rows: list[list[str]], text_columns: int = 1) -> "Table":
    from rich import box
    from rich.table import Table

    shown = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for position, title in enumerate(header):
        shown.add_column(
            title, justify="left" if position < text_columns else "right", overflow="fold"
        )
    for row in rows:
        shown.add_row(*row)
    return shown


def ask_to_run(code: list[str], folder: Path, yes: bool) -> None:
    """Raises InputError unless the user agrees to run code that came with `folder`."""
    named = [f"  {name!a}" if not name.isprintable() else f"  {name}" for name in code]
    print(
        f"{folder} names code that would run with your rights:", *named, sep="\n", file=sys.stderr
    )
    try:
        agreed = yes or typer.confirm("Run it?", err=True)
    except typer.Abort:
        agreed = False
    if not agreed:
        raise InputError("Nothing was run. Read that code, then answer yes or pass --yes.")
