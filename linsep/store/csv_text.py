"""CSV files in which text stays text: no spreadsheet runs it, and no reader retypes it."""

import os
import re
import stat
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

import pandas as pd

from linsep.common.errors import printable

# A signed number is no formula, and class names such as -1 must keep their spelling.
_FORMULA = re.compile(r"'*(?![+-][\d.]+$)[=+\-@\t\r]")


def _guard(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unguarded(cell: object) -> object:
    return cell[1:] if isinstance(cell, str) and cell[:1] == "'" and _FORMULA.match(cell) else cell


def _text_of(frame: pd.DataFrame) -> str:
    """With an apostrophe before any text that a spreadsheet would run as a formula."""
    guarded = frame.rename(columns=_guard)
    for position, dtype in enumerate(frame.dtypes):
        if not pd.api.types.is_numeric_dtype(dtype):
            guarded.isetitem(position, frame.iloc[:, position].map(_guard))
    return str(guarded.to_csv(index=False, lineterminator="\n"))


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """A file's content. Without a byte order mark, Excel reads UTF-8 in the local code page."""
    text = _text_of(frame)
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def write_csv(frame: pd.DataFrame, path: Path | TextIO) -> None:
    if isinstance(path, Path):
        path.write_bytes(csv_bytes(frame))
    elif path.isatty():
        path.write(printable(_text_of(frame)))
    else:  # redirected: this is data, which the terminal's filter must not change
        text = csv_bytes(frame).decode() if _is_file(path) else _text_of(frame)
        getattr(path, "__wrapped__", path).write(text)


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
    )
    if missing := [name for name in required if name not in frame]:
        raise ValueError(f"it has no column '{missing[0]}'")
    for name in frame.columns.intersection(text_columns):
        frame[name] = frame[name].map(unguarded).astype("str")
    return frame
