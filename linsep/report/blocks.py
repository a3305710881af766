"""The things that a page is made of. All their text is plain: each format escapes it itself."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

Row = Sequence[str]
_NUMERIC = re.compile(r"[<>+−-]? ?\d|–$|failed|$")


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

    def numeric_columns(self) -> list[bool]:
        return [
            column > 0 and all(_NUMERIC.match(row[column]) for row in self.rows)
            for column in range(len(self.header))
        ]


@dataclass(frozen=True)
class Picture:
    name: str
    caption: str
    png: bytes
    inches: tuple[float, float]
    folded: bool = False


@dataclass(frozen=True)
class Verdict:
    claim: str
    verdict: str
    evidence: str
    selection: str = ""
    note: str = ""


@dataclass(frozen=True)
class Verdicts:
    verdicts: Sequence[Verdict]

    def by_claim(self) -> list[list[Verdict]]:
        """Each claim's verdicts, one for each selection."""
        groups: list[list[Verdict]] = []
        for verdict in self.verdicts:
            last = groups[-1][0] if groups else None
            if last and last.claim == verdict.claim and last.selection != verdict.selection:
                groups[-1].append(verdict)
            else:
                groups.append([verdict])
        return groups


Block = Heading | Text | Bullets | Table | Picture | Verdicts
