"""Tables for a terminal."""

from collections.abc import Iterator

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from linsep.common.wording import one_line
from linsep.report.blocks import Best, Table


def plain_text(words: str, style: str = "") -> Text:
    """A `Text` is never read as markup, as a string would be."""
    return Text(one_line(words), "bold" if isinstance(words, Best) else style)


def print_table(table: Table, console: Console) -> None:
    console.print()
    console.print(plain_text(table.caption))
    for part in _fitting(table, console.width):
        shown = RichTable(box=box.HORIZONTALS, padding=(0, 0, 0, 1), pad_edge=False)
        for column, title in enumerate(part.header):
            is_key = column < part.key_columns
            shown.add_column(
                plain_text(title), justify="left" if is_key else "right", overflow="fold"
            )
        for rows in (part.rows, part.footer):
            for row in rows:
                shown.add_row(*map(plain_text, row))
            shown.add_section()
        console.print(shown)


def _fitting(table: Table, width: int) -> Iterator[Table]:
    """The table in as many parts as the width asks for, each with the columns that name rows."""
    columns = zip(table.header, *table.rows, *table.footer, strict=True)
    widths = [max(map(cell_len, column)) + 2 for column in columns]
    keys = list(range(table.key_columns))
    parts = [keys.copy()]
    for column in range(len(keys), len(widths)):
        if parts[-1] != keys and sum(widths[kept] for kept in [*parts[-1], column]) > width:
            parts.append(keys.copy())
        parts[-1].append(column)
    return map(table.with_columns, parts)
