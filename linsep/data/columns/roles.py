"""Columns that are no features: dates, IDs, row counts, and those that give the label away.

The values must show it. A name only supports what they show.
"""

import re
from collections.abc import Collection, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linsep.common.wording import listed
from linsep.data.columns.categories import as_codes, count_values
from linsep.data.columns.evidence import (
    MANY,
    beyond_chance,
    binned,
    dependence,
    one_hot_blocks,
    sample_rows,
)
from linsep.data.columns.features import Features
from linsep.data.columns.numerals import MISSING_MARKS, blank_out, is_number
from linsep.data.columns.spelling import quoted
from linsep.data.formats.raw_table import DATES, Cells, RawTable, as_text_cells, column_words
from linsep.data.questions import Question

ID, COUNT = "it looks like an ID", "it looks like a row count or an ID"
COPY = "it is a copy of the label"
MOSTLY = 0.9  # of an ID's values are new, and of a count's steps go up
IN_ORDER = 0.95  # of a sorted column's steps go one way
RARELY_REPEATED = 2 / 3  # the share of new values above which words cannot be learned
LONGEST_CYCLE = 31  # a count that starts again by then may be a calendar's
LARGE, LONG = 1000, 100_000  # whole numbers that may be record numbers, and that look like them
_ROWS_SEEN = 1000

_ID_IN_NAME = re.compile(r"(^|[\W_])(?i:id|uuid|guid)($|[\W_])|[a-z](Id|ID)$")
_NUMBER = r"[\W_]*+(code|name)?[\W_]*+(id|no|nr|num|number)?\.?"
SUBJECT_NAME = re.compile(
    r"(?i)(subject|subj|patient|participant|person|individual|user|customer|client|speaker|writer"
    rf"|animal|mouse|donor|mrn|pid|name){_NUMBER}"
)
_ROW_NAME = re.compile(rf"(?i)index|idx|key|#|(row|case|sample|record|serial|s)?{_NUMBER}")
_DATE_IN_NAME = re.compile(r"(^|[\W_])(?i:date|datetime|timestamp)($|[\W_])|[a-z]Date$")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = (
    rf"(?i)^(\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d{{4}}|\d\d)"
    rf"|\d\d?[- ]{_MONTH}[- ,]+\d{{2,4}}|{_MONTH} \d\d?,? \d{{4}})([ T]\d\d?:.*)?$"
    r"|^\d\d?:\d\d:\d\d(\.\d+)?$|^(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(\.0)?$"
)
# The years 2000 to 2039 as a spreadsheet's days, MATLAB's days, and seconds or ms since 1970.
_DATE_RANGES = ((36_525, 51_136), (730_485, 745_097), (9.46e8, 2.21e9), (9.46e11, 2.21e12))
_EARLIEST_DATE = 15_000  # 1941 in a spreadsheet's days, for a column that is named as a date


def names_ids(name: str) -> bool:
    return bool(_ID_IN_NAME.search(name) or SUBJECT_NAME.fullmatch(name))


