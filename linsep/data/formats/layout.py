"""Finding the table among the rows of a text file or sheet: titles, header, and odd rows."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linsep.data.columns.numerals import is_number
from linsep.data.columns.spelling import quoted
from linsep.data.formats.header import holds_numbers, is_header, is_word
from linsep.data.formats.raw_table import (
    INDEX,
    TEXT,
    Cells,
    RawTable,
    name_key,
    numbered,
    unique_names,
)
from linsep.data.limits import check_shape
from linsep.errors import InputError

_MAX_TITLE_ROWS = 100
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
        return [self.cells.take(self.starts[first_row:] + column) for column in range(width)]


def _measure(cells: pa.Array, offsets: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The length, filled cells and reach of the rows that lie between these offsets."""
    used = np.flatnonzero(np.asarray(pc.not_equal(cells, "")))
    before = np.searchsorted(used, offsets)
    last_used = np.append(-1, used)[before[1:]]
    return np.diff(offsets), np.diff(before), last_used + 1 - offsets[:-1]


def lay_out(
    grid: Sheet, header: bool | None, known: Sequence[str] = (), *, row_names: bool = False
) -> RawTable:
    """The grid's table. `known` are names that a header is expected to hold.

    With `row_names`, a header that is one cell short stands over R's column of row names.
    """
    lengths, counts = np.unique(grid.lengths, return_counts=True)
    usual = lengths[counts == counts.max()][-1]
    width = int(grid.reach[grid.lengths == usual].max())
    fits = np.isin(grid.lengths, (usual, width)) & (grid.reach <= width)
    full = np.flatnonzero((fits & (2 * grid.filled > width))[:_MAX_TITLE_ROWS])
    start = int(full[0]) if len(full) else 0
    _refuse_ragged(grid, fits, start, usual)
    columns = grid.columns(start, width)

    if _holds_names(grid.row(start), known):
        header = True
    elif header is None and (header := is_header(columns)) is None:
        raise InputError(
            f"{grid.source}, row {grid.numbers[start]}: {_shown(grid.row(start))} could be a"
            " header or a row of data. Say which, with `header: true` or `header: false`."
        )
    names = [column[0].as_py() for column in columns] if header else None
    top, body = start, start + header
    if not header and start and row_names and grid.lengths[start - 1] == width - 1:
        top, names = start - 1, ["", *grid.row(start - 1)]
    elif not header:
        top = body = _after_titles(grid, start, width, columns[0])
        _refuse_ragged(grid, fits, body, usual)
    if body == len(fits):
        raise InputError(f"{grid.source}: there is a header, but no rows of data.")
    columns = grid.columns(body, width) if body < start else [c[body - start :] for c in columns]
    _refuse_summary(grid, columns)
    return _table(grid, names, columns, top, body)


def _table(
    grid: Sheet, header: list[str] | None, columns: Sequence[Cells], top: int, body: int
) -> RawTable:
    names = unique_names(header) if header else numbered(len(columns))
    notes = [f"Row {grid.numbers[top]} is the header." if header else "There is no header."]
    if top:
        notes.append(f"Skipped what stands above row {grid.numbers[top]}: {_shown(grid.row(0))}.")
    indexes = [
        name
        for position, (name, written) in enumerate(zip(names, header or (), strict=False))
        if re.fullmatch(r"Unnamed: 0(\.\d+)?", written) or (position == 0 and not written)
    ]
    return RawTable(
        grid.source,
        dict(zip(names, columns, strict=True)),
        grid.numbers[body:],
        tuple(notes),
        named=bool(header),
        left_out=dict.fromkeys(indexes, INDEX),
    )


def _holds_names(row: list[str], known: Sequence[str]) -> bool:
    keys = set(map(name_key, known))
    found = {cell for cell in row if name_key(cell) in keys} if keys else set()
    return len(found) == len(row) or sum(map(is_word, found)) >= min(2, len(row) - 1) > 0


def _after_titles(grid: Sheet, start: int, width: int, first_column: pa.Array) -> int:
    """With no header, a thin row at the top may be data with gaps. Only a plain title is not."""
    numbers_below = holds_numbers(first_column[:100].to_pylist())
    for position in range(start):
        row = grid.row(position)
        thin = 2 * grid.filled[position] <= width or row[0][:1] in ("#", "%")
        if not (thin and is_word(row[0]) and (numbers_below or len(row) == 1)):
            return position
    return start


def _refuse_ragged(grid: Sheet, fits: np.ndarray, start: int, usual: int) -> None:
    if len(ragged := start + np.flatnonzero(~fits[start:])):
        first, more = ragged[0], f" (and {len(ragged) - 1:,} more)" * bool(len(ragged) > 1)
        raise InputError(
            f"{grid.source}, row {grid.numbers[first]}{more}: {_shown(grid.row(first))} has"
            f" {grid.lengths[first]} cell{'s' * bool(grid.lengths[first] != 1)} where most rows"
            f" have {usual}. Mend or delete the row, quote any text that holds the delimiter, or"
            " give the right `delimiter:`."
        )


def _refuse_summary(grid: Sheet, columns: list[pa.Array]) -> None:
    row = grid.row(-1)
    position, word = next((position, cell) for position, cell in enumerate(row) if cell)
    alone = pc.equal(columns[position], word).true_count == 1 < len(columns[position])
    if _SUMMARY.fullmatch(word) and alone and any(map(is_number, row)):
        raise InputError(
            f"{grid.source}, row {grid.numbers[-1]}: {quoted(word)} starts a row of totals or"
            " means, which is no data. Delete the row."
        )


def _shown(row: list[str]) -> str:
    return quoted(", ".join(row[:20]))
