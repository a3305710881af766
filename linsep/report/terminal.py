"""The result of a run, in short, for a terminal."""

from collections.abc import Iterator, Sequence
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
from linsep.report.blocks import Best, Table
from linsep.report.evidence import shared_caveats, verdict_of
from linsep.report.figures.interval_plot import in_characters
from linsep.report.render.verdicts import scope
from linsep.report.score_tables import headline_tables
from linsep.report.verdict_blocks import Verdict, Verdicts
from linsep.store.run import StoredRun
from linsep.wording import one_line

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
    judgements = judge_claims(results)
    _print_verdicts([verdict_of(judgement) for judgement in judgements], console)
    for line in shared_caveats(judgements, results):
        console.print(_text(line, "dim"))
    for line in summary.cautions(results):
        console.print(_text(line, "yellow"))
    for line in summary.failures(results):
        console.print(_text(line, "red"))


def print_study(verdicts: Sequence[Verdict], checks: Sequence[Verdict], console: Console) -> None:
    _print_verdicts(verdicts, console)
    for check in checks:
        console.print(_text(f"Check {check.verdict}: {check.claim} {check.evidence}"))


def _print_verdicts(verdicts: Sequence[Verdict], console: Console) -> None:
    for number, group in enumerate(Verdicts(verdicts).by_claim(), 1):
        console.print()
        console.print(_text(f"{number}. {group[0].claim}", "bold"))
        for found in group:
            heading = _text(found.verdict, _VERDICT_STYLES.get(found.verdict, "yellow"))
            heading = Text.assemble(heading, f", {scope(found)}" if scope(found) else "")
            if found.plot:
                marks = in_characters(found.plot)
                plot = ((mark, "blue" if is_needed else "") for mark, is_needed in marks)
                heading = Text.assemble(*plot, "  ", heading)
            remarks = (_text(line, "italic") for line in (found.next_step, found.note) if line)
            for line in (heading, _text(found.evidence), *remarks):
                console.print(Padding.indent(line, 3))
    if verdicts:
        console.print()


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
