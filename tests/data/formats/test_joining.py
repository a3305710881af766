"""Pairs of training and test files."""

import numpy as np
import pytest

from tests.data.samples import PATIENTS, assert_is_patients, csv, with_cell


@pytest.mark.parametrize(
    "test", [csv(PATIENTS[16:].iloc[:, ::-1], sep=";"), csv(PATIENTS[16:], header=False)]
)
def test_a_pair_is_matched_by_name_or_else_by_position(read, tmp_path, test):
    (tmp_path / "test.csv").write_text(test, "utf-8")
    data = read(csv(PATIENTS[:16]), test="test.csv")
    assert_is_patients(data)
    assert data.test_rows.tolist() == [False] * 16 + [True] * 8
    assert data.fingerprint != read(csv()).fingerprint


def test_a_pair_shares_its_category_codes(read, tmp_path):
    (tmp_path / "test.csv").write_text("c,y\nred,a\nblue,b\n")
    data = read("c,y\nred,a\ngreen,b\nred,b\n", test="test.csv")
    assert (data.columns[0].categories, data.X[:, 0].tolist()) == (
        ("blue", "green", "red"),
        [2, 1, 2, 2, 0],
    )


def test_a_libsvm_pair_of_different_widths(read, tmp_path):
    (tmp_path / "a.t").write_text("1 0:7 3:5\n")
    data = read("+1 1:1\n-1 2:2\n-1 1:3\n", "a", test="a.t")
    np.testing.assert_array_equal(data.X, [[0, 1, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [7, 0, 0, 5]])
    assert data.y.tolist() == [1, 0, 0, 1]


@pytest.mark.parametrize(
    ("test", "message"),
    [
        (csv(PATIENTS.drop(columns="age")), "test.csv: it lacks 'age'"),
        (csv(PATIENTS.drop(columns="age"), header=False), "test.csv: it has 4 columns"),
        (csv(with_cell(5, "age", "old")), "test.csv, row 7, column 'age'"),
        (csv(with_cell(5, "outcome", "sick")), "test.csv, row 7, column 'outcome': class 'sick'"),
    ],
    ids=range(4),
)
def test_faults_of_the_test_file_name_it(refusal, tmp_path, test, message):
    (tmp_path / "test.csv").write_text(test, "utf-8")
    assert message in refusal(csv(), test="test.csv")
