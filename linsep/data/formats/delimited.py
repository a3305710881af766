"""CSV, TSV and space-separated text."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from linsep.data.columns.numerals import is_number
from linsep.data.formats.layout import Sheet, lay_out
from linsep.data.formats.raw_table import RawTable
from linsep.data.limits import check_shape
from linsep.data.spec import DataSpec
from linsep.errors import InputError

_DELIMITERS = [",", ";", "\t", "|", " "]
_SAMPLE_LINES, _SAMPLE_WIDTH = 40, 2000


def read_delimited(
    source: str, lines: list[str], spec: DataSpec, known: Sequence[str] = ()
) -> RawTable:
    delimiter, quote = spec.delimiter, '"'
    if told := re.fullmatch(r'"?sep=(.)"?', lines[0]):  # a first line that Excel obeys
        delimiter, lines = delimiter or told[1], ["", *lines[1:]]
    filled = [line for line in lines if line and not line.isspace()]
    if delimiter is None:
        delimiter, quote = _dialect(filled)
    if filled:
        middle = _records(source, [filled[len(filled) // 2].replace(quote, "")], delimiter, quote)
        check_shape(source, len(filled), len(next(middle)[1]))
    grid = Sheet.of(source, _records(source, lines, delimiter, quote))
    table = lay_out(grid, spec.header, known, row_names=delimiter in " \t")
    return replace(table, semicolons=delimiter == ";")


def _dialect(lines: list[str]) -> tuple[str, str]:
    import clevercsv  # slow to import, and the catalogue's files don't need it

    # Of a long file, the lines just below any title.
    sample = lines[min(len(lines) // 10, 100) :][:_SAMPLE_LINES]
    text = "\n".join(re.sub(" +", " ", line[:_SAMPLE_WIDTH].strip(" ")) for line in sample)
    text = re.sub(r" ?([,;\t|]) ?", r"\1", text)
    words = [line.split() for line in sample]
    if all(len(row) > 1 and all(is_number(w) for w in row if "," in w) for row in words):
        text = text.replace(",", ".")  # as in "1,5 2,5 a": decimal marks, which mislead the library
    dialect = clevercsv.Detector().detect(text, delimiters=_DELIMITERS) if text else None
    if dialect is None:
        return ",", '"'
    return dialect.delimiter or ",", "'" if dialect.quotechar == "'" else '"'


def _records(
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
