"""Parquet files, and pandas data frames."""

from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from linsep.common.errors import InputError
from linsep.data.columns.spelling import as_text, quoted
from linsep.data.formats.raw_table import INDEX, TEXT, Cells, RawTable, unique_names
from linsep.data.limits import check_bytes, check_shape

if TYPE_CHECKING:
    import pandas as pd


def frame_as_parquet(frame: "pd.DataFrame") -> bytes:
    """A data frame is read through these bytes, so a run's copy of it reads the same."""
    frame = frame.set_axis(unique_names([as_text(name) for name in frame.columns]), axis=1)
    for position, (_, series) in enumerate(frame.items()):
        if series.dtype.name == "category":
            if series.cat.categories.dtype.kind not in "biuf":
                frame.isetitem(position, series.map(as_text, na_action="ignore").astype("category"))
        elif not isinstance(series.dtype, np.dtype) and hasattr(series, "sparse"):
            frame.isetitem(position, series.sparse.to_dense())
        elif series.dtype.kind in "Oc":  # any mix of types, as a file's cells may be
            frame.isetitem(position, series.map(as_text, na_action="ignore").astype("str"))
    return frame.to_parquet()


def read_parquet(source: str, content: bytes, codes_are_numbers: bool = False) -> RawTable:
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
    from_pandas = stored.schema.pandas_metadata or {}
    index = [n for n in from_pandas.get("index_columns", []) if isinstance(n, str) and n in columns]
    # Arrow restores only categories that are text. For the others there is pandas' record.
    described = from_pandas.get("columns", []) if not codes_are_numbers else []
    coded = {column["field_name"] for column in described if column["pandas_type"] == "categorical"}
    nominal = frozenset(
        name
        for name, field in zip(columns, stored.schema, strict=True)
        if field.name in coded or pa.types.is_dictionary(field.type)
    )
    return RawTable(
        source,
        {name: _cells(columns[name]) for name in dict.fromkeys([*index, *columns])},
        np.arange(about.num_rows) + 1,
        nominal=nominal,
        left_out=dict.fromkeys(index, INDEX),
    )


def _cells(column: pa.ChunkedArray) -> Cells:
    kind = column.type
    if pa.types.is_floating(kind) or (pa.types.is_integer(kind) and not column.null_count):
        return column.to_numpy()
    if pa.types.is_boolean(kind):
        column = pc.if_else(column, "True", "False")
    return pc.utf8_trim_whitespace(column.cast(TEXT).fill_null("")).combine_chunks()
