"""Excel workbooks. Only the XML inside tells a sheet's extent, and its unsaved formulas."""

import posixpath
import re
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, time
from functools import reduce
from io import BytesIO
from xml.etree import ElementTree

import numpy as np
from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from linsep.common.errors import InputError, suggest
from linsep.data.columns.spelling import as_text, quoted
from linsep.data.formats.layout import Sheet, lay_out
from linsep.data.formats.raw_table import RawTable, cells_from, column_words
from linsep.data.limits import check_shape
from linsep.data.spec import DataSpec

_CELL = rb'<(?:\w++:)?c r="([A-Z]{1,3})(\d{1,7})"([^<>]*+)(?<!/)>'
_FORMULA = rb"<(?:\w++:)?f\b[^<>]*+>(?:[^<]*+</(?:\w++:)?f>)?(?:<(?:\w++:)?v>([^<]*+))?"


def read_workbook(source: str, content: bytes, spec: DataSpec, known: Sequence[str]) -> RawTable:
    book = CalamineWorkbook.from_filelike(BytesIO(content))
    listed = {s.name: s.visible for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet}
    if spec.sheet is not None and spec.sheet not in listed:
        hint = suggest(spec.sheet, listed)
        raise InputError(f"{source}: sheet: there is no sheet '{spec.sheet}'. {hint}")
    visible = [title for title in listed if listed[title] == SheetVisibleEnum.Visible]
    sheets = {}
    for title in [spec.sheet] if spec.sheet else visible:
        _check_extent(source, _sheet_xml(content, title))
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
    for row, position in _unsaved_formulas(content, title):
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


def _text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    if type(cell) is date:
        return str(datetime.combine(cell, time()))
    return "" if cell is None else as_text(cell)


def _sheet_xml(content: bytes, title: str) -> bytes:
    """Nothing for an .xls file, which is small and always holds its formulas' values."""
    if not content.startswith(b"PK"):
        return b""
    with zipfile.ZipFile(BytesIO(content)) as archive:
        book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        sheet = next(s for s in book.iterfind("{*}sheets/{*}sheet") if s.get("name") == title)
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
        return archive.read(posixpath.join("/xl", target).lstrip("/"))


def _check_extent(source: str, xml: bytes) -> None:
    """The library takes memory for every cell up to the farthest one, so this comes first."""
    letters, last_row = set(), 0
    for cell in re.finditer(_CELL, xml):
        letters.add(cell[1])
        last_row = max(last_row, int(cell[2]))
    width = max(map(_position, letters), default=0) + 1
    check_shape(source, last_row, width, "Clear any stray cells.", slow=True)


def _unsaved_formulas(content: bytes, title: str) -> Iterator[tuple[int, int]]:
    """The row from 1 and the column from 0 of each formula that no spreadsheet has computed."""
    xml = _sheet_xml(content, title)
    if not re.search(rb"[<:]f\b", xml):
        return
    with zipfile.ZipFile(BytesIO(content)) as archive:
        # Some libraries save 0 for every formula, and ask Excel to compute them on opening.
        zeros_stand_in = b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
    for letters, row, attributes, value in re.findall(_CELL + _FORMULA, xml):
        if (not value and b't="str"' not in attributes) or (value == b"0" and zeros_stand_in):
            yield int(row), _position(letters)


def _position(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - 64, letters, 0) - 1
