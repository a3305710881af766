import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import RidgeClassifier
from sklearn.pipeline import make_pipeline

from linsep.common.errors import InputError
from linsep.data.new_rows import UNSEEN, FrameEncoder, read_new_rows
from linsep.data.prepare.preparer import Preparer
from linsep.data.spec import DataSpec
from tests.data.samples import IS_ILL, PATIENTS, csv, with_cell

FEATURES = PATIENTS.drop(columns="outcome")


@pytest.fixture
def new_rows(tmp_path):
    def new_rows(text, data, **options):
        (tmp_path / "new").write_text(text, "utf-8")
        frame = read_new_rows(tmp_path / "new", data, DataSpec(path="data.csv", **options))
        return frame, FrameEncoder(data.columns).transform(frame)

    return new_rows


@pytest.mark.parametrize("rows", [1, 2, 24])
@pytest.mark.parametrize(
    ("frame", "options"),
    [
        (PATIENTS, {}),
        (PATIENTS, {"header": False}),
        (FEATURES, {"header": False}),
        (FEATURES.iloc[:, ::-1].rename(columns=str.upper), {"sep": ";", "decimal": ","}),
        (PATIENTS.assign(outcome=""), {}),
    ],
)
def test_new_rows_are_coded_like_the_training_rows(read, new_rows, frame, options, rows):
    data = read(csv())
    np.testing.assert_array_equal(new_rows(csv(frame[:rows], **options), data)[1], data.X[:rows])


def test_files_without_headers_go_by_position_with_or_without_the_label(read, new_rows):
    frame = PATIENTS.iloc[:, [4, 0, 1, 2, 3]].assign(unused=7)
    data = read(csv(frame, header=False), label=1, drop=6)
    for part in (frame, frame.iloc[:, 1:], FEATURES):
        np.testing.assert_array_equal(new_rows(csv(part, header=False), data)[1], data.X)
    with pytest.raises(InputError, match="it has 3 columns"):
        new_rows("1,2,3\n", data)


def test_libsvm_rows_may_be_narrower_and_unlabelled(read, new_rows):
    data = read("1 1:1 3:2\n-1 2:2\n-1 1:4\n", "train")
    assert new_rows("1:5\n2:6\n", data)[1].tolist() == [[5, 0, 0], [0, 6, 0]]


def test_ids_keep_their_spelling_and_gaps_and_new_categories_pass(read, new_rows):
    rows = "007,Bern,?,-999,1\n12345678901234567891,zürich,1,2,3\nNA,,1,2,3\n"
    frame, X = new_rows("id,City,age,weight,change\n" + rows, read(csv()), missing=-999)
    assert "row 2, column 'City': 'Bern' is not in the training data" in frame.attrs["notes"][-1]
    assert frame["id"].tolist() == ["007", "12345678901234567891", "NA"]
    np.testing.assert_array_equal(X, [[np.nan, np.nan, 1, UNSEEN], [1, 2, 3, 2], [1, 2, 3, np.nan]])


def test_faults_are_named(read, new_rows):
    with pytest.raises(InputError, match="needs the column 'weight'"):
        new_rows(csv(FEATURES.drop(columns="weight")), read(csv()))
    with pytest.raises(InputError, match="row 2, column 'age': 'old'"):
        new_rows(csv(with_cell(0, "age", "old")[:1]), read(csv()))


def test_a_pipeline_takes_raw_frames_and_pickles(read):
    data = read(csv(PATIENTS.assign(age=[1, 2, 3] * 8)), nominal="age")
    frame = PATIENTS.assign(age=pd.array([1.0, 2.0, 3.0] * 8, "Float64")).iloc[:, ::-1]
    steps = FrameEncoder(data.columns), Preparer(data.columns), RidgeClassifier()
    pipeline = pickle.loads(pickle.dumps(make_pipeline(*steps).fit(frame, IS_ILL)))
    np.testing.assert_array_equal(pipeline[0].transform(frame), data.X)
    expected = make_pipeline(*steps[1:]).fit(data.X, data.y).decision_function(data.X)
    np.testing.assert_allclose(pipeline.decision_function(frame), expected)
