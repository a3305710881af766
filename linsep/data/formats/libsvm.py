"""LIBSVM's sparse text: a label, then index:value pairs."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linsep.common.errors import InputError
from linsep.data.columns.spelling import quoted
from linsep.data.formats.raw_table import TEXT, Cells, RawTable
from linsep.data.limits import check_shape

_NUMBER = r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?"
_PAIRS = rf"(\s+[0-9]{{1,9}}:({_NUMBER}|(?i:nan|[+-]?inf)))*"
_OPENING = re.compile(
    r"\s*([+-]?[\d.][\d.,eE+-]*\s+)?(qid:\d+\s+)?\d+:[-+\d.eE]+(\s+\d+:|\s*$|\s*#)"
)


def is_libsvm(opening: list[str]) -> bool:
    with_pairs = [line for line in opening if len(line.split(maxsplit=1)) > 1 or ":" in line]
    return 2 * sum(bool(_OPENING.match(line)) for line in with_pairs) > len(with_pairs)


def read_libsvm(source: str, lines: list[str]) -> RawTable:
    rows = {n: text for n, line in enumerate(lines, 1) if (text := line.partition("#")[0].strip())}
    # A file of rows to predict may have no labels.
    labelled = not all(":" in text.split(maxsplit=1)[0] for text in rows.values())
    texts = pa.array([text if labelled else f"0 {text}" for text in rows.values()], TEXT)
    if pc.match_substring(texts, "qid:").true_count:
        texts = pc.replace_substring_regex(texts, r"\sqid:[0-9]+", "", max_replacements=1)
    well_formed = pc.match_substring_regex(texts, f"^{_NUMBER}{_PAIRS}$")
    _refuse(source, rows, np.flatnonzero(~np.asarray(well_formed)))

    words = pc.ascii_split_whitespace(pc.replace_substring(texts, ":", " "))
    pairs = pc.list_slice(words, 1)
    numbers = np.asarray(pairs.flatten().cast(pa.float64()))
    row_of = np.repeat(np.arange(len(rows)), np.asarray(pairs.value_lengths()) // 2)
    indices, values = numbers[::2].astype(int), numbers[1::2]
    _refuse(source, rows, row_of[1:][(np.diff(indices) <= 0) & (np.diff(row_of) == 0)])

    # Indices are taken as written, so that a training and a test file agree on them.
    first, last = int(indices.min(initial=1)), int(indices.max(initial=0))
    check_shape(source, len(rows), last + 1 - first)
    matrix = np.zeros((len(rows), last + 1 - first))
    matrix[row_of, indices - first] = values
    columns: dict[str, Cells] = {f"feature {i}": cells for i, cells in enumerate(matrix.T, first)}
    if labelled:
        columns["label"] = pc.list_element(words, 0)
    label = "label" if labelled else None
    return RawTable(source, columns, np.array(list(rows)), label=label, sparse=True, matrix=matrix)


def _refuse(source: str, rows: dict[int, str], faulty: np.ndarray) -> None:
    if len(faulty):
        number = list(rows)[faulty[0]]
        raise InputError(
            f"{source}, row {number}: {quoted(rows[number])} is not LIBSVM's form. Write a numeric"
            " label, then index:value pairs of numbers, with rising indices."
        )
