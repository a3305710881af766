"""What only the XML inside an .xlsx file tells: a sheet's extent, and its unsaved formulas."""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from functools import reduce
from io import BytesIO
from xml.etree import ElementTree

from linsep.data.limits import check_shape

_CELL = rb'<(?:\w++:)?c r="([A-Z]{1,3})(\d{1,7})"([^<>]*+)(?<!/)>'
_FORMULA = rb"<(?:\w++:)?f\b[^<>]*+>(?:[^<]*+</(?:\w++:)?f>)?(?:<(?:\w++:)?v>([^<]*+))?"


def sheet_xml(content: bytes, title: str) -> bytes:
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


def check_extent(source: str, xml: bytes) -> None:
    """The library takes memory for every cell up to the farthest one, so this comes first."""
    letters, last_row = set(), 0
    for cell in re.finditer(_CELL, xml):
        letters.add(cell[1])
        last_row = max(last_row, int(cell[2]))
    width = max(map(_position, letters), default=0) + 1
    check_shape(source, last_row, width, "Clear any stray cells.", slow=True)


def unsaved_formulas(content: bytes, title: str) -> Iterator[tuple[int, int]]:
    """The row from 1 and the column from 0 of each formula that no spreadsheet has computed."""
    xml = sheet_xml(content, title)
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
