"""The terminal. What is printed is never read as markup, since it may hold a user's text."""

import sys

from rich import box
from rich.console import Console
from rich.table import Table


def plain_console(stderr: bool = False) -> Console:
    is_terminal = (sys.stderr if stderr else sys.stdout).isatty()
    width = None if is_terminal else 200
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)


def table(header: list[str], rows: list[list[str]], text_columns: int = 1) -> Table:
    shown = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for position, title in enumerate(header):
        shown.add_column(
            title, justify="left" if position < text_columns else "right", overflow="fold"
        )
    for row in rows:
        shown.add_row(*row)
    return shown
