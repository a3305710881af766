"""Columns that are no features: IDs, dates and copies of the label."""

import re

import numpy as np
import pyarrow.compute as pc

from linsep.data.columns.numerals import is_number
from linsep.data.dataset import Column
from linsep.data.formats.raw_table import Cells, RawTable, column_words
from linsep.data.limits import MAX_CLASSES

_ID, _DATES = "it looks like an ID", "it holds dates or times"
_FEWEST_ROWS = 10  # below this, such patterns come about by chance
_ID_IN_NAME = re.compile(r"(^|[\W_])(?i:id|uuid|guid)($|[\W_])|[a-z](Id|ID)$")
_ID_AS_NAME = re.compile(
    r"(?i)index|idx|key|#|(row|case|sample|record|serial|subject|patient|s)?[\W_]*"
    r"(code)?[\W_]*(id|no|nr|num|number)?\.?"
)
_DATE_IN_NAME = re.compile(r"(^|[\W_])(?i:date|datetime|timestamp)($|[\W_])|[a-z]Date$")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = (
    rf"(?i)^(\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d{{4}}|\d\d)"
    rf"|\d\d?[- ]{_MONTH}[- ,]+\d{{2,4}}|{_MONTH} \d\d?,? \d{{4}})([ T]\d\d?:.*)?$"
    r"|^\d\d?:\d\d:\d\d(\.\d+)?$"
)


def reason_from_text(name: str, cells: Cells) -> str | None:
    """What can be told before parsing, so that a stray word in an ID column is no fault."""
    if isinstance(cells, np.ndarray):
        return None
    filled = cells[:1000].filter(pc.not_equal(cells[:1000], ""))
    if _ID_IN_NAME.search(name) and len(cells.unique()) > _FEWEST_ROWS:
        fractions = pc.match_substring_regex(filled, r"^-?\d*[.,]\d*[1-9]\d*$").true_count
        return None if fractions else _ID
    if not len(filled) or is_number(filled[len(filled) // 2].as_py()):
        return None  # spares a search of each of thousands of numeric columns
    return _DATES if 2 * pc.match_substring_regex(filled, _DATE).true_count > len(filled) else None


def reason_from_values(
    table: RawTable, name: str, values: np.ndarray, is_nominal: bool, targets: list[np.ndarray]
) -> str | None:
    """Why a column, as numbers or as category codes, should not be trained on.

    Only training rows are looked at, since a test file may start its row numbers again.
    """
    rows = np.flatnonzero(~np.isnan(values[: table.train_count]))
    if not len(rows):
        return None
    values = values[rows]
    if _DATE_IN_NAME.search(name) and _could_be_dates(values):
        return _DATES
    whole = bool(np.all(values == np.round(values)))
    if not whole and len(np.unique(values[:5000])) > MAX_CLASSES:
        return None
    distinct, codes = np.unique(values, return_inverse=True)
    enough_rows = len(rows) >= max(_FEWEST_ROWS, table.train_count / 2)
    if enough_rows and any(_one_to_one(codes, y[rows]) for y in targets):
        return "it is a copy of the label"
    return _ID if whole and _is_id(table, name, distinct, len(rows), is_nominal) else None


def doubts(features: dict[Column, np.ndarray]) -> list[str]:
    """Notes on features that are trained on, since nothing but their size speaks against them."""
    return [
        f"The values of {column_words(column.name)} could be a spreadsheet's dates. If they are,"
        " list it under `drop:`."
        for column, values in features.items()
        if np.nanmin(values) > 36_525 and np.nanmax(values) < 51_136  # the years 2000 to 2039
    ][:3]


def _could_be_dates(values: np.ndarray) -> bool:
    """A spreadsheet's days since 1900, dates like 20240131, or seconds since 1970."""
    middle = np.median(values)
    return bool(15_000 < middle < 60_000 or 19e6 < middle < 21e6 or middle > 1e8)


def _one_to_one(codes: np.ndarray, y: np.ndarray) -> bool:
    count = codes.max() + 1
    return count > 1 and count == len(np.unique(y)) == len(np.unique(y * count + codes))


def _is_id(table: RawTable, name: str, distinct: np.ndarray, rows: int, is_nominal: bool) -> bool:
    nearly_unique = len(distinct) >= 0.9 * rows
    if _ID_IN_NAME.search(name):
        return nearly_unique or len(distinct) > _FEWEST_ROWS  # a handful of IDs are categories
    if not nearly_unique or _ID_AS_NAME.fullmatch(name):
        return nearly_unique
    if rows < _FEWEST_ROWS:
        return False
    if is_nominal or distinct[0] > 2**53:  # more digits than any measurement has
        return True
    is_first = name == next(iter(table.columns))
    if len(distinct) == rows == distinct[-1] - distinct[0] + 1:
        return distinct[0] in (0, 1) or (is_first and distinct[0] >= 100)
    return is_first and not table.named and bool(np.median(distinct) >= 100_000)
