"""Finding the table among the rows of a text file or sheet: titles, header, and odd rows."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linsep.common.errors import InputError
from linsep.common.wording import counted
from linsep.data.columns.evidence import MANY, at_the_ends
from linsep.data.columns.numerals import MISSING_NUMBERS, holds_numbers, is_number, is_word
from linsep.data.columns.spelling import natural_order, quoted, spelling_key
from linsep.data.formats.raw_table import (
    INDEX,
    TEXT,
    Cells,
    RawTable,
    and_more,
    name_key,
    numbered,
    unique_names,
)
from linsep.data.limits import check_shape
from linsep.data.questions import Keys, Question, Questions

_MAX_TITLE_ROWS, _SAMPLE = 100, 200
_SUMMARY = re.compile(r"(?i)((grand |sub)?totals?|sum|summe|gesamt|mean|average|avg):?")


@dataclass(frozen=True)
class Sheet:
    """Rows of trimmed text, of any lengths. Blank rows are not kept."""

    source: str
    cells: pa.Array  # row after row
    starts: np.ndarray
    lengths: np.ndarray
    filled: np.ndarray  # how many cells of each row are not empty
    reach: np.ndarray  # the length of each row without its empty end
    numbers: np.ndarray  # of the rows, in the file

    @classmethod
    def of(cls, source: str, rows: Iterable[tuple[int, list[str]]]) -> "Sheet":
        rows, chunks, measures, count, widest = iter(rows), [], [], 0, 1
        while batch := list(islice(rows, 1 + min(count, 200_000 // widest))):
            lists = pa.array([row for _, row in batch], pa.large_list(TEXT))
            chunks.append(pc.utf8_trim_whitespace(lists.flatten()))
            numbers = [number for number, _ in batch]
            measures.append(np.array([*_measure(chunks[-1], np.asarray(lists.offsets)), numbers]))
            count, widest = count + len(batch), max(1, measures[-1][0].max())
            check_shape(source, count, widest)
        if not any(filled.any() for _, filled, _, _ in measures):
            raise InputError(f"{source}: there is no data in it.")
        lengths, filled, *others = np.hstack(measures)
        by_row = (np.cumsum(lengths) - lengths, lengths, filled, *others)
        return cls(source, pa.concat_arrays(chunks), *(values[filled > 0] for values in by_row))

    def row(self, position: int) -> list[str]:
        return self.cells.slice(self.starts[position], self.reach[position]).to_pylist()

    def columns(self, first_row: int, width: int) -> list[pa.Array]:
        starts = self.starts[first_row:]
        by_column = self.cells.take((np.arange(width)[:, None] + starts).ravel())
        return [by_column.slice(column * len(starts), len(starts)) for column in range(width)]


def _measure(cells: pa.Array, offsets: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The length, filled cells and reach of the rows that lie between these offsets."""
    used = np.flatnonzero(np.asarray(pc.not_equal(cells, "")))
    before = np.searchsorted(used, offsets)
    last_used = np.append(-1, used)[before[1:]]
    return np.diff(offsets), np.diff(before), last_used + 1 - offsets[:-1]


def lay_out(
    sheet: Sheet, header: bool | None, known: Sequence[str] = (), *, row_names: bool = False
) -> RawTable:
    """The sheet's table. `known` are names that a header is expected to hold.

    A header that is one cell short stands over R's column of row names. Without `row_names`,
    they must count the rows to be believed.
    """
    lengths, counts = np.unique(sheet.lengths, return_counts=True)
    usual = lengths[counts == counts.max()][-1]
    width = int(sheet.reach[sheet.lengths == usual].max())
    fits = np.isin(sheet.lengths, (usual, width)) & (sheet.reach <= width)
    is_full = (2 * sheet.filled > width) | ((sheet.reach == 2) & (width == 2))
    full = np.flatnonzero((fits & is_full)[:_MAX_TITLE_ROWS])
    start = int(full[0]) if len(full) else 0
    _refuse_ragged(sheet, fits, start, usual)
    columns = sheet.columns(start, width)

    if _holds_names(sheet.row(start), known):
        header = True
    elif header is None and (header := _is_header(columns)) is None:
        choices: dict[str, Keys] = {
            "a header": {"header": True},
            "a row of data": {"header": False},
        }
        place = f"{sheet.source}, row {sheet.numbers[start]}"
        raise Questions([Question(f"{place}: {_shown(sheet.row(start))} could be", choices)])
    names = [column[0].as_py() for column in columns] if header else None
    top, body = start, start + header
    is_short = not header and start and sheet.lengths[start - 1] == width - 1
    if is_short and _are_row_names(columns[0], row_names):
        top, names = start - 1, ["", *sheet.row(start - 1)]
    elif not header:
        top = body = _after_titles(sheet, start, width, columns[0])
        _refuse_ragged(sheet, fits, body, usual)
    if body == len(fits):
        raise InputError(f"{sheet.source}: there is a header, but no rows of data.")
    if body != start:
        columns = sheet.columns(body, width) if body < start else [c.slice(1) for c in columns]
    return _table(sheet, names, columns, top, body)


