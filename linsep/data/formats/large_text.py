"""Large delimited files. The first rows are read as any file is, and pyarrow parses the rest.

Whatever is out of the ordinary gives None, and is left to the reader that can name the fault.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from linsep.common.errors import InputError
from linsep.data.columns.numerals import MISSING_NUMBERS, all_match, marks_in_use
from linsep.data.formats.delimited import dialect_of, read_delimited
from linsep.data.formats.raw_table import TEXT, RawTable
from linsep.data.limits import check_shape
from linsep.data.spec import DataSpec

LARGE_BYTES = 2**21
_HEAD_BYTES, _HEAD_LINES = 2**17, 12
_BLOCK_BYTES, _BLOCK_LINES = 2**21, 170  # each block costs something for each column


def first_lines(file: BinaryIO) -> list[bytes]:
    return [*file.readlines(_HEAD_BYTES), *islice(file, _HEAD_LINES)]


def read_large(source: str, file: BinaryIO, head: list[bytes], spec: DataSpec) -> RawTable | None:
    """`head` is the file's `first_lines`."""
    try:
        lines = b"".join(head).decode("utf-8-sig").replace("\r\n", "\n").split("\n")
        dialect = dialect_of(source, lines, spec)
        opening = read_delimited(source, lines, spec, dialect=dialect)
    except (UnicodeError, InputError):
        return None
    marks = {spec.decimal} if spec.decimal else marks_in_use(opening.columns.values(), spec.missing)
    if len(marks) > 1 or (opening.semicolons and not marks):
        return None
    mark = min(marks, default=".")
    plain = _plain_numbers(opening, mark, spec)
    if not plain.any():
        return None

    start = sum(map(len, head[: opening.rows[0] - 1]))
    file.seek(start)
    count = _count_lines(file)
    check_shape(source, count, len(plain))
    file.seek(start)
    blocks = _blocks(file, max(_BLOCK_BYTES, _BLOCK_LINES * len(head[-1])))
    matrix = np.empty((count, plain.sum()))
    try:
        parsing = csv.ParseOptions(delimiter=dialect[0], quote_char=dialect[1])
        texts = _parse(blocks, matrix, plain, parsing, mark, spec)
    except (ValueError, _Irregular):
        return None
    numbers = iter(matrix.T)
    columns = {
        name: next(numbers) if is_plain else texts.pop(0)
        for name, is_plain in zip(opening.columns, plain, strict=True)
    }
    rows = opening.rows[0] + np.arange(count)
    return replace(
        opening, columns=columns, rows=rows, matrix=matrix, decimal=min(marks, default=None)
    )


class _Irregular(Exception):
    """Blank rows, cells of several lines, or quotes that pyarrow would read otherwise."""


def _plain_numbers(opening: RawTable, mark: str, spec: DataSpec) -> np.ndarray:
    """Which columns to parse. Those that may be the label or hold codes keep their spelling."""
    columns, names = list(opening.columns.values()), list(opening.columns)
    number = rf"^[+-]?(\d+[{mark}]?\d*|[{mark}]\d+)([eE][+-]?\d+)?$"
    plain = all_match(columns, number, spec.missing)
    ends = sorted({*range(len(names))[:2], *range(len(names))[-2:]})
    whole = all_match([columns[end] for end in ends], rf"^[+-]?\d+([{mark}]0*)?$", spec.missing)
    plain[np.array(ends)[whole]] = False
    for wanted in (spec.label, spec.groups, spec.nominal):
        with suppress(InputError):
            plain[[names.index(name) for name in opening.find_all(wanted, "")]] = False
    return plain


def _blocks(file: BinaryIO, size: int) -> Iterator[bytes]:
    while block := file.read(size):
        yield block + file.readline()


def _count_lines(file: BinaryIO) -> int:
    """Without any blank ones at the end."""
    breaks, count = 0, 0
    for block in _blocks(file, _BLOCK_BYTES):
        here = int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n")))
        if filled := len(block.rstrip(b"\r\n")):
            count = breaks + here - block.count(b"\n", filled) + 1
        breaks += here
    return count


def _parse(
    blocks: Iterator[bytes],
    matrix: np.ndarray,
    plain: np.ndarray,
    parsing: csv.ParseOptions,
    mark: str,
    spec: DataSpec,
) -> list[pa.Array]:
    """Fills `matrix` with the plain columns, and returns the others as trimmed text."""
    converting = csv.ConvertOptions(
        column_types={
            f"f{i}": pa.float64() if is_plain else TEXT for i, is_plain in enumerate(plain)
        },
        null_values=[*MISSING_NUMBERS, *spec.missing],
        decimal_point=mark,
    )
    numbers, others = np.flatnonzero(plain).tolist(), np.flatnonzero(~plain).tolist()
    chunks, done = [], 0
    for block in filter(bytes.strip, blocks):
        reading = csv.ReadOptions(
            use_threads=False, block_size=len(block) + 1, autogenerate_column_names=True
        )
        parsed = csv.read_csv(pa.BufferReader(block), reading, parsing, converting)
        beyond = range(len(plain), parsed.num_columns)  # after a delimiter that ends each line
        fits = parsed.num_columns >= len(plain) and done + len(parsed) <= len(matrix)
        if not fits or any(parsed.column(i).null_count < len(parsed) for i in beyond):
            raise _Irregular
        for batch in parsed.to_batches():
            tensor = batch.select(numbers).to_tensor(null_to_nan=True, row_major=True)
            matrix[done : done + len(batch)] = tensor.to_numpy()
            chunks.append([pc.utf8_trim_whitespace(batch.column(i)) for i in others])
            done += len(batch)
    texts = [pa.concat_arrays(parts) for parts in zip(*chunks, strict=True)]
    blank = np.flatnonzero(np.isnan(matrix[:done, 0]))
    for cells in texts:
        blank = blank[np.asarray(pc.equal(cells.take(blank), ""))]
    quotes_left = any(pc.starts_with(cells, parsing.quote_char).true_count for cells in texts)
    if done < len(matrix) or quotes_left or np.isnan(matrix[blank]).all(axis=1).any():
        raise _Irregular
    return texts
