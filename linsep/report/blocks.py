"""The things that a page is made of. All their text is plain: each format escapes it itself."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import inf, nan
from typing import TypeVar

import pandas as pd

from linsep.common.wording import SELECTION_TITLES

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


@dataclass(frozen=True)
class Span:
    """An effect with its interval, and the wider one that new rows would need."""

    mean: float
    low: float = nan
    high: float = nan
    wide_low: float = nan
    wide_high: float = nan
    verdict: str = ""


@dataclass(frozen=True)
class IntervalPlot:
    """Effects against the range that a claim needs. With `is_ratio`, all are logarithms."""

    spans: Sequence[Span]
    low: float = -inf
    high: float = inf
    is_ratio: bool = False
    deciding: int = 0  # the span to show where there is room for one


@dataclass(frozen=True)
class Verdict:
    claim: str
    verdict: str
    evidence: str
    selection: str = ""
    note: str = ""  # shown beside it
    about: str = ""
    next_step: str = ""
    details: Sequence[str] = ()  # folded
    plot: IntervalPlot | None = None
    probabilities: str = ""  # that the method is better, equal or worse

    @property
    def scope(self) -> str:
        """What follows the verdict's word: "for these data, nested"."""
        about = f"for {self.about.replace('_', ' ')}" if self.about else ""
        return ", ".join(filter(None, [about, SELECTION_TITLES.get(self.selection)]))

    @property
    def remarks(self) -> list[str]:
        """The lines under the evidence."""
        return [line for line in (self.probabilities, self.next_step, self.note) if line]


@dataclass(frozen=True)
class Verdicts:
    verdicts: Sequence[Verdict]

    def by_claim(self) -> list[list[Verdict]]:
        """Each claim's verdicts, one for each selection."""
        groups: list[list[Verdict]] = []
        for verdict in self.verdicts:
            group = groups[-1] if groups else []
            is_new_selection = verdict.selection not in (each.selection for each in group)
            if group and group[0].claim == verdict.claim and is_new_selection:
                group.append(verdict)
            else:
                groups.append([verdict])
        return groups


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
