"""The thresholds that tell numbers with slips from categories, from both sides."""

import numpy as np
import pyarrow as pa
import pytest

from linsep.common.errors import InputError
from linsep.data.columns.numerals import NumberReader, marks_in_use
from linsep.data.formats.raw_table import TEXT, RawTable


def reading(cells):
    table = RawTable("a", {"v": pa.array(list(map(str, cells)), TEXT)}, np.arange(len(cells)))
    try:
        return "categories" if NumberReader(table, ["v"]).read("v") is None else "numbers"
    except InputError:
        return "refused"


@pytest.mark.parametrize(
    ("refused", "categories"),
    [
        (["lost"] * 10 + [1] * 10, ["lost"] * 11 + [1] * 10),
        (["lost"] * 20 + [1, 2], ["lost"] * 19 + ["gone", 1, 2]),
        ([f"{n} kg" for n in range(11)], [f"{n} kg" for n in range(10)]),
        ([f"{n} kg" for n in range(7)] + [*"abcdef"], [f"{n} kg" for n in range(6)] + [*"abcdef"]),
        (["5+"] * 2 + [2, 3] * 9, ["5+"] * 3 + [2, 3] * 9),
        (["20+"] * 3 + [*range(12)], ["20+"] * 3 + [*range(11)]),
        ([*"AB", *range(20)], [*"ABC", *range(20)]),
        (["QX 11", "QX 12", "QX 13", *["tbd"] * 3, *range(20)], [*"ABC", "tbd", "tbd", *range(20)]),
    ],
    ids=[
        "half of the rows are numbers",
        "most different values are numbers",
        "over ten values with a unit",
        "most values have a unit",
        "an open end on three rows",
        "a scale of twelve steps",
        "three codes",
        "most words are codes",
    ],
)
def test_numbers_with_slips_are_refused_and_categories_are_read(refused, categories):
    assert (reading(refused), reading(categories)) == ("refused", "categories")


def test_a_column_shows_its_decimal_mark_in_its_first_thousand_rows():
    columns = (pa.array(["1"] * rows + ["0,5"], TEXT) for rows in (999, 1000))
    assert [marks_in_use([column], ()) for column in columns] == [{","}, set()]
