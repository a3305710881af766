"""Delimited text, as people save and type it."""

import csv as quoting

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.data.samples import (
    IS_ILL,
    NUMBERS,
    PATIENTS,
    SHUFFLED,
    assert_is_patients,
    csv,
    with_cell,
)

GERMAN = {"sep": ";", "decimal": ","}
GROUPED = PATIENTS.assign(change=PATIENTS["change"].map("{:,}".format))
SAME_TABLE = {
    "plain": csv(),
    "no header": csv(header=False),
    "tabs": csv(sep="\t"),
    "bars": csv(sep="|"),
    "spaces": csv(sep=" ", na_rep="?"),
    "R's write.table": csv(sep=" ", na_rep="NA", index=True, index_label=False),
    "decimal commas": csv(**GERMAN),
    "decimal commas, no header": csv(**GERMAN, header=False),
    "decimal commas and tabs": csv(sep="\t", decimal=",", header=False),
    "decimal commas and spaces": csv(sep=" ", decimal=",", na_rep="?"),
    "decimal commas in quotes": csv(decimal=","),
    "thousands commas": csv(GROUPED),
    "thousands points": csv(GROUPED, sep=";").translate(str.maketrans(".,", ",.")),
    "all in quotes": csv(quoting=quoting.QUOTE_ALL),
    "single quotes": csv(quoting=quoting.QUOTE_NONNUMERIC, quotechar="'"),
    "spaces round values": csv().replace(",", " , "),
    "spaces round quotes": csv(quoting=quoting.QUOTE_ALL).replace(",", " , "),
    "typographic minus": csv().replace("-", "−"),
    "old Mac line ends": csv(lineterminator="\r"),
    "empty rows": csv().replace("\n", "\n\n,,,,\n  \n"),
    "trailing delimiters": csv().replace("\n", ",\n"),
    "a title": "Patients of the clinic, 2024\n\n" + csv(),
    "a title over semicolons": "Patients, first visit, 2024\n" + csv(**GERMAN),
    "a title over no header": "Patients\n" + csv(header=False),
    "padded details": "Report,,,,\nRows,24,,,\n" + csv(),
    "comments": "# made by a script\n# on Monday\n" + csv(),
    "Excel's sep line": "sep=;\n" + csv(sep=";"),
    "a pandas index": csv(index=True),
    "a saved pandas index": csv(PATIENTS.rename_axis("Unnamed: 0").reset_index(), index=True),
    "pandas' numbered header": csv(PATIENTS.set_axis(range(5), axis=1)),
    "years as a header": csv(PATIENTS.set_axis([2019, 2020, 2021, "city", "class"], axis=1)),
    "shared names": csv(PATIENTS.set_axis(["a", "a", "", "a", "y"], axis=1)),
    **{name: csv().encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_every_form_gives_the_same_table(read, form):
    data = read(SAME_TABLE[form])
    assert_is_patients(data)
    assert data.fingerprint == read(csv()).fingerprint


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60)
@given(
    seed=st.integers(0, 999),
    shape=st.tuples(st.integers(6, 30), st.integers(1, 7)),
    digits=st.sampled_from([0, 1, 2, 4, 17]),
    marks=st.sampled_from([",.", ";.", ";,", "\t.", "\t,", " .", " ,", "|."]),
    header=st.booleans(),
    classes=st.sampled_from([(0, 1), (-1, 1), ("a", "b")]),
)
def test_random_tables_come_back_exactly(read, seed, shape, digits, marks, header, classes):
    X = np.random.default_rng(seed).normal(30, 200, shape).round(digits)
    y = np.arange(len(X)) % 2
    frame = pd.DataFrame(X if digits else X.astype(int)).add_prefix("x")
    frame["y"] = np.array(classes)[y]
    data = read(csv(frame, sep=marks[0], decimal=marks[1], header=header))
    np.testing.assert_array_equal(data.X, X)
    np.testing.assert_array_equal(data.y, y)


def test_numpys_padded_text_with_its_commented_header(read, tmp_path):
    np.savetxt(tmp_path / "a.txt", np.column_stack([NUMBERS, IS_ILL]), "%12.2f", header="a b c y")
    data = read(None, "a.txt", label="y")
    np.testing.assert_array_equal(data.X, NUMBERS)


@pytest.mark.parametrize("header", [True, False])
def test_a_table_of_words_alone(read, header):
    words = pd.DataFrame({"x": ["y", "n"] * 6, "y": ["y", "y", "n"] * 4, "party": [*"dddr"] * 3})
    assert len(read(csv(words, header=header), label=-1).y) == 12


@pytest.mark.parametrize("first", ["0,0,0", ",,1", "0,1,1"])
def test_a_first_row_of_data_is_not_taken_for_a_header_or_title(read, first):
    assert len(read(f"{first}\n0,1,1\n1,0,1\n1,1,0\n", label=-1).y) == 4


def test_a_first_row_whose_class_is_spelt_otherwise_is_data(read):
    text = csv(PATIENTS.iloc[:, [4, 0, 1, 2]], header=False).replace(",", ".,", 1)
    assert len(read(text).y) == 24


def test_a_doubtful_first_row_is_asked_about(read, refusal):
    text = csv(PATIENTS.drop(columns="city").set_axis([7157, 672, 1956, "class"], axis=1))
    assert "`header: true`" in refusal(text)
    assert len(read(text, header=True).y) == 24
    assert "row 1" in refusal(csv(with_cell(0, "age", "old"), header=False))


@pytest.mark.parametrize(("cell", "sep"), [("1,234", ";"), ("1.234", ";"), ('"1,234"', ",")])
def test_three_digits_after_a_mark_are_not_guessed_at(read, refusal, cell, sep):
    text = f"x{sep}y\n{cell}{sep}a\n5{sep}b\n7{sep}a\n9{sep}b\n"
    assert "row 2, column 'x'" in refusal(text) and "decimal" in refusal(text)
    assert {read(text, decimal=mark).X[0, 0] for mark in ".,"} == {1.234, 1234}


@pytest.mark.parametrize(
    ("cell", "other", "value"),
    [
        ("1.234", "0,5", 1234),
        ("1,234", "0,5", 1.234),
        ("1.234", "0.5", 1.234),
        ("1,234", "0.5", 1234),
    ],
)
def test_other_columns_settle_the_mark(read, cell, other, value):
    assert read(f"x;z;y\n{cell};{other};a\n5;1;b\n7;2;a\n").X[0, 0] == value


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (csv() + "1,2,3,Bern\n", "row 26: '1, 2, 3, Bern' has 4 cells where most rows have 5"),
        (csv() + "1,2,5,3,Bern,ill\n", "row 26: '1, 2, 5, 3, Bern, ill' has 6 cells"),
        ("1,2,3,ill\n" + csv(header=False), "row 1: '1, 2, 3, ill' has 4 cells"),
        ("x,y\n1,5,a\n2,5,b\n3,1,a\n", "row 1: 'x, y' has 2 cells"),
        (csv().replace(",well", ',"well', 1), "never closed"),
        (csv() + "Total,5,5,,\n", "row 26: 'Total' starts a row of totals"),
        (
            csv() + "{},{},{},,ill\n".format(*np.nansum(NUMBERS, 0)),
            "row 26: this row holds the totals",
        ),
        (csv() + csv(), "row 26, column 'age': 'age' is not a plain number"),
        (csv(with_cell(5, "weight", "71,5")), "row 7, column 'weight': '71,5'"),
        ("a,b,c\n", "no rows"),
        (" \n\n", "no data"),
        ("", "empty"),
        (np.random.default_rng(0).bytes(2000), "not text"),
    ],
    ids=lambda value: repr(value)[-24:],
)
def test_faults_are_named(refusal, text, message):
    assert message in refusal(text)


def test_rows_are_numbered_as_in_an_editor(refusal):
    assert "row 7, column 'x'" in refusal('Title\n\nx,z,y\n1,"two\nlines",a\n\noops,u,b\n2,u,a\n')


def test_tabs_that_align_columns_count_as_one_but_empty_cells_stay(read):
    text = csv(sep="\t", na_rep="?").replace("\tZürich", "\t\tZürich")
    assert_is_patients(read(text))
    assert_is_patients(read(csv(sep="\t")))


def test_a_short_header_stands_only_over_row_names(read, refusal):
    options = {"index": True, "index_label": False}
    quoted = csv(
        PATIENTS.set_axis(SHUFFLED.astype(str)), **options, quoting=quoting.QUOTE_NONNUMERIC
    )
    for text in (quoted, csv(PATIENTS.set_axis(range(1, 25)), **options), csv(**options, sep=";")):
        assert_is_patients(read(text))
    assert "has 4 cells" in refusal(csv(sep="\t").replace("\toutcome", ""))
