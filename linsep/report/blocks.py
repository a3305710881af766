"""The things that a page is made of. All their text is plain: each format escapes it itself."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import pandas as pd

from linsep.report.verdict_blocks import Verdicts

Row = Sequence[str]
RECONSTRUCTED = "†"  # ends the name of a method that was rebuilt from a description
_NUMERIC = re.compile(r"[(<>+−-]? ?\d|–$|failed|time-out$|too noisy$|timed once$|$")


class Best(str):
    """Text that is set in bold: a table's cell, or a name in a figure."""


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
    reconstructions: Sequence[str] = ()  # the labels that it marks as such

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
    pdf: bytes
    inches: tuple[float, float]
    folded: bool = False
    data: pd.DataFrame | None = None  # the numbers that it shows, for a CSV file beside it
    reconstructions: Sequence[str] = ()


@dataclass(frozen=True)
class DataFile:
    """A CSV file that is written beside the page, and not shown on it."""

    name: str
    data: pd.DataFrame


Block = Heading | Text | Bullets | Table | Picture | Verdicts | DataFile
Captioned = TypeVar("Captioned", Table, Picture)


def with_reconstructions(
    block: Captioned, texts: Iterable[str], labels: Sequence[str]
) -> Captioned:
    """If the block's texts name any of these methods, its caption explains their mark."""
    marked = "\n".join({text for text in (*texts, block.caption) if RECONSTRUCTED in text})
    if not (marked and labels):
        return block
    named = [x for x in labels if re.search(rf"(?<![\w-]){re.escape(x)}{RECONSTRUCTED}", marked)]
    note = f"{RECONSTRUCTED}: a reconstruction, which may differ from its authors' method."
    return replace(block, caption=f"{block.caption} {note}", reconstructions=named)
