"""Columns that are no features: IDs, row counts, dates and copies of the label."""

import re

import numpy as np
import pyarrow.compute as pc

from linsep.data.columns.numerals import is_number
from linsep.data.formats.raw_table import DATES, Cells, RawTable

ID, COPY = "it looks like an ID", "it is a copy of the label"
FEWEST_ROWS = 10  # below this, such patterns come about by chance
SMALLEST_DATE = 15_000  # as a number of any kind

_ID_IN_NAME = re.compile(r"(^|[\W_])(?i:id|uuid|guid)($|[\W_])|[a-z](Id|ID)$")
_ID_AS_NAME = re.compile(
    r"(?i)index|idx|key|#|(row|case|sample|record|serial|s)?[\W_]*+(code)?[\W_]*+"
    r"(id|no|nr|num|number)?\.?"
)
_SUBJECT_AS_NAME = re.compile(
    r"(?i)(subject|subj|patient|participant|person|individual|user|customer|client|speaker|writer"
    r"|animal|mouse|donor|mrn|pid|name)[\W_]*+(code|name)?[\W_]*+(id|no|nr|num|number)?\.?"
)
_DATE_IN_NAME = re.compile(r"(^|[\W_])(?i:date|datetime|timestamp)($|[\W_])|[a-z]Date$")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = (
    rf"(?i)^(\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d{{4}}|\d\d)"
    rf"|\d\d?[- ]{_MONTH}[- ,]+\d{{2,4}}|{_MONTH} \d\d?,? \d{{4}})([ T]\d\d?:.*)?$"
    r"|^\d\d?:\d\d:\d\d(\.\d+)?$"
)
# The years 2000 to 2039 as a spreadsheet's days, MATLAB's days, and seconds or ms since 1970.
_DATE_RANGES = ((36_525, 51_136), (730_485, 745_097), (9.46e8, 2.21e9), (9.46e11, 2.21e12))


def names_subjects(name: str) -> bool:
    return bool(_SUBJECT_AS_NAME.fullmatch(name))


def names_ids(name: str) -> bool:
    return bool(_ID_IN_NAME.search(name)) or names_subjects(name)


def has_telling_name(name: str) -> bool:
    folded = name.lower()
    if name[-1].isdigit() and "id" not in folded and "date" not in folded and "time" not in folded:
        return False  # spares the searches for thousands of names such as x17
    return names_ids(name) or bool(_ID_AS_NAME.fullmatch(name) or _DATE_IN_NAME.search(name))


