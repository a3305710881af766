"""The things that a page is made of. All their text is plain: each format escapes it itself."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import pandas as pd

from linsep.report.verdict_blocks import Verdicts

Row = Sequence[str]
_NUMERIC = re.compile(r"[(<>+−-]? ?\d|–$|failed|$")


class Best(str):
    """A table cell that is set in bold."""


@dataclass(frozen=True)
class Heading:
    text: str
    level: int


@dataclass(frozen=True)
class Text:
    text: str


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Table:
    name: str
    caption: str
    header: Row
    rows: Sequence[Row]
    footer: Sequence[Row] = ()
    folded: bool = False  # starts closed on the page
    data: pd.DataFrame | None = None  # what the CSV file holds, if not the cells as shown
    key_columns: int = 1  # those that name a row, and are repeated if the table is split

    def numeric_columns(self) -> list[bool]:
        return [
            column > 0 and all(_NUMERIC.match(row[column]) for row in self.rows)
            for column in range(len(self.header))
        ]

    def with_columns(self, columns: Sequence[int]) -> "Table":
        header, *rest = (
            [row[c] for c in columns] for row in (self.header, *self.rows, *self.footer)
        )
        return replace(
            self, header=header, rows=rest[: len(self.rows)], footer=rest[len(self.rows) :]
        )


@dataclass(frozen=True)
class Picture:
    name: str
    caption: str
    png: bytes
    inches: tuple[float, float]
    folded: bool = False


Block = Heading | Text | Bullets | Table | Picture | Verdicts
