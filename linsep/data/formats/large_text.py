"""Large delimited files. The first rows are read as any file is, and pyarrow parses the rest.

Whatever is out of the ordinary gives None, and is left to the reader that can name the fault.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from linsep.common.errors import InputError
from linsep.data.columns.categories import count_values
from linsep.data.columns.evidence import MANY, at_the_ends
from linsep.data.columns.label_choice import LABEL_NAME
from linsep.data.columns.numerals import MISSING_NUMBERS, all_match, marks_in_use
from linsep.data.formats.delimited import dialect_of, read_delimited, records
from linsep.data.formats.raw_table import TEXT, RawTable
from linsep.data.limits import check_shape
from linsep.data.spec import DataSpec

LARGE_BYTES = 2**21
_HEAD_BYTES, _HEAD_LINES = 2**17, 12
_BLOCK_BYTES, _BLOCK_LINES = 2**21, 170  # each block costs something for each column


def first_lines(file: BinaryIO) -> list[bytes]:
    return [*file.readlines(_HEAD_BYTES), *islice(file, _HEAD_LINES)]


def read_large(
    source: str, file: BinaryIO, head: list[bytes], spec: DataSpec, known: Sequence[str] = ()
) -> RawTable | None:
    """`head` is the file's `first_lines`. With `known` names, only `spec.columns` are parsed."""
    try:
        lines = b"".join(head).decode("utf-8-sig").replace("\r\n", "\n").split("\n")
        dialect = dialect_of(source, lines, spec)
        opening = read_delimited(source, lines, spec, known, dialect)
    except (UnicodeError, InputError):
        return None
    marks = {spec.decimal} if spec.decimal else marks_in_use(opening.columns.values(), spec.missing)
    if len(marks) > 1 or (opening.semicolons and not marks):
        return None
    mark = min(marks, default=".")
    plain = _plain_numbers(opening, mark, spec)
    if known:
        is_aligned = opening.named or len(plain) == len(known)
        numbers = set(map(opening.named_like, map(str, spec.columns if is_aligned else ())))
        plain &= [name in numbers for name in opening.columns]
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
        texts = _parse(head[opening.rows[0] - 1], blocks, matrix, plain, dialect, mark, spec)
    except ValueError:
        return None
    parsed = iter(matrix.T)
    columns = {
        name: next(parsed) if is_plain else texts.pop(0)
        for name, is_plain in zip(opening.columns, plain, strict=True)
    }
    rows = opening.rows[0] + np.arange(count)
    return replace(
        opening, columns=columns, rows=rows, matrix=matrix, decimal=min(marks, default=None)
    )


def _plain_numbers(opening: RawTable, mark: str, spec: DataSpec) -> np.ndarray:
    """Which columns to parse. Those that may be the label or an ID keep their spelling."""
    columns, names = list(opening.columns.values()), list(opening.columns)
    number = rf"^[+-]?((0|[1-9]\d{{0,14}})([{mark}]\d*)?|[{mark}]\d+)([eE][+-]?\d+)?$"
    plain = all_match(columns, number, spec.missing)
    respelt = ~all_match(columns, r"^(0|-?[1-9]\d*)$", spec.missing)  # as 1.0, +1 and 3.10 are
    for at in at_the_ends(range(len(names))):
        has_few_values = count_values(columns[at]) <= min(len(columns[at]) / 2, 2 * MANY)
        is_usual = at in (0, len(names) - 1) or LABEL_NAME.fullmatch(names[at])
        plain[at] &= not (has_few_values and (respelt[at] or is_usual))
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
    first_row: bytes,
    blocks: Iterator[bytes],
    matrix: np.ndarray,
    plain: np.ndarray,
    dialect: tuple[str, str],
    mark: str,
    spec: DataSpec,
) -> list[pa.Array]:
    """Fills `matrix` with the plain columns, and returns the others as trimmed text.

    Raises ValueError for whatever the usual reader might take otherwise.
    """
    delimiter, quote = dialect
    width = len(next(records("", [first_row.decode("utf-8-sig").strip("\r\n")], *dialect))[1])
    width += delimiter == " " and first_row.rstrip(b"\r\n").endswith(b" ")
    beyond = width - len(plain)  # a delimiter may end each line
    plain = np.append(plain, np.zeros(beyond, bool))
    types = {str(at): pa.float64() if is_plain else TEXT for at, is_plain in enumerate(plain)}
    # Between spaces, no cell is empty.
    nulls = [each for each in (*MISSING_NUMBERS, *spec.missing) if each or delimiter != " "]
    converting = csv.ConvertOptions(column_types=types, null_values=nulls, decimal_point=mark)
    parsing = csv.ParseOptions(delimiter=delimiter, quote_char=quote)
    between = re.escape(delimiter).replace("\\ ", " ")
    cell = rf"({quote}([^{quote}\n]|{quote}{quote})*{quote}|[^{quote}{between}\n]*)"
    well_quoted = rf"^\x{{feff}}?({cell}({between}|\r?\n))*{cell}$"
    numbers, others = np.flatnonzero(plain).tolist(), np.flatnonzero(~plain).tolist()
    chunks, done = [], 0
    for block in filter(bytes.strip, blocks):
        if (
            quote.encode() in block
            and not pc.match_substring_regex(block.decode(), well_quoted).as_py()
        ):
            raise ValueError("a quote is out of place")
        reading = csv.ReadOptions(
            use_threads=False, block_size=len(block) + 1, column_names=list(types)
        )
        for batch in csv.read_csv(
            pa.BufferReader(block), reading, parsing, converting
        ).to_batches():
            parsed = batch.select(numbers)
            values = parsed.to_tensor(null_to_nan=True, row_major=True).to_numpy()
            odd = values.size - np.count_nonzero(np.isfinite(values))
            if odd and odd > sum(each.null_count for each in parsed.columns):
                raise ValueError("a value is infinite, or NaN in an unusual spelling")
            matrix[done : done + len(batch)] = values
            chunks.append([pc.utf8_trim_whitespace(batch.column(i)) for i in others])
            done += len(batch)
    texts = [pa.concat_arrays(parts) for parts in zip(*chunks, strict=True)]
    blank = np.flatnonzero(np.isnan(matrix[:done, 0]))
    for cells in texts:
        blank = blank[np.asarray(pc.equal(cells.take(blank), ""))]
    if done < len(matrix) or np.isnan(matrix[blank]).all(axis=1).any():
        raise ValueError("a row is blank")
    for position, cells in enumerate(texts[::-1]):
        stray = "." if position < beyond else r"^$|\t|\x00" if delimiter == " " else r"\x00"
        if pc.match_substring_regex(cells.unique(), stray).true_count:
            raise ValueError("a cell is out of place, or is no text")
    return texts[: len(texts) - beyond]
