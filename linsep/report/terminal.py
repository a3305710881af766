"""The result of a run, in short, for a terminal."""

from collections.abc import Iterator
from dataclasses import replace

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.padding import Padding
from rich.table import Table as RichTable
from rich.text import Text

from linsep.analysis.intervals import NOT_REPRODUCED, REPRODUCED
from linsep.analysis.ranking import Standing
from linsep.analysis.results import Results
from linsep.analysis.verdicts import judge_claims
from linsep.report import summary
from linsep.report.blocks import Best, Table, Verdicts
from linsep.report.evidence import verdict_of
from linsep.report.score_tables import headline_tables
from linsep.store.run import StoredRun
from linsep.wording import SELECTION_TITLES, one_line

_VERDICT_STYLES = {REPRODUCED: "bold green", NOT_REPRODUCED: "bold red"}


def print_summary(run: StoredRun, console: Console) -> None:
    results = Results(run)
    for table in headline_tables(results):
        console.print()
        console.print(_text(table.caption))
        for part in _fitting(table, console.width):
            console.print(_rich(part))
    if len(results.settings) == 1:
        standing = Standing(results, results.metrics[0], results.settings[0], results.headline)
        if line := summary.leader(standing):
            console.print(_text(line))
    verdicts = Verdicts([verdict_of(judgement) for judgement in judge_claims(results)])
    for number, group in enumerate(verdicts.by_claim(), 1):
        console.print()
        console.print(_text(f"{number}. {group[0].claim}", "bold"))
        for found in group:
            word = _text(found.verdict, _VERDICT_STYLES.get(found.verdict, "bold yellow"))
            under = f", {SELECTION_TITLES[found.selection]}" if found.selection else ""
            rest = _text(f"{under}: {found.evidence}")
            console.print(Padding.indent(Text.assemble(word, rest), 3))
        if group[0].note:
            console.print(Padding.indent(_text(group[0].note, "dim"), 3))
    for line in summary.cautions(results):
        console.print(_text(line, "yellow"))
    for line in summary.failures(results):
        console.print(_text(line, "red"))


def _text(words: str, style: str = "") -> Text:
    """A `Text` is never read as markup, as a plain string would be."""
    return Text(one_line(words), "bold" if isinstance(words, Best) else style)


def _fitting(table: Table, width: int) -> Iterator[Table]:
    """The table in as many parts as the width asks for, each with the first column."""
    lines = [table.header, *table.rows, *table.footer]
    widths = [max(map(cell_len, column)) + 2 for column in zip(*lines, strict=True)]
    parts: list[list[int]] = [[0]]
    for column in range(1, len(widths)):
        if len(parts[-1]) > 1 and sum(widths[kept] for kept in parts[-1]) + widths[column] > width:
            parts.append([0])
        parts[-1].append(column)
    for kept in parts:
        header, *rest = [[line[column] for column in kept] for line in lines]
        body = len(table.rows)
        yield replace(table, header=header, rows=rest[:body], footer=rest[body:])


def _rich(table: Table) -> RichTable:
    shown = RichTable(box=box.HORIZONTALS, padding=(0, 0, 0, 1), pad_edge=False)
    for column, title in enumerate(table.header):
        shown.add_column(_text(title), justify="right" if column else "left", overflow="fold")
    for rows in (table.rows, table.footer):
        for row in rows:
            shown.add_row(*map(_text, row))
        shown.add_section()
    return shown
