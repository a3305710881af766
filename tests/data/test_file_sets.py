"""Folders and globs."""

import pytest

from linsep.common.errors import InputError
from linsep.data.file_sets import expand
from linsep.data.spec import DataSpec
from tests.data.samples import csv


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
