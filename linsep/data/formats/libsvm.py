"""LIBSVM's sparse text: a label, then index:value pairs."""

import re
from io import BytesIO
from typing import Any

import numpy as np
import pyarrow as pa
from sklearn.datasets import load_svmlight_file

from linsep.data.columns.spelling import quoted
from linsep.data.formats.raw_table import TEXT, Cells, RawTable
from linsep.data.limits import check_shape
from linsep.errors import InputError


def read_libsvm(source: str, lines: list[str]) -> RawTable:
    rows = {n: text for n, line in enumerate(lines, 1) if (text := line.partition("#")[0].strip())}
    # A file of rows to predict may have no labels.
    labels = [re.split(r"\s", text, maxsplit=1)[0] for text in rows.values()]
    labelled = not all(":" in label for label in labels)
    try:
        sparse = _parse([text if labelled else f"0 {text}" for text in rows.values()])
    except (ValueError, OverflowError):
        raise InputError(_first_fault(source, rows)) from None
    check_shape(source, *sparse.shape)
    first = 0 if 0 in sparse.indices else 1
    dense = sparse.toarray(order="F")
    columns: dict[str, Cells] = {f"feature {i}": dense[:, i] for i in range(first, dense.shape[1])}
    if labelled:
        columns["label"] = pa.array(labels, TEXT)
    return RawTable(
        source, columns, np.array(list(rows)), label="label" if labelled else None, sparse=True
    )


def _parse(lines: list[str]) -> Any:
    # Indices are taken as written, so that a training and a test file agree on them.
    return load_svmlight_file(BytesIO("\n".join(lines).encode()), zero_based=True)[0]


def _first_fault(source: str, rows: dict[int, str]) -> str:
    """The library names no line, so halve the file until one is left."""
    numbers = list(rows)
    while len(numbers) > 1:
        front, back = numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :]
        try:
            _parse([rows[number] for number in front])
            numbers = back
        except (ValueError, OverflowError):
            numbers = front
    return (
        f"{source}, row {numbers[0]}: {quoted(rows[numbers[0]])} is not LIBSVM's form. Write a"
        " numeric label, then index:value pairs of numbers, with rising indices below 2³¹."
    )
