"""Columns that are no features: IDs, dates and copies of the label."""

import re

import numpy as np
import pyarrow.compute as pc

from linsep.data.numerals import is_number
from linsep.data.table import Cells, Table

_FEWEST_ROWS = 10  # below this, such patterns come about by chance
_ID_IN_NAME = re.compile(r"(^|[\W_])(?i:id|uuid|guid)($|[\W_])|[a-z](Id|ID)$")
_ID_AS_NAME = re.compile(
    r"(?i)index|idx|key|#|(row|case|sample|record|serial|subject|patient|s)?[\W_]*"
    r"(code)?[\W_]*(id|no|nr|num|number)?\.?"
)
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
    if not len(filled) or is_number(filled[len(filled) // 2].as_py()):
        return None
    if 2 * pc.match_substring_regex(filled, _DATE).true_count > len(filled):
        return "it holds dates or times"
    if _ID_IN_NAME.search(name) and len(cells.unique()) > _FEWEST_ROWS:
        return "it looks like an ID"
    return None


def reason_from_values(
    table: Table, name: str, values: np.ndarray, is_nominal: bool, y: np.ndarray
) -> str | None:
    """Why a column, as numbers or as category codes, should not be trained on.

    Only training rows are looked at, since a test file may start its row numbers again.
    """
    values, y = values[: table.train_count], y[: table.train_count]
    present = ~np.isnan(values)
    values, y = values[present], y[present]
    if not len(values):
        return None
    whole = bool(np.all(values == np.round(values)))
    if not whole and len(np.unique(values[:5000])) > y.max() + 1:
        return None
    distinct, codes = np.unique(values, return_inverse=True)
    if len(values) >= max(_FEWEST_ROWS, len(present) / 2) and _one_to_one(codes, y):
        return "it is a copy of the label"
    if whole and _is_id(table, name, distinct, len(values), is_nominal):
        return "it looks like an ID"
    return None


def _one_to_one(codes: np.ndarray, y: np.ndarray) -> bool:
    count = codes.max() + 1
    return count > 1 and count == len(np.unique(y)) == len(np.unique(y * count + codes))


def _is_id(table: Table, name: str, distinct: np.ndarray, rows: int, is_nominal: bool) -> bool:
    nearly_unique = len(distinct) >= 0.9 * rows
    if _ID_IN_NAME.search(name):
        return nearly_unique or len(distinct) > _FEWEST_ROWS  # a handful of IDs are categories
    if not nearly_unique or _ID_AS_NAME.fullmatch(name):
        return nearly_unique
    if rows < _FEWEST_ROWS:
        return False
    if is_nominal:
        return True
    is_first = name == next(iter(table.columns))
    if len(distinct) == rows == distinct[-1] - distinct[0] + 1:
        return distinct[0] in (0, 1) or (is_first and distinct[0] >= 100)
    return is_first and not table.named and bool(np.median(distinct) >= 100_000)
