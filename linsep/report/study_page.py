"""A study's page as data, which its folder keeps, and the report that is made from that."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal

import pandas as pd
from matplotlib.figure import Figure
from pydantic import BaseModel, ConfigDict

from linsep.report.blocks import Best
from linsep.report.figures.drawings import Drawing, drawing_of, figure_of
from linsep.report.page import Page
from linsep.report.verdict_blocks import HOW_TO_READ, Verdict
from linsep.store.csv_text import write_csv

Cells = Iterable[object]
_CLAIM_COLUMNS = ["claim", "selection", "verdict", "evidence", "note", "about", "next_step"]


class Entry(BaseModel):
    kind: Literal["heading", "text", "bullets", "table", "figure"]
    text: str = ""  # or the caption
    name: str = ""
    level: int = 2
    folded: bool = False
    rows: list[list[str]] = []  # a table's header, body and footer; or one row of bullets
    footer_rows: int = 0
    best: list[tuple[int, int]] = []


class StudyInfo(BaseModel):
    """study.json."""

    model_config = ConfigDict(ser_json_inf_nan="strings")

    format_version: Literal[1]
    title: str
    description: list[str]
    verdicts: list[Verdict]
    checks: list[Verdict]
    entries: list[Entry]


class StudyPage:
    """Takes what a `Page` takes, and keeps it."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.drawings: dict[str, Drawing] = {}

    def heading(self, text: str, level: int = 2) -> None:
        self.entries.append(Entry(kind="heading", text=text, level=level))

    def text(self, text: str) -> None:
        self.entries.append(Entry(kind="text", text=text))

    def bullets(self, items: Iterable[str]) -> None:
        self.entries.append(Entry(kind="bullets", rows=[list(items)]))

    def table(
        self,
        name: str,
        caption: str,
        header: Cells,
        rows: Iterable[Cells],
        footer: Iterable[Cells] = (),
        *,
        folded: bool = False,
    ) -> None:
        closing = list(footer)
        cells = [list(row) for row in (header, *rows, *closing)]
        entry = Entry(kind="table", name=name, text=caption, folded=folded)
        entry.rows, entry.footer_rows = [list(map(str, row)) for row in cells], len(closing)
        entry.best = [
            (line, column)
            for line, row in enumerate(cells)
            for column, cell in enumerate(row)
            if isinstance(cell, Best)
        ]
        self.entries.append(entry)

    def figure(self, name: str, caption: str, figure: Figure, *, folded: bool = False) -> None:
        if name in self.drawings:
            raise ValueError(f"two figures are called '{name}'")
        self.drawings[name] = drawing_of(figure)
        self.entries.append(Entry(kind="figure", name=name, text=caption, folded=folded))


def write_study_report(info: StudyInfo, drawings: Mapping[str, Drawing], folder: Path) -> None:
    with Page(info.title, folder) as page:
        for paragraph in info.description:
            page.text(paragraph)
        if info.verdicts:
            page.heading("Verdicts")
            page.verdicts(info.verdicts)
            page.text(HOW_TO_READ)
        if info.checks:
            page.heading("Checks")
            page.text("These test linsep against a theorem or a target. They judge no paper.")
            rows = [[c.claim, c.verdict, f"{c.evidence} {c.note}".strip()] for c in info.checks]
            page.table("checks", "Each check and its outcome.", ["Check", "Outcome", "Found"], rows)
        for entry in info.entries:
            _add(page, entry, drawings)
    for name, verdicts in {"claims": info.verdicts, "checks": info.checks}.items():
        write_csv(pd.DataFrame(map(vars, verdicts), columns=_CLAIM_COLUMNS), folder / f"{name}.csv")


def _add(page: Page, entry: Entry, drawings: Mapping[str, Drawing]) -> None:
    match entry.kind:
        case "heading":
            page.heading(entry.text, entry.level)
        case "text":
            page.text(entry.text)
        case "bullets":
            page.bullets(entry.rows[0])
        case "figure":
            figure = figure_of(drawings[entry.name])
            page.figure(entry.name, entry.text, figure, folded=entry.folded)
        case "table":
            cells = [list(row) for row in entry.rows]
            for line, column in entry.best:
                cells[line][column] = Best(cells[line][column])
            end = len(cells) - entry.footer_rows
            body, footer = cells[1:end], cells[end:]
            page.table(entry.name, entry.text, cells[0], body, footer, folded=entry.folded)
