"""One page of results, written as README.md and report.html, with tables/ and figures/ beside it.

    with Page("Title", folder) as page:
        page.heading("Scores")
        page.table("scores", "Accuracy, %.", ["set", "A", "B"], [["heart", Best("84.1"), "83.0"]])
        figure, (axes,) = style.panels([""], "rows", "seconds")
        page.figure("time", "Training time.", figure)

Figures must be drawn inside the `with` block, where the house style is in force.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Self

import pandas as pd
from matplotlib.figure import Figure

from linsep.report.blocks import Block, Bullets, Heading, Picture, Table, Text
from linsep.report.figures import style
from linsep.report.file_names import FileNames
from linsep.report.render import html, latex, markdown
from linsep.report.render.verdicts import plot_files
from linsep.report.verdict_blocks import Verdict, Verdicts
from linsep.store.csv_text import write_csv

Cells = Iterable[object]
_MINUS = re.compile(r"^−(?=[\d.]+$)")


class Page:
    def __init__(self, title: str, folder: Path) -> None:
        self.title = title
        self.folder = folder
        self.blocks: list[Block] = []
        self._names = {"tables": FileNames(latex.DOCUMENT), "figures": FileNames()}
        self._style = ExitStack()

    def __enter__(self) -> Self:
        self._style.enter_context(style.applied())
        return self

    def __exit__(self, error_type: type | None, *_: object) -> None:
        self._style.close()
        if error_type is None:
            self._write()

    def heading(self, text: str, level: int = 2) -> None:
        self.blocks.append(Heading(text, level))

    def text(self, text: str) -> None:
        if text:
            self.blocks.append(Text(text))

    def bullets(self, items: Iterable[str]) -> None:
        if kept := list(items):
            self.blocks.append(Bullets(kept))

    def verdicts(self, verdicts: Sequence[Verdict]) -> None:
        if verdicts:
            self.blocks.append(block := Verdicts(verdicts))
            for name, picture in plot_files(block).items():
                (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
                _write_text(self.folder / name, picture)

    def table(
        self,
        name: str,
        caption: str,
        header: Cells,
        rows: Iterable[Cells],
        footer: Iterable[Cells] = (),
        *,
        data: pd.DataFrame | None = None,
        folded: bool = False,
    ) -> None:
        """Add a `Table` made of any cells that can be shown as text."""
        body, closing = [_texts(row) for row in rows], [_texts(row) for row in footer]
        self.add(Table(name, caption, _texts(header), body, closing, folded, data))

    def add(self, table: Table) -> None:
        path = self._new_path("tables", table.name)
        table = replace(table, name=path.name)
        self.blocks.append(table)
        data = table.data
        if data is None:
            plain = [[_plain(cell) for cell in row] for row in (*table.rows, *table.footer)]
            data = pd.DataFrame(plain, columns=table.header)
        write_csv(data, path.with_suffix(".csv"))
        _write_text(path.with_suffix(".md"), markdown.table(table))
        _write_text(path.with_suffix(".tex"), latex.table(table))

    def figure(self, name: str, caption: str, figure: Figure, *, folded: bool = False) -> None:
        path = self._new_path("figures", name)
        png = style.save(figure, path)
        inches = figure.get_figwidth(), figure.get_figheight()
        self.blocks.append(Picture(path.name, caption, png, inches, folded))

    def _new_path(self, subfolder: str, name: str) -> Path:
        (self.folder / subfolder).mkdir(parents=True, exist_ok=True)
        return self.folder / subfolder / self._names[subfolder].take(name)

    def _write(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        _write_text(self.folder / "README.md", markdown.page(self.title, self.blocks))
        _write_text(self.folder / "report.html", html.page(self.title, self.blocks))
        if tables := [block for block in self.blocks if isinstance(block, Table)]:
            _write_text(self.folder / "tables" / f"{latex.DOCUMENT}.tex", latex.document(tables))


def _plain(cell: str) -> str:
    """A number as a spreadsheet reads it."""
    return _MINUS.sub("-", cell)


def _texts(cells: Cells) -> list[str]:
    return [cell if isinstance(cell, str) else str(cell) for cell in cells]


def _write_text(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", newline="\n")
