"""The quick reader of large files must agree with the usual one, in results and in messages."""

import csv as quoting

import numpy as np
import pytest

from linsep.common.errors import InputError
from linsep.data.formats import large_text
from tests.data.samples import csv, measurements

FRAME = measurements(90).assign(
    count=np.arange(90) % 7, city=["Zürich", "a, b", "NA"] * 30, y=["+1", "-1"] * 45
)
FRAME.loc[[5, 70], "m1"] = np.nan
LINES = csv(FRAME).splitlines(keepends=True)
PLAIN = {
    "commas": csv(FRAME),
    "no header, with a byte order mark": "\ufeff" + csv(FRAME, header=False),
    "a title, CRLF and blank lines at the end": "Visits\r\n\r\n"
    + csv(FRAME, lineterminator="\r\n")
    + "\r\n" * 400,
    "no last line break": csv(FRAME).rstrip(),
    "decimal commas": csv(FRAME, sep=";", decimal=","),
    "tabs and question marks": csv(FRAME, sep="\t", na_rep="?"),
    "all in quotes": csv(FRAME, quoting=quoting.QUOTE_ALL),
    "trailing delimiters": csv(FRAME).replace("\n", ",\n"),
    "an index": csv(FRAME, index=True),
    "spaces after commas": csv(FRAME.assign(city="a")).replace(",", ", ").replace(", ,", ",,"),
}
LATE_LINES = [
    "\n",
    ",,,,,\n",
    "1,2,3,4,a\n",
    "1,2,3,4,a,+1,7\n",
    "1,old,3,4,a,+1\n",
    '1,"2,5",3,4,a,+1\n',
    "1,inf,3,4,a,+1\n",
    "1,2,3,4,a,\n",
    '1,2,3,4,"two\nlines",+1\n',
    '1,2,3,4,"open,+1\n',
    '1,2,3,4, "Zürich",+1\n',
    "1,2,3,4,a,+1\r1,2,3,5,a,+1\n",
    "1,2,3,4,Total,\n",
    '1,2,3,4,"a"b,+1\n',
    '""1,2,3,4,a,+1\n',
    '1,2,3,4,a,"+1',
    "1,2,3,4,a\0,+1\n",
    "1,2,3,4,a,+1,NA\n",
]


@pytest.fixture
def both(read, monkeypatch):
    """What each reader makes of a file, and whether the quick one read it."""

    def outcome(content):
        try:
            data = read(content)
        except InputError as error:
            return error.problems
        return data.fingerprint, data.classes, data.columns, data.notes, data.decimal

    def both(content):
        usual, tables, read_large = outcome(content), [], large_text.read_large
        for name in ("LARGE_BYTES", "_HEAD_BYTES", "_BLOCK_BYTES"):
            monkeypatch.setattr(large_text, name, 200)
        monkeypatch.setattr(large_text, "_BLOCK_LINES", 1)
        monkeypatch.setattr(
            large_text, "read_large", lambda *given: tables.append(read_large(*given)) or tables[0]
        )
        return usual, outcome(content), any(tables)

    return both


@pytest.mark.parametrize("form", PLAIN)
def test_ordinary_files_are_read_quickly_and_alike(both, form):
    usual, quick, was_quick = both(PLAIN[form])
    assert was_quick and quick == usual and usual[1] == ("-1", "+1")


@pytest.mark.parametrize("position", [60, 91])
@pytest.mark.parametrize("line", LATE_LINES)
def test_whatever_comes_late_in_the_file_has_the_same_outcome(both, line, position):
    usual, quick, _ = both("".join([*LINES[:position], line, *LINES[position:]]))
    assert quick == usual


def test_another_encoding_late_in_the_file(both):
    text = csv(FRAME.assign(city=["Bern"] * 80 + ["São Paulo"] * 10))
    usual, quick, _ = both(text.encode("cp1252"))
    assert quick == usual


@pytest.mark.parametrize(
    ("options", "line"),
    [
        ({"sep": " "}, " 2 3 0 5\n"),
        ({"sep": ";", "decimal": ","}, "1,5;nan(1);3;0;5\n"),
        ({"lineterminator": ",\n"}, "1,2,3,0,5,NA\n"),
        ({}, "1,2,3,1.0,5\n"),
    ],
)
def test_a_late_oddity_among_plain_numbers_has_the_same_outcome(both, options, line):
    text = csv(measurements(90).assign(label=[0, 1] * 45, last=np.arange(90) / 4), **options)
    usual, quick, _ = both(text + line)
    assert quick == usual


def test_classes_and_ids_in_the_middle_keep_their_spelling(both):
    frame = measurements(90, 8).assign(m3=["3.1", "3.10", "3.2"] * 30)
    frame["m4"] = [f"{n * 37:05}" for n in range(90)]
    usual, quick, was_quick = both(csv(frame.rename(columns={"m3": "class"})))
    assert was_quick and quick == usual and "'3.1' and '3.10' could be" in quick[0]
