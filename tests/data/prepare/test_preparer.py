import numpy as np
import pytest
import sklearn
from hypothesis import given
from hypothesis import strategies as st
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from linsep.data.dataset import Column
from linsep.data.prepare.preparer import Preparer, encoded_width

SCALERS = {"standard": StandardScaler(), "minmax": MinMaxScaler(), "none": "passthrough"}
MIXED = (Column("colour", ("blue", "green", "red")), Column("size"))


@pytest.mark.parametrize("scale", SCALERS)
@given(seed=st.integers(0, 1000))
def test_numeric_columns_match_scikit_learn(scale, seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(50, [1, 10, 1000, 0], (40, 4))
    X[rng.random(X.shape) < 0.2] = np.nan
    before = X.copy()
    preparer = Preparer([Column(name) for name in "abcd"], scale).fit(X[:30])
    oracle = make_pipeline(SimpleImputer(), SCALERS[scale]).fit(X[:30])
    np.testing.assert_allclose(preparer.transform(X), oracle.transform(X), atol=1e-9)
    np.testing.assert_array_equal(X, before)


def test_one_hot_columns_come_from_the_training_rows_and_are_not_scaled():
    preparer = Preparer(MIXED).fit(np.array([[0, 1], [2, 3], [2, 1], [2, 3.0]]))
    new = np.array([[0, 4], [1, 2], [np.nan, np.nan], [-1, 2]])
    assert preparer.transform(new).tolist() == [[2, 1, 0], [0, 0, 0], [0, 0.25, 0.75], [0, 0, 0]]
    assert preparer.numeric_.tolist() == [True, False, False]
    assert encoded_width(MIXED) == 4


def test_constant_and_empty_columns_become_zero():
    X = np.tile([0.1, np.nan], (7, 1))
    X[0, 0] = np.nan
    assert not Preparer([Column("a"), Column("b")]).fit_transform(X).any()


def test_the_names_follow_the_prepared_columns():
    columns = [Column("city", ("Bern", "Graz", "Oslo")), Column("age")]
    X = np.array([[2, 30], [0, 40], [np.nan, 50]])
    preparer = Preparer(columns, "none").fit(X)
    assert preparer.get_feature_names_out().tolist() == ["age", "city=Bern", "city=Oslo"]
    with sklearn.config_context(transform_output="pandas"):  # as a user's own module may set
        assert preparer.transform(X)[0].tolist() == [30, 0, 1]
