"""`load_dataset`."""

import numpy as np
import pytest

from linsep import InputError
from linsep.api.datasets import load_dataset
from linsep.api.planning import make_plan, source_of
from tests.support import patients


def test_a_file_keeps_its_names_categories_and_gaps(here):
    frame = patients()
    frame.loc[3, ["age", "ward"]] = np.nan
    frame.to_csv("p.csv", index=False)
    X, y = load_dataset(here / "p.csv", positive="Well", drop=["id", "pulse"])
    assert list(X) == ["age", "ward"]
    np.testing.assert_array_equal(X["age"], frame["age"])
    assert X["ward"].astype("str").equals(frame["ward"])
    assert (y.name, list(y.cat.categories)) == ("outcome", ["Ill", "Well"])
    assert list(y) == list(frame["outcome"])


@pytest.mark.parametrize("name", ["hepatitis", "ljubljana", "iris"])
def test_a_shipped_set_goes_back_into_a_config_as_the_same_data(name):
    config = {"datasets": [name, load_dataset(name)], "algorithms": "lstsvm"}
    shipped, given = (each.dataset for each in make_plan(source_of(config)).dataset_plans)
    assert given.fingerprint == shipped.fingerprint


def test_classes_that_are_integers_stay_integers():
    X, y = load_dataset("teacher", params={"rows": 30, "features": 2})
    assert (X.shape, list(y.cat.categories)) == ((30, 2), [-1, 1])


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("haert", {}, "Did you mean 'heart'"),
        ("heart", {"lable": 1}, "no option 'lable'. Did you mean 'label'"),
        ("suite:binary", {}, "names 35 data sets"),
    ],
)
def test_bad_input_says_what_to_fix(name, options, message):
    with pytest.raises(InputError, match=message):
        load_dataset(name, **options)