def role_of_text(table: RawTable, name: str) -> str | None:
    """Why a column is no feature, judged from its text, so that a word among IDs is no error."""
    cells = table.columns[name]
    middle = str(cells[len(cells) // 2]).removesuffix(".0")
    if not is_number(middle) or (len(middle) == 8 and middle.isdigit()):  # spares most columns
        filled = _filled(as_text_cells(cells[:_ROWS_SEEN]))
        if 2 * pc.match_substring_regex(filled, _DATE).true_count > len(filled):
            return DATES
    if isinstance(cells, np.ndarray) or not (names_ids(name) or _ROW_NAME.fullmatch(name)):
        return None
    filled = _filled(cells[: table.train_count])
    has_words = pc.match_substring_regex(filled, r"\pL").true_count
    has_fractions = pc.match_substring_regex(filled, r"^-?\d*[.,]\d*[1-9]").true_count
    return ID if has_words and not has_fractions and _are_new(filled, MOSTLY) else None


def rarely_repeats(table: RawTable, name: str) -> bool:
    """Whether a column of words repeats too rarely for its categories to be learned."""
    filled = _filled(as_text_cells(table.columns[name][: table.train_count]))
    return _are_new(filled, RARELY_REPEATED) and count_values(filled) >= MANY


def is_id_or_date(table: RawTable, name: str, is_last: bool) -> bool:
    """Whether to look past a column for the table's first or last: an ID, a date or nothing."""
    cells = table.columns[name]
    values, is_numeric = as_codes(cells[:_ROWS_SEEN], MISSING_MARKS)
    values = values[~np.isnan(values)]
    if role_of_text(table, name) or (not len(values) and count_values(cells) == 1):
        return True
    if np.any(values != np.floor(values)):
        return False
    if names_ids(name) and count_values(cells) > MANY:
        return True
    # Whole numbers that come last may be a quantity to predict, and then there is no label.
    may_be_id = not (is_numeric and is_last) or bool(_ROW_NAME.fullmatch(name))
    return may_be_id and _are_new(values, MOSTLY) and len(values) >= MANY


def _filled(cells: pa.Array) -> pa.Array:
    return blank_out(cells, MISSING_MARKS).drop_null()


def _are_new(cells: Cells, share: float) -> bool:
    return count_values(cells) >= share * len(cells) > 0


def roles_of_numbers(
    features: Features, targets: list[np.ndarray], trusted: Collection[str]
) -> Iterator[tuple[str, str | Question | None]]:
    """Each column that is no feature, with why; or with a question; or None if it may be dates.

    Only training rows count, since a test file may start its row numbers again.
    """
    table, (low, high), head = features.table, features.extremes, features.X[:50]
    whole = ~np.any(head > np.floor(head), axis=0)
    spread = high - low >= min(table.train_count / 2 - 1, LONGEST_CYCLE)
    for at in np.flatnonzero((whole & spread) | (low > _EARLIEST_DATE)).tolist():
        name, values = features.columns[at].name, features.X[: table.train_count, at]
        if name in trusted or features.columns[at].categories or np.isnan(values).all():
            continue
        rows = np.flatnonzero(~np.isnan(values))
        found = _role(table, name, values[rows], [y[rows] for y in targets])
        if found or _date_sized(low[at], high[at]):
            yield name, found


def _role(
    table: RawTable, name: str, values: np.ndarray, targets: list[np.ndarray]
) -> str | Question | None:
    low, high, rows, steps = values.min(), values.max(), len(values), np.diff(values)
    rises, falls = np.count_nonzero(steps > 0), np.count_nonzero(steps < 0)
    in_order = max(rises, falls) >= IN_ORDER * (rises + falls) >= MANY
    is_date_sized = _date_sized(low, high)
    if (in_order and is_date_sized) or (_DATE_IN_NAME.search(name) and low > _EARLIEST_DATE):
        return DATES
    may_be_new = _are_new(values[:_ROWS_SEEN], MOSTLY)  # spares sorting most columns
    if not (in_order or is_date_sized or may_be_new) or np.any(values % 1):
        return None

    def ask(finding: str) -> Question:
        return _drop_or_keep(table, name, finding, "a record number or date")

    distinct = np.unique(values)
    if rows >= MANY and np.mean(steps == 1) >= 0.5 and rises >= MOSTLY * len(steps):
        if 2 * len(distinct) >= rows:
            return COUNT
        return ask("it counts up, and starts again") if len(distinct) > LONGEST_CYCLE else None
    are_new = len(distinct) >= MOSTLY * rows
    is_long = low > 2**53 or (name == "column 1" and np.median(distinct) >= LONG)
    if are_new and is_long and rows >= MANY:
        return ID
    is_named = are_new and (names_ids(name) or bool(_ROW_NAME.fullmatch(name)))
    is_numbering = len(distinct) == rows and _are_too_close(distinct)
    is_suspect = is_numbering or ((in_order or is_date_sized) and (are_new or low >= LARGE))
    is_in_doubt = not in_order if is_named else is_suspect
    if is_in_doubt and any(dependence(y, binned(values)[:, None]) for y in targets):
        return ask("its values sort the rows by class")
    if len(distinct) == rows == high - low + 1 and (is_named or is_numbering):
        if low in (0, 1):
            return COUNT
        return ID if is_named or low >= LARGE else ask("it holds each number of a range once")
    return ID if is_named or is_numbering else None


def _date_sized(low: float, high: float) -> bool:
    return any(start < low and high < end for start, end in _DATE_RANGES)


def _are_too_close(distinct: np.ndarray) -> bool:
    """Whether measurements this close together would have repeated.

    Small numbers in wider steps, such as 200, 202, 204, are taken for an experiment's settings.
    """
    span = distinct[-1] - distinct[0]
    if len(distinct) < MANY or span > 2**53:
        return False
    step = np.gcd.reduce(np.diff(distinct).astype(np.int64))
    expected_repeats = len(distinct) ** 2 * step / span / 2
    return (step == 1 or distinct[0] >= LONG) and beyond_chance(expected_repeats)


def copies_of_label(features: Features, y: np.ndarray) -> tuple[list[str], list[str]]:
    """The columns that each give the class away, and any others that do so together."""
    X, y = features.X[: features.table.train_count], y[: features.table.train_count]
    names = np.array([column.name for column in features.columns], object)
    _, first, y, counts = np.unique(y, True, True, True)
    surprise = -np.sum((counts - 1) * np.log(counts / len(y)))  # that a column follows the class
    if not beyond_chance(float(surprise), len(names)):
        return [], []
    rows = np.union1d(first, sample_rows(len(y), 60))
    varies = np.fmin.reduce(X[rows]) < np.fmax.reduce(X[rows])
    differs = np.any(abs(X[rows] - X[first[y[rows]]]) > 0, axis=0)
    by_class = {}  # for the columns that have one value in each class, those values
    for at in np.flatnonzero(varies & ~differs).tolist():
        values, present = np.full(len(first), np.nan), ~np.isnan(X[:, at])
        values[y[present]] = X[present, at]
        if present.mean() >= 0.5 and np.array_equal(values[y[present]], X[present, at]):
            by_class[names[at]] = values
    copies = [name for name, each in by_class.items() if len(np.unique(each)) == len(first)]
    parts = {name: values for name, values in by_class.items() if name not in copies}
    if parts and np.unique(list(parts.values()), axis=1).shape[1] == len(first):
        return copies, list(parts)
    # The rest of a one-hot block, of which the label is one column.
    low, high = features.extremes
    is_binary = (low == 0) & (high == 1) & ~np.isin(names, copies)
    for marked in (y == 0, y == 1) if len(first) == 2 and is_binary.sum() > 1 else ():
        with np.errstate(invalid="ignore"):
            inside, outside = np.array([marked, ~marked], float) @ X
        among = np.flatnonzero(is_binary & (outside == 0))
        for block in one_hot_blocks(X, among, inside[among], marked):
            return copies, list(names[block])
    return copies, []


def blanks_by_class(features: Features, y: np.ndarray) -> Iterator[tuple[str, Question]]:
    """Columns that are filled in for one of two classes, as a lifeboat is for survivors."""
    rows = sample_rows(features.table.train_count, _ROWS_SEEN)
    counts = np.bincount(y[rows])
    if len(counts) != 2 or counts.min() < MANY:
        return
    blank = np.isnan(features.X[rows])
    shares = [blank[y[rows] == code].mean(axis=0) for code in (0, 1)]
    for at in np.flatnonzero(abs(shares[0] - shares[1]) >= MOSTLY).tolist():
        name = features.columns[at].name
        finding = "whether it is filled in gives the class away"
        yield name, _drop_or_keep(features.table, name, finding, "a result of the class")


def _drop_or_keep(table: RawTable, name: str, finding: str, suspicion: str) -> Question:
    value = table.key_value(name)
    return Question(
        f"{table.source}, {column_words(name)}: {finding}. It could be",
        {suspicion: {"drop": value}, "a real feature": {"keep": value}},
    )


def giveaway_question(table: RawTable, names: list[str]) -> Question:
    values = table.key_value(*names)
    return Question(
        f"{table.source}: the columns {listed(map(quoted, names))} together give the class away."
        " They could be",
        {"the label in another form": {"drop": values}, "real features": {"keep": values}},
    )
