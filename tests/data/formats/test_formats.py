"""Formats other than delimited text."""

import numpy as np
import pandas as pd
import pytest
import scipy.io
import scipy.sparse
from sklearn.datasets import dump_svmlight_file

from tests.data.samples import IS_ILL, NUMBERS, PATIENTS, assert_is_patients, csv, with_cell

FULL = np.nan_to_num(NUMBERS)
WORDS = PATIENTS["outcome"].to_numpy(str)
ARFF = """% A comment
@RELATION 'the patients'
@ATTRIBUTE age INTEGER
@attribute 'body weight' integer
@attribute change real
@attribute city {Zürich, 'São Paulo', 'New York'}
@attribute outcome {ill,well}

@DATA
""" + csv(header=False, na_rep="?").replace("São Paulo", "'São Paulo'").replace(
    "New York", '"New York"'
)
KEEL = """@relation toy set
@attribute Class{negative, positive}
@attribute a real[0.0, 1.0]
@attribute b integer [1, 9]
@attribute code {1, 2}
@inputs a, b, code
@outputs Class
@data
negative, 0.5, 1, 1
negative , <null>, 9, 2
positive, 1.0, 4, 2
"""


def assert_holds(data, X):
    np.testing.assert_array_equal(data.X, X)
    np.testing.assert_array_equal(data.y, IS_ILL)


def test_a_workbook_with_a_page_of_notes_a_title_and_a_margin(read, refusal, tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        pd.DataFrame({"Notes": ["See the next sheet"]}).to_excel(book, sheet_name="About")
        frame = PATIENTS.assign(seen=pd.Timestamp("2024-01-31")).iloc[:, [5, 0, 1, 2, 3, 4]]
        frame.to_excel(book, sheet_name="Visits", index=False, startrow=2, startcol=1)
        book.sheets["Visits"]["B1"] = "Patients"
        with_cell(5, "age", "#DIV/0!").to_excel(book, sheet_name="Draft", index=False)
    assert_is_patients(read(None, "a.xlsx"))
    assert read(None, "a.xlsx").fingerprint == read(csv()).fingerprint
    assert "row 7, column 'age': '#DIV/0!'" in refusal(None, "a.xlsx", sheet="Draft")
    assert "Did you mean 'Visits'" in refusal(None, "a.xlsx", sheet="visit")


def test_a_stored_number_is_not_reread_by_the_decimal_mark_of_text_cells(read, tmp_path):
    frame = pd.DataFrame({"a": [1.234, 5.678, 9], "b": ["0,5", "1,5", "2"], "y": [0, 1, 1]})
    frame.to_excel(tmp_path / "a.xlsx", index=False)
    assert read(None, "a.xlsx", decimal=",").X[0].tolist() == [1.234, 0.5]


def test_parquet_with_an_index_and_declared_categories(read, tmp_path):
    frame = PATIENTS.astype({"city": "category", "age": "Int64"}).set_axis([5, 7] * 12)
    frame.to_parquet(tmp_path / "a.parquet")
    assert_is_patients(read(None, "a.parquet"))


def test_arff(read, refusal):
    assert_is_patients(read(ARFF, "a.arff"))
    assert "row 34, column 'age': 'old'" in refusal(ARFF + "old,1,1,Zürich,ill\n", "a.arff")
    assert "row 34" in refusal(ARFF + "1,1,1,Bern,ill\n", "a.arff")
    assert "row 34" in refusal(ARFF + "1,1,Zürich,ill\n", "a.arff")


def test_sparse_arff_leaves_out_zeros_and_first_categories(read):
    head = "@relation r\n@attribute a real\n@attribute b {NA,EU}\n@attribute y {n,p}\n@data\n"
    data = read(head + "{0 2.5, 2 p}\n{1 EU}\n{0 1}\n", "a.arff")
    assert (data.X.tolist(), data.y.tolist()) == ([[2.5, 1], [0, 0], [1, 1]], [1, 0, 0])


def test_keel_declares_its_label(read):
    data = read(KEEL, "a.dat")
    assert (data.label, data.y.tolist(), data.columns[2].categories) == (
        "Class",
        [0, 0, 1],
        ("1", "2"),
    )
    np.testing.assert_array_equal(data.X, [[0.5, 1, 0], [np.nan, 9, 1], [1, 4, 1]])


@pytest.mark.parametrize("zero_based", [True, False])
def test_libsvm_with_no_extension(read, tmp_path, zero_based):
    path = str(tmp_path / "a9a")
    dump_svmlight_file(FULL, 2 * IS_ILL - 1, path, zero_based=zero_based, comment="toy")
    np.testing.assert_allclose(read(None, "a9a").X, FULL, rtol=1e-15)
    np.testing.assert_array_equal(read(None, "a9a").y, IS_ILL)


@pytest.mark.parametrize(
    ("line", "message"),
    [("1 1:x", "row 4"), ("1 3:1 2:1", "row 4"), ("1 1:inf", "row 4"), ("1 999999999:1", "limit")],
)
def test_libsvm_faults(refusal, line, message):
    assert message in refusal(f"+1 1:2 2:1\n-1 2:1\n+1 1:1\n{line}\n-1 1:3\n", "a")


@pytest.mark.parametrize(
    "arrays",
    [
        {"X": FULL, "y": IS_ILL},
        {"X": FULL.T, "Y": IS_ILL[:, None]},
        {"X": scipy.sparse.csc_matrix(FULL), "y": WORDS.astype(object), "about": {"year": 1}},
        {"A": FULL, "d": WORDS},
        {"heart": np.column_stack([FULL, IS_ILL])},
    ],
)
def test_mat(read, tmp_path, arrays):
    scipy.io.savemat(tmp_path / "a.mat", arrays)
    assert_holds(read(None, "a.mat"), FULL)


@pytest.mark.parametrize(
    "arrays",
    [
        {"X": NUMBERS, "y": IS_ILL.astype(bool), "names": np.array(["a"], object)},
        {"arr_0": NUMBERS, "arr_1": WORDS.astype("S")},
        {"data": np.column_stack([NUMBERS, IS_ILL])},
    ],
)
def test_npz(read, tmp_path, arrays):
    np.savez(tmp_path / "a.npz", **arrays)
    assert_holds(read(None, "a.npz"), NUMBERS)


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({"X": FULL, "y": WORDS.astype(object)}, "'y' is a pickle"),
        ({"X": FULL, "y": IS_ILL[1:]}, "not one label for each row"),
        ({"X": FULL, "y": np.eye(2)[IS_ILL]}, "one column of classes"),
        ({"X": FULL * 1j, "y": IS_ILL}, "not a matrix of real numbers"),
        ({"X": np.ones((24, 2, 2)), "y": IS_ILL}, "not a matrix"),
        ({"A": FULL, "B": FULL}, "`variables: [X, y]`"),
        ({"X": FULL, "y": np.where(np.arange(24) == 2, np.nan, IS_ILL)}, "row 3, column 'y'"),
    ],
)
def test_npz_faults(refusal, tmp_path, arrays, message):
    np.savez(tmp_path / "a.npz", **arrays)
    assert message in refusal(None, "a.npz")


@pytest.mark.parametrize("suffix", ["xlsx", "parquet", "mat", "npz", "zip", "xls"])
def test_a_file_that_is_not_what_its_name_says(refusal, suffix):
    assert refusal(csv(), f"a.{suffix}").startswith(f"a.{suffix}: ")
