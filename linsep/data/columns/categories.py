"""Columns of words, as codes: classes, groups and nominal features."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linsep.data.columns.numerals import blank_out
from linsep.data.columns.spelling import natural_order, spelling_key
from linsep.data.formats.raw_table import Cells, as_text_cells


@dataclass(frozen=True)
class Categories:
    codes: np.ndarray  # positions in `names`, −1 where missing
    names: tuple[str, ...]  # in natural order, each in its commonest spelling
    merged: tuple[tuple[str, ...], ...]  # spellings that were taken as one

    @cached_property
    def counts(self) -> np.ndarray:
        return np.bincount(self.codes + 1, minlength=len(self.names) + 1)[1:]


def count_values(cells: Cells) -> int:
    return len(np.unique(cells) if isinstance(cells, np.ndarray) else cells.unique())


def as_codes(cells: Cells, missing: Iterable[str]) -> tuple[np.ndarray, bool]:
    """Quickly, a number for each value and NaN for none; and whether their order means anything."""
    if isinstance(cells, np.ndarray):
        return cells.astype(float), True
    texts = blank_out(cells, missing)
    with suppress(pa.ArrowInvalid):
        numbers = np.asarray(pc.replace_substring(texts, ",", ".").cast(pa.float64()))
        if not np.any(abs(numbers) > 2**53):  # longer IDs lose digits
            return numbers, True
    return np.asarray(pc.utf8_lower(texts).dictionary_encode().indices.cast(pa.float64())), False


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