def reason_from_text(name: str, cells: Cells) -> str | None:
    """What can be told before parsing, so that a stray word in an ID column is no fault."""
    if isinstance(cells, np.ndarray):
        return None
    if holds_ids(name, cells):
        return ID
    if is_number(cells[len(cells) // 2].as_py()):
        return None  # spares a search of each of thousands of numeric columns
    filled = cells[:1000].filter(pc.not_equal(cells[:1000], ""))
    return DATES if 2 * pc.match_substring_regex(filled, _DATE).true_count > len(filled) else None


def holds_ids(name: str, cells: Cells) -> bool:
    """Under a name such as `ward_id` or `subject`, where a handful of values are categories."""
    if not names_ids(name):
        return False
    if isinstance(cells, np.ndarray):
        distinct = np.unique(cells[~np.isnan(cells)])
        coded, fractions = True, bool(np.any(distinct != np.round(distinct)))
    else:
        distinct = cells.unique()
        coded = 2 * pc.match_substring_regex(distinct[:1000], r"\d").true_count > len(
            distinct[:1000]
        )
        fractions = pc.match_substring_regex(distinct[:1000], r"^-?\d*[.,]\d*[1-9]\d*$").true_count
    fewest = FEWEST_ROWS + 1
    if names_subjects(name) and _ID_IN_NAME.search(name):
        fewest = 3
    elif names_subjects(name) and coded:
        fewest = 5
    return len(distinct) >= fewest and not fractions


def reason_from_values(
    table: RawTable, name: str, values: np.ndarray, is_nominal: bool
) -> str | None:
    """Why a column, as numbers or as category codes, should not be trained on.

    Only training rows are looked at, since a test file may start its row numbers again.
    """
    values = values[: table.train_count]
    values = values[~np.isnan(values)]
    if not len(values):
        return None
    if not is_nominal and _are_dates(name, values):
        return DATES
    if np.any(values != np.round(values)):
        return None
    if not is_nominal and holds_ids(name, values):
        return ID
    return ID if _is_id(table, name, values, is_nominal) else None


def copies_label(values: np.ndarray, y: np.ndarray) -> bool:
    """Whether the values match the classes one to one, over enough rows."""
    rows = np.flatnonzero(~np.isnan(values))
    if len(rows) < max(FEWEST_ROWS, len(values) / 2):
        return False
    distinct, codes = np.unique(values[rows], return_inverse=True)
    pairs = np.unique(y[rows] * len(distinct) + codes)
    return 1 < len(distinct) == len(np.unique(y[rows])) == len(pairs)


def may_tell_by_order(values: np.ndarray, y: np.ndarray) -> bool:
    """Whether numbers that could be record numbers or dates sort the rows by class."""
    present = ~np.isnan(values)
    values, y = values[present], y[present]
    if len(values) < 2 * FEWEST_ROWS or np.any(values != np.round(values)):
        return False
    if not (_in_order(values) or date_sized(values.min(), values.max())):
        return False
    if len(np.unique(values)) < (0.3 if values.min() >= 1000 else 0.9) * len(values):
        return False
    shares = np.unique(y, return_counts=True)[1] / len(y)
    changes = np.count_nonzero(np.diff(y[np.argsort(values, kind="stable")]))
    return bool(changes < len(shares) or changes <= 0.2 * len(y) * (1 - shares @ shares))


def date_sized(low: float, high: float) -> bool:
    return any(start < low and high < end for start, end in _DATE_RANGES)


def _are_dates(name: str, values: np.ndarray) -> bool:
    if _DATE_IN_NAME.search(name):
        middle = np.median(values)
        if SMALLEST_DATE < middle < 60_000 or 19e6 < middle < 21e6 or middle > 1e8:
            return True
    low, high = values.min(), values.max()
    if low < SMALLEST_DATE or len(values) < FEWEST_ROWS or low == high:
        return False
    if low > 19e6 and high < 21e6:  # as in 20240131
        months, days = values // 100 % 100, values % 100
        return bool(np.all((months >= 1) & (months <= 12) & (days >= 1) & (days <= 31)))
    return date_sized(low, high) and _in_order(values) and len(np.unique(values)) > FEWEST_ROWS


def _in_order(values: np.ndarray) -> bool:
    steps = np.diff(values)
    rises, falls = np.count_nonzero(steps > 0), np.count_nonzero(steps < 0)
    return bool(min(rises, falls) <= 0.05 * (rises + falls))


def _is_id(table: RawTable, name: str, values: np.ndarray, is_nominal: bool) -> bool:
    distinct, rows = np.unique(values), len(values)
    nearly_unique = len(distinct) >= 0.9 * rows
    if nearly_unique and (names_ids(name) or _ID_AS_NAME.fullmatch(name)):
        return True
    if rows < FEWEST_ROWS:
        return False
    if is_nominal or distinct[0] > 2**53:  # more digits than any measurement has
        return nearly_unique
    is_first = name == next(iter(table.columns))
    span = distinct[-1] - distinct[0] + 1
    if len(distinct) == rows == span and (
        distinct[0] in (0, 1) or (is_first and distinct[0] >= 100)
    ):
        return True
    # Measurements that lie so close together would often be equal.
    if rows >= 3 * FEWEST_ROWS and len(distinct) == rows and span <= 2 * rows:
        return True
    steps = np.diff(values)
    counts_up = np.mean(steps == 1) >= 0.5 and np.mean(steps > 0) >= 0.9
    if rows >= 2 * FEWEST_ROWS and counts_up and 2 * len(distinct) >= rows:
        return True
    return nearly_unique and is_first and not table.named and bool(np.median(distinct) >= 100_000)
