"""Parquet."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from linsep.data.columns.spelling import quoted
from linsep.data.formats.raw_table import INDEX, TEXT, Cells, RawTable, unique_names
from linsep.data.limits import check_bytes, check_shape
from linsep.errors import InputError


def read_parquet(source: str, content: bytes) -> RawTable:
    file = pq.ParquetFile(pa.BufferReader(content))
    about = file.metadata
    check_shape(source, about.num_rows, about.num_columns)
    check_bytes(
        source, sum(about.row_group(i).total_byte_size for i in range(about.num_row_groups))
    )
    if not about.num_rows:
        raise InputError(f"{source}: there is no data in it.")
    stored = file.read(use_threads=False)
    columns = dict(zip(unique_names(stored.column_names), stored.columns, strict=True))
    if nested := [name for name, cells in columns.items() if pa.types.is_nested(cells.type)]:
        raise InputError(
            f"{source}, column {quoted(nested[0])}: its cells are lists or records."
            " Spread them over plain columns."
        )
    # pandas stores its index last, where it would be taken for the label.
    listed = (stored.schema.pandas_metadata or {}).get("index_columns", [])
    index = [name for name in listed if isinstance(name, str) and name in columns]
    return RawTable(
        source,
        {name: _cells(columns[name]) for name in dict.fromkeys([*index, *columns])},
        np.arange(about.num_rows) + 1,
        nominal=frozenset(n for n, cells in columns.items() if pa.types.is_dictionary(cells.type)),
        left_out=dict.fromkeys(index, INDEX),
    )


def _cells(column: pa.ChunkedArray) -> Cells:
    kind = column.type
    if pa.types.is_floating(kind) or (pa.types.is_integer(kind) and not column.null_count):
        return column.to_numpy()
    if pa.types.is_boolean(kind):
        column = pc.if_else(column, "True", "False")
    return pc.utf8_trim_whitespace(column.cast(TEXT).fill_null("")).combine_chunks()
