import numpy as np
import pandas as pd
import pytest

from linsep.data.formats.parquet import frame_as_parquet
from linsep.data.loading import load
from linsep.data.spec import DataSpec
from tests.data.samples import (
    NUMBERS,
    PATIENTS,
    SHUFFLED,
    assert_is_patients,
    csv,
    with_cell,
    with_first,
)


def test_parquet_with_an_index_and_declared_categories(read, tmp_path):
    frame = PATIENTS.astype({"city": "category", "age": "Int64"}).set_axis([5, 7] * 12)
    frame.to_parquet(tmp_path / "a.parquet")
    assert_is_patients(read(None, "a.parquet"))


def test_declared_categories_are_neither_numbers_nor_missing(read, tmp_path):
    frame = PATIENTS.assign(age=[10, 20, 30] * 8, city=["null", "a", "A"] * 8)
    frame.astype({"age": "category", "city": "category"}).to_parquet(tmp_path / "a.parquet")
    columns = read(None, "a.parquet").columns
    assert (columns[0].categories, columns[3].categories) == (
        ("10", "20", "30"),
        ("A", "a", "null"),
    )
    assert read(None, "a.parquet", codes="numbers").X[:3, 0].tolist() == [10, 20, 30]


@pytest.mark.parametrize(
    "frame",
    [
        PATIENTS,
        PATIENTS.astype(object),
        PATIENTS.convert_dtypes(),
        PATIENTS.astype({"outcome": "category", "weight": "Sparse[float]"}),
        PATIENTS.set_axis(range(5), axis=1),
        PATIENTS.set_axis(["a", "a", 1, (2, 3), "class"], axis=1),
        PATIENTS.set_axis(SHUFFLED),
        with_cell(3, "weight", "?"),
        with_first("seen", pd.date_range("2024-01-31", periods=24)),
    ],
    ids=range(9),
)
def test_a_data_frame_is_read_as_a_file_is_and_its_stored_copy_alike(read, tmp_path, frame):
    before = frame.copy()
    data = load(DataSpec(frame=frame), tmp_path)
    assert_is_patients(data)
    assert data.fingerprint == read(csv()).fingerprint
    assert data.fingerprint == read(frame_as_parquet(frame), "a.parquet").fingerprint
    pd.testing.assert_frame_equal(frame, before)


def test_a_frames_index_of_subjects_makes_groups(tmp_path):
    frame = PATIENTS.set_axis(pd.Index(np.arange(24) // 2, name="patient_id"))
    assert load(DataSpec(frame=frame), tmp_path).groups.tolist() == (np.arange(24) // 2).tolist()


def test_a_frames_faults_are_named(tmp_path):
    with pytest.raises(ValueError, match="the data frame 'data', row 6, column 'age': 'old'"):
        load(DataSpec(frame=with_cell(5, "age", "old")), tmp_path)
    with pytest.raises(ValueError, match="takes a pandas data frame"):
        DataSpec(frame=NUMBERS)
