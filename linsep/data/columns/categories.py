"""Columns of words, as codes: classes, groups and nominal features."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from linsep.data.columns.numerals import blank_out
from linsep.data.columns.spelling import natural_order, quoted, spelling_key
from linsep.data.formats.raw_table import Cells, as_text_cells


@dataclass(frozen=True)
class Categories:
    codes: np.ndarray  # positions in `names`, −1 where missing
    names: tuple[str, ...]  # in natural order, each in its commonest spelling
    merged: tuple[tuple[str, ...], ...]  # spellings that were taken as one

    def merge_note(self) -> str:
        examples = "; ".join(" = ".join(map(quoted, same[:3])) for same in self.merged[:3])
        return f"these spellings count as one: {examples}{'; …' if len(self.merged) > 3 else ''}."


def categorise(cells: Cells, missing: Iterable[str], *, exact: bool = False) -> Categories:
    """Code a column. Unless `exact`, spellings that differ in case or spaces get one code."""
    encoded = blank_out(as_text_cells(cells), missing).dictionary_encode()
    spellings = encoded.dictionary.to_pylist()
    positions = np.asarray(encoded.indices.fill_null(len(spellings)))
    counts = np.bincount(positions, minlength=len(spellings))
    by_key = defaultdict(list)
    for position in np.argsort(-counts[: len(spellings)], kind="stable"):
        spelling = spellings[position]
        by_key[spelling if exact else spelling_key(spelling)].append(position)
    groups = sorted(by_key.values(), key=lambda group: natural_order(spellings[group[0]]))
    codes = np.full(len(spellings) + 1, -1)
    for code, group in enumerate(groups):
        codes[group] = code
    return Categories(
        codes[positions],
        tuple(spellings[group[0]] for group in groups),
        tuple(tuple(spellings[p] for p in group) for group in groups if len(group) > 1),
    )
