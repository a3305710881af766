"""CSV, TSV and space-separated text."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from linsep.common.errors import InputError
from linsep.data.columns.numerals import is_number
from linsep.data.formats.layout import Sheet, lay_out
from linsep.data.formats.raw_table import RawTable
from linsep.data.limits import check_shape
from linsep.data.spec import DataSpec

_SEP_LINE = re.compile(r'"?sep=(.)"?')  # a first line that Excel obeys
_SAMPLE_LINES, _SAMPLE_WIDTH = 40, 2000


def read_delimited(
    source: str,
    lines: list[str],
    spec: DataSpec,
    known: Sequence[str] = (),
    dialect: tuple[str, str] | None = None,
) -> RawTable:
    delimiter, quote = dialect or dialect_of(source, lines, spec)
    if _SEP_LINE.fullmatch(lines[0]):
        lines = ["", *lines[1:]]
    filled = [line for line in lines if line and not line.isspace()]
    middle = filled[len(filled) // 2] if filled else ""
    _, cells = next(records(source, [middle.replace(quote, "")], delimiter, quote))
    check_shape(source, len(filled), len(cells))
    notes: tuple[str, ...] = ()
    if delimiter == "\t" and _aligned_by_tabs(filled):
        lines = [re.sub("\t+", "\t", line.strip()) for line in lines]
        notes = ("Several tabs in a row count as one, since only then are all rows of one length.",)
    sheet = Sheet.of(source, records(source, lines, delimiter, quote))
    # Between commas, a cell too many may also be half of a number such as 1,5.
    row_names = delimiter != "," or middle.startswith(quote)
    table = lay_out(sheet, spec.header, known, row_names=row_names)
    return replace(table, semicolons=delimiter == ";", notes=table.notes + notes)


def dialect_of(source: str, lines: list[str], spec: DataSpec) -> tuple[str, str]:
    """The delimiter and the quotation mark."""
    if spec.delimiter:
        return spec.delimiter, '"'
    if told := _SEP_LINE.fullmatch(lines[0]):
        return told[1], '"'
    import clevercsv  # slow to import

    filled = [line for line in lines[:2000] if line.strip()]
    if not filled:
        raise InputError(f"{source}: there is no data in it.")
    below_any_title = filled[min(len(filled) // 10, 100) :]
    sample = [line[:_SAMPLE_WIDTH] for line in below_any_title[:_SAMPLE_LINES]]
    found = clevercsv.Detector().detect("\n".join(sample), delimiters=_possible_delimiters(sample))
    if found is None:
        raise InputError(f"{source}: its delimiter is not clear. Give it with `delimiter:`.")
    return found.delimiter or ",", "'" if found.quotechar == "'" else '"'


def _possible_delimiters(sample: list[str]) -> list[str]:
    rows = [line.split() for line in sample]
    if all(set(row) & set(",;|") for row in rows):
        return [",", ";", "\t", "|"]  # in "1 , 2 , a" the spaces are padding
    if all(len(row) > 1 and all(is_number(word) for word in row if "," in word) for row in rows):
        return [";", "\t", "|", " "]  # in "1,5 2,5 a" the commas are decimal marks
    return [",", ";", "\t", "|", " "]


def _aligned_by_tabs(lines: list[str]) -> bool:
    """Whether rows differ in their number of tabs, but not in their number of values."""
    rows = [line for line in lines if "\t" in line.strip()]
    if (
        len({line.count("\t") for line in rows}) < 2
        or len({r.rstrip().count("\t") for r in rows}) < 2
    ):
        return False
    return len({sum(bool(cell.strip()) for cell in line.split("\t")) for line in rows}) == 1


def records(
    source: str, lines: list[str], delimiter: str, quote: str
) -> Iterator[tuple[int, list[str]]]:
    """Each row of cells, with the number of the line where it starts."""
    padding = re.compile(f"{quote} +(?={re.escape(delimiter)}|$)")

    def tidied(line: str) -> str:
        if delimiter == " ":  # numpy writes "# " before a header
            return line.replace("\t", " ").strip().removeprefix("# ") + "\n"
        return (padding.sub(quote, line) if quote in line else line) + "\n"

    reader = csv.reader(
        map(tidied, lines), delimiter=delimiter, quotechar=quote, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for row in reader:
            yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{source}, row {line}: a quote is out of place or never closed ({error})."
            " Put a cell that holds quotes inside quotes, and double its own."
        ) from None
