"""Two files as one table: training rows and test rows, or features and their labels."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from linsep.common.errors import InputError
from linsep.data.columns.spelling import quoted
from linsep.data.formats.raw_table import Cells, RawTable, as_text_cells, unique_names
from linsep.data.limits import check_shape


def join_pair(train: RawTable, test: RawTable) -> RawTable:
    """Columns are matched by name if both files have names, and otherwise by position."""
    if train.sparse and test.sparse:
        names = sorted({*train.columns, *test.columns}, key=_sparse_order)
        train, test = with_zero_columns(train, names), with_zero_columns(test, names)
    check_shape(train.source, len(train.rows) + len(test.rows), len(train.columns))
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
        matrix=None,
        faults=test.faults | train.faults,
        later_sources=(*train.later_sources, (len(train.rows), test.source)),
        test_count=len(test.rows),
    )


def join_labels(table: RawTable, labels: RawTable) -> RawTable:
    """`labels` has one column, or one row, beside any row index."""
    columns = [cells for name, cells in labels.columns.items() if name not in labels.left_out]
    if len(labels.rows) == 1:
        columns = [pa.concat_arrays([as_text_cells(cells) for cells in columns])]
    if len(columns) != 1 or len(columns[0]) != len(table.rows):
        raise InputError(
            f"{labels.source}: it has {len(labels.rows):,} rows × {len(labels.columns):,} columns,"
            f" and {table.source} has {len(table.rows):,} rows. Give it one label for each row."
        )
    name = unique_names([*table.columns, "label"])[-1]
    left_out = table.left_out | ({table.label: "it is the usual label"} if table.label else {})
    nominal = table.nominal | ({name} if labels.nominal else set())
    joined = table.columns | {name: columns[0]}
    return replace(table, columns=joined, label=name, left_out=left_out, nominal=nominal)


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