def _are_row_names(cells: pa.Array, expected: bool) -> bool:
    names = cells[:_SAMPLE].to_pylist()
    if not expected:
        return len(names) >= MANY and names == [str(n + 1) for n in range(len(names))]
    fractions = any(is_number(name) and not name.isdecimal() for name in names)
    return len(set(names)) == len(names) and not fractions


def _table(
    sheet: Sheet, header: list[str] | None, columns: Sequence[Cells], top: int, body: int
) -> RawTable:
    names = unique_names(header) if header else numbered(len(columns))
    notes = [f"Row {sheet.numbers[top]} is the header." if header else "There is no header."]
    if top:
        notes.append(f"Skipped what stands above row {sheet.numbers[top]}: {_shown(sheet.row(0))}.")
    indexes = [
        name
        for position, (name, written) in enumerate(zip(names, header or (), strict=False))
        if re.fullmatch(r"Unnamed: 0(\.\d+)?", written) or (position == 0 and not written)
    ]
    return RawTable(
        sheet.source,
        dict(zip(names, columns, strict=True)),
        sheet.numbers[body:],
        tuple(notes),
        named=bool(header),
        left_out=dict.fromkeys(indexes, INDEX),
    )


def _holds_names(row: list[str], known: Sequence[str]) -> bool:
    keys = set(map(name_key, known))
    found = {cell for cell in row if name_key(cell) in keys} if keys else set()
    return len(found) == len(row) or sum(map(is_word, found)) >= min(2, len(row) - 1) > 0


def _after_titles(sheet: Sheet, start: int, width: int, first_column: pa.Array) -> int:
    """With no header, a nearly empty row at the top may be data. Only a plain title is not."""
    numbers_below = holds_numbers(first_column[:_SAMPLE].to_pylist())
    for position in range(start):
        row = sheet.row(position)
        thin = 2 * sheet.filled[position] <= width or row[0][:1] in ("#", "%")
        if not (thin and is_word(row[0]) and (numbers_below or len(row) == 1)):
            return position
    return start


def _refuse_ragged(sheet: Sheet, fits: np.ndarray, start: int, usual: int) -> None:
    if len(ragged := start + np.flatnonzero(~fits[start:])):
        first = ragged[0]
        place = f"{sheet.source}, row {sheet.numbers[first]}{and_more(ragged)}"
        cells = counted(int(sheet.lengths[first]), "cell")
        raise InputError(
            f"{place}: {_shown(sheet.row(first))} has {cells} where most rows have {usual}."
            " Correct or delete the row, quote any text that holds the delimiter, or give the"
            " right `delimiter:`."
        )


def refuse_summary(table: RawTable) -> None:
    texts = (cells for cells in table.columns.values() if not isinstance(cells, np.ndarray))
    cells = next((cells for cells in texts if is_word(cells[-1].as_py())), None)
    if cells is None or not _SUMMARY.fullmatch(word := cells[-1].as_py()):
        return
    has_numbers = any(is_number(str(column[-1])) for column in table.columns.values())
    if has_numbers and pc.equal(cells, word).true_count == 1 < len(cells):
        raise InputError(
            f"{table.source}, row {table.rows[-1]}: {quoted(word)} starts a row of totals or"
            " means, which is no data. Delete the row."
        )


def _shown(row: list[str]) -> str:
    return quoted(", ".join(row[:20]))


def _is_header(columns: Sequence[pa.Array]) -> bool | None:
    """Judge the columns' first cells against the cells below them. None if it could be either."""
    columns = at_the_ends(columns)
    if len(columns[0]) == 1:
        return not any(is_number(column[0].as_py()) for column in columns)
    words, numbers, new, recurring = 0, [], [], 0
    for column in columns:
        first, *below = column[:_SAMPLE].to_pylist()
        if first in MISSING_NUMBERS:
            continue
        if holds_numbers(below):
            words += is_word(first)
            numbers += [natural_order(first)[1]] * is_number(first)
        elif _recurs(column):
            recurring += 1
        else:
            # Only among repeated values does a new one stand out.
            new.append(2 * len(set(below)) <= len(below))

    if not numbers:
        for_header = words + sum(new)
        return None if for_header == recurring > 0 else for_header >= recurring
    if words > len(numbers):
        return True
    if words or (new and new[-1] and not recurring):
        return True if _run_in_order(numbers) and not recurring else None
    if not recurring and _counts_columns(numbers):
        return None if _recurs(columns[-1]) else True
    return False


def _recurs(column: pa.Array) -> bool:
    folded = pc.utf8_lower(column)
    if pc.equal(folded[1:], folded[0]).true_count:
        return True
    first, *below = column[:_SAMPLE].to_pylist()
    return is_word(first) and spelling_key(first) in map(spelling_key, set(below))


def _run_in_order(numbers: list[float]) -> bool:
    """As years and wavelengths do, where they name columns."""
    steps = np.diff(numbers)
    in_order = bool(np.all(steps > 0) or np.all(steps < 0))
    return in_order and len(numbers) >= (4 if any(number % 1 for number in numbers) else 3)


def _counts_columns(numbers: list[float]) -> bool:
    """0, 1, 2, …, as pandas writes over columns that have no names."""
    return len(numbers) >= 3 and numbers[0] in (0, 1) and bool(np.all(np.diff(numbers) == 1))
