"""Excel workbooks."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from typing import Any

import numpy as np
import openpyxl

from linsep.data.columns.spelling import as_text, quoted
from linsep.data.formats.layout import Sheet, lay_out
from linsep.data.formats.raw_table import RawTable
from linsep.data.limits import check_shape
from linsep.data.spec import DataSpec
from linsep.errors import InputError, suggest

Rows = dict[int, Sequence[Any]]  # by the sheet's row numbers


def read_workbook(source: str, content: bytes, spec: DataSpec, known: Sequence[str]) -> RawTable:
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions
        book = openpyxl.load_workbook(BytesIO(content), read_only=True, data_only=True)
        sheets = {sheet.title: sheet for sheet in book.worksheets}
        if spec.sheet is not None and spec.sheet not in sheets:
            hint = suggest(spec.sheet, sheets)
            raise InputError(f"{source}: sheet: there is no sheet '{spec.sheet}'. {hint}")
        visible = [title for title, sheet in sheets.items() if sheet.sheet_state == "visible"]
        contents = {t: _rows(source, sheets[t]) for t in ([spec.sheet] if spec.sheet else visible)}
    title = _data_sheet(contents)
    rows = _without_margin(source, contents[title])
    texts = (
        (n, ["" if cell is None else as_text(cell) for cell in row]) for n, row in rows.items()
    )
    table = lay_out(Sheet.of(source, texts), spec.header, known)

    # A number that the sheet stores as one is not open to doubt about its decimal mark.
    columns = dict(table.columns)
    body = [rows[number] for number in table.rows.tolist()]
    for position, name in enumerate(columns):
        cells = [row[position] for row in body]
        if all(type(cell) in (int, float, type(None)) for cell in cells):
            columns[name] = np.array(cells, float)
    chosen = f"Of {len(contents)} sheets, {quoted(title)} is read; `sheet:` picks another."
    return replace(table, columns=columns, notes=(chosen,) * (len(contents) > 1) + table.notes)


def _rows(source: str, sheet: Any) -> Rows:
    sheet.reset_dimensions()  # some programs store wrong ones
    rows: Rows = {}
    for number, row in enumerate(sheet.iter_rows(values_only=True), start=1):
        if used := [position for position, cell in enumerate(row) if cell is not None]:
            rows[number] = row[: used[-1] + 1]
            check_shape(source, len(rows), len(rows[number]), slow=True)
    return rows


def _data_sheet(contents: dict[str, Rows]) -> str:
    """The first sheet that is not dwarfed by another, as a page of notes is."""
    sizes = {title: sum(map(len, rows.values())) for title, rows in contents.items()}
    return next(title for title, size in sizes.items() if 2 * size >= max(sizes.values()))


def _without_margin(source: str, rows: Rows) -> Rows:
    """Rows of one length, from the first column that is in use."""
    firsts = [next(i for i, cell in enumerate(row) if cell is not None) for row in rows.values()]
    left, right = min(firsts, default=0), max(map(len, rows.values()), default=0)
    check_shape(source, len(rows), right - left, "Clear any stray cells.", slow=True)
    return {number: [*row[left:], *[None] * (right - len(row))] for number, row in rows.items()}
