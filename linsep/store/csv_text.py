"""CSV files in which text stays text: no spreadsheet runs it, and no reader retypes it."""

import os
import re
import stat
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TextIO

import pandas as pd

from linsep.common.errors import printable

# A signed number is no formula, and class names such as -1 must keep their spelling.
_FORMULA = re.compile(r"'*(?![+-][\d.]+$)[=+\-@\t\r]")


def _guard(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unguarded(cell: Any) -> Any:
    return cell[1:] if isinstance(cell, str) and cell[:1] == "'" and _FORMULA.match(cell) else cell


def write_csv(frame: pd.DataFrame, path: Path | TextIO) -> None:
    """Write `frame`, with an apostrophe before any text that a spreadsheet takes for a formula."""
    guarded = frame.rename(columns=_guard)
    for position, dtype in enumerate(frame.dtypes):
        if not pd.api.types.is_numeric_dtype(dtype):
            guarded.isetitem(position, frame.iloc[:, position].map(_guard))
    text = guarded.to_csv(index=False, lineterminator="\n")
    # Without a byte order mark, Excel reads UTF-8 in the local code page.
    marked = text if text.isascii() else f"\ufeff{text}"
    if isinstance(path, Path):
        path.write_bytes(marked.encode())
    elif path.isatty():
        path.write(printable(text))
    else:  # redirected: this is data, which the terminal's filter must not change
        getattr(path, "__wrapped__", path).write(marked if _is_file(path) else text)


def _is_file(stream: TextIO) -> bool:
    try:
        return stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except OSError:
        return False


def read_csv(path: Path, text_columns: Sequence[str], required: Sequence[str] = ()) -> pd.DataFrame:
    """Read back what `write_csv` wrote."""
    frame = pd.read_csv(
        path,
        dtype=dict.fromkeys(text_columns, str),
        keep_default_na=False,
        na_values=[""],
        float_precision="round_trip",
    )
    if missing := [name for name in required if name not in frame]:
        raise ValueError(f"it has no column '{missing[0]}'")
    for name in frame.columns.intersection(text_columns):
        frame[name] = frame[name].map(unguarded).astype("str")
    return frame
