"""The thresholds that find a table's header, from both sides."""

import pyarrow as pa
import pytest

from linsep.data.formats.layout import _is_header
from tests.data.samples import csv, measurements

NUMBERS = [str(n / 4 + 7) for n in range(10)]
RECURRING = ["a", *"ab" * 5]


def judged(*columns):
    return _is_header([pa.array(column) for column in columns])


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("a b 5", True),
        ("a b 5 6", None),
        ("a 2019 2020", None),
        ("a 2019 2020 2021", True),
        ("a 2019 2021 2020", None),
        ("a 1.5 2.5 3.5", None),
        ("a 1.5 2.5 3.5 4.5", True),
        ("0 1", False),
        ("0 1 2", True),
        ("1 2 3", True),
        ("2 3 4", False),
    ],
)
def test_a_first_row_over_numbers(row, expected):
    assert judged(*([cell, *NUMBERS] for cell in row.split())) is expected


def test_column_numbers_that_end_with_a_class_are_asked_about():
    assert judged(["0", *NUMBERS], ["1", *NUMBERS], ["2", *"12" * 5]) is None


def test_a_new_word_stands_out_if_half_of_those_below_are_repeats():
    found = [judged(["new", *below], RECURRING) for below in ("pqrstpqrst", "pqrstupqrs")]
    assert found == [None, False]


def test_new_words_must_outnumber_those_that_recur():
    new = ["new", *RECURRING[1:]]
    found = [judged(*[new] * count, RECURRING, RECURRING) for count in (1, 2, 3)]
    assert found == [False, None, True]


def test_a_column_holds_numbers_if_most_of_its_first_200_cells_do():
    def column(words):
        return ["new", *(f"w{n}" for n in range(words)), *map(str, range(400))]

    assert [judged(column(words), RECURRING) for words in (99, 100)] == [None, False]


def test_a_header_has_more_than_half_of_its_cells(read):
    body = csv(measurements(20).assign(y=[*"ab"] * 10), header=False)
    assert read("p,q,r,\n" + body).source_columns[0] == "p"
    assert read("p,q,,\n" + body).source_columns[0] == "column 1"


def test_titles_take_up_to_99_rows(read, refusal):
    text = csv(measurements(120).assign(y=[*"ab"] * 60))
    assert len(read("title\n" * 99 + text, delimiter=",").y) == 120
    assert "'title' has 1 cell" in refusal("title\n" * 100 + text, delimiter=",")


def test_a_short_header_between_commas_needs_ten_counted_rows(read, refusal):
    frame = measurements(10).assign(y=[*"ab"] * 5).set_axis(range(1, 11))
    assert len(read(csv(frame, index=True, index_label=False)).columns) == 3
    assert "has 4 cells" in refusal(csv(frame[:9], index=True, index_label=False))
