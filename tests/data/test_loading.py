"""Folders, globs, and pairs of training and test files."""

import numpy as np
import pytest

from linsep.data.loading import expand
from linsep.data.spec import DataSpec
from linsep.errors import InputError
from tests.data.samples import PATIENTS, assert_is_patients, csv, with_cell


@pytest.fixture
def found(tmp_path):
    files = ["b.csv", "a.csv.gz", "a9a", "README.md", ".hidden", "~$b.xlsx", "b.names", "sub/b.csv"]
    for name in [*(f"my [1]/{file}" for file in files), "heart", "splice"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    return lambda text: [(s.path, s.shown_name) for s in expand(DataSpec.from_text(text), tmp_path)]


def test_a_folder_gives_its_data_files_in_order(found):
    assert found("my [1]/") == [
        ("my [1]/a.csv.gz", "a"),
        ("my [1]/a9a", "a9a"),
        ("my [1]/b.csv", "b"),
    ]


def test_a_glob_names_files_of_one_stem_by_their_paths(found):
    assert [name for _, name in found("my [1]/**/*.csv")] == ["my [1]/b.csv", "my [1]/sub/b.csv"]
    with pytest.raises(InputError, match="no data files"):
        found("*.tsv")


def test_a_bare_word_is_the_catalogues_before_it_is_a_file(found):
    assert found("heart") == [(None, "heart")]
    assert found("./heart") == [("./heart", "heart")]
    assert found("splice") == [("splice", "splice")]


def test_a_missing_file_gets_a_suggestion(read, refusal):
    read(csv(), "patients.csv")
    assert "Did you mean 'patients.csv'" in refusal(None, "patient.csv")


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
