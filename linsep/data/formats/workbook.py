"""Excel workbooks."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time
from io import BytesIO
from typing import Any

import numpy as np
from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from linsep.common.errors import InputError, suggest
from linsep.data.columns.spelling import as_text, quoted
from linsep.data.formats.layout import Sheet, lay_out
from linsep.data.formats.raw_table import RawTable, cells_from, column_words
from linsep.data.formats.sheet_xml import check_extent, sheet_xml, unsaved_formulas
from linsep.data.spec import DataSpec


def read_workbook(source: str, content: bytes, spec: DataSpec, known: Sequence[str]) -> RawTable:
    book = CalamineWorkbook.from_filelike(BytesIO(content))
    listed = {s.name: s.visible for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet}
    if spec.sheet is not None and spec.sheet not in listed:
        hint = suggest(spec.sheet, listed)
        raise InputError(f"{source}: sheet: there is no sheet '{spec.sheet}'. {hint}")
    visible = [title for title in listed if listed[title] == SheetVisibleEnum.Visible]
    sheets = {}
    for title in [spec.sheet] if spec.sheet else visible:
        check_extent(source, sheet_xml(content, title))
        sheets[title] = book.get_sheet_by_name(title, load_merged_cells=True)
    sizes = {title: sheet.height * sheet.width for title, sheet in sheets.items()}
    # The first sheet that is not dwarfed by another, as a page of notes is.
    title = next(title for title, size in sizes.items() if 2 * size >= max(sizes.values()))
    sheet = sheets[title]
    top, left = sheet.start or (0, 0)

    rows = sheet.to_python(preserve_errors=True, empty_as_none=True)
    texts = ((number, list(map(_text, row))) for number, row in enumerate(rows, top + 1))
    table = lay_out(Sheet.of(source, texts), spec.header, known)
    cells = np.array(rows, object)[table.rows - top - 1]
    columns, names = dict(table.columns), list(table.columns)
    if spec.merged_cells != "empty":
        for (first_row, first), (last_row, last) in sheet.merged_cell_ranges:
            upper, lower = np.searchsorted(table.rows, [first_row + 1, last_row + 2])
            if (
                upper < lower
                and table.rows[upper] == first_row + 1
                and 0 <= first - left < len(names)
            ):
                spanned = slice(first - left, last - left + 1)
                cells[upper:lower, spanned] = cells[upper, first - left]
    for name, column in zip(names, cells.T, strict=False):
        # A number that the sheet stores as one is not open to doubt about its decimal mark.
        if all(type(cell) in (int, float, type(None)) for cell in column):
            columns[name] = column.astype(float)
        else:
            columns[name] = cells_from(np.array(list(map(_text, column)), object))

    faults: dict[str, str] = {}
    for row, position in unsaved_formulas(content, title):
        if row >= table.rows[0] and 0 <= position - left < len(names):
            faults.setdefault(
                names[position - left],
                f"{source}, row {row}, {column_words(names[position - left])}: it holds formulas"
                " with no saved value. Open the workbook in a spreadsheet program and save it"
                " again, or list the column under `drop:`.",
            )
    notes = list(table.notes)
    if len(sheets) > 1:
        notes.insert(
            0, f"Of {len(sheets)} sheets, {quoted(title)} is read; `sheet:` picks another."
        )
    return replace(table, columns=columns, notes=tuple(notes), faults=faults)


def _text(cell: Any) -> str:
    if isinstance(cell, CellError):
        return cell.value
    if type(cell) is date:
        return str(datetime.combine(cell, time()))
    return "" if cell is None else as_text(cell)
