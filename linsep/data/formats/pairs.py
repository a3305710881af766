"""A training file and a test file as one table."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from linsep.data.columns.spelling import quoted
from linsep.data.formats.raw_table import Cells, RawTable, as_text_cells
from linsep.data.limits import check_shape
from linsep.errors import InputError


def join_pair(train: RawTable, test: RawTable) -> RawTable:
    """Columns are matched by name if both files have names, and otherwise by position."""
    check_shape(train.source, len(train.rows) + len(test.rows), len(train.columns))
    if train.sparse and test.sparse:
        names = sorted({*train.columns, *test.columns}, key=_sparse_order)
        train, test = with_zero_columns(train, names), with_zero_columns(test, names)
    if train.named and test.named:
        matched = [test.named_like(name) for name in train.columns]
        if absent := [n for n, found in zip(train.columns, matched, strict=True) if found is None]:
            raise InputError(
                f"{test.source}: it lacks {', '.join(map(quoted, absent[:10]))}, which"
                f" {train.source} has. Give both files the same columns, the label among them."
            )
        below = [test.columns[name] for name in matched if name is not None]
    elif len(train.columns) == len(test.columns):
        below = list(test.columns.values())
    else:
        raise InputError(
            f"{test.source}: it has {len(test.columns)} columns, and {train.source} has"
            f" {len(train.columns)}. Give both files the same columns, the label among them."
        )
    return replace(
        train,
        columns={
            name: _stacked(upper, lower)
            for (name, upper), lower in zip(train.columns.items(), below, strict=True)
        },
        rows=np.concatenate([train.rows, test.rows]),
        notes=(
            *train.notes,
            *(f"In {test.source}: {n}" for n in test.notes if n not in train.notes),
        ),
        test_source=test.source,
        test_count=len(test.rows),
    )


def with_zero_columns(table: RawTable, names: list[str]) -> RawTable:
    """A sparse table with these columns first, filling in the features that it never mentions."""
    zeros = np.zeros(len(table.rows))
    wanted = [name for name in names if name in table.columns or name != "label"]
    return replace(table, columns=dict.fromkeys(wanted, zeros) | table.columns)


def _sparse_order(name: str) -> tuple[bool, int, str]:
    return name == "label", len(name), name


def _stacked(upper: Cells, lower: Cells) -> Cells:
    if isinstance(upper, np.ndarray) and isinstance(lower, np.ndarray):
        return np.concatenate([upper, lower])
    return pa.concat_arrays([as_text_cells(upper), as_text_cells(lower)])
