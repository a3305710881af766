"""One small table, to be written in many ways."""

from pathlib import Path

import numpy as np
import pandas as pd

from linsep.data.loading import load
from linsep.data.spec import DataSpec

_rng = np.random.default_rng(0)
PATIENTS = pd.DataFrame(
    {
        "age": _rng.integers(20, 80, 24),
        "weight": _rng.normal(70, 10, 24).round(2),
        "change": _rng.normal(0, 3000, 24).round(1),
        "city": _rng.choice(["Zürich", "São Paulo", "New York"], 24),
        "outcome": _rng.permutation(["ill"] * 9 + ["well"] * 15),
    }
)
PATIENTS.loc[3, "weight"] = np.nan
NUMBERS = PATIENTS[["age", "weight", "change"]].to_numpy()
FULL = np.nan_to_num(NUMBERS)
SHUFFLED = np.random.default_rng(1).permutation(24)
IS_ILL = (PATIENTS["outcome"] == "ill").to_numpy(int)


def csv(frame=PATIENTS, **options):
    return frame.to_csv(**{"index": False, "lineterminator": "\n"} | options)


def with_cell(row, column, value):
    frame = PATIENTS.astype(object)
    frame.loc[row, column] = value
    return frame


def named(name, **options):
    return load(DataSpec(name=name, **options), Path())


def assert_is_patients(data):
    np.testing.assert_array_equal(data.X[:, :3], NUMBERS)
    assert len(data.columns) == 4
    cities = data.columns[3].categories
    assert [cities[int(code)] for code in data.X[:, 3]] == list(PATIENTS["city"])
    assert data.classes == ("well", "ill")
    np.testing.assert_array_equal(data.y, IS_ILL)


def with_first(name, values):
    return pd.concat([pd.DataFrame({name: values}), PATIENTS], axis=1)


def assert_holds(data, X):
    np.testing.assert_array_equal(data.X, X)
    np.testing.assert_array_equal(data.y, IS_ILL)


def measurements(rows, columns=3, seed=0):
    X = np.random.default_rng(seed).normal(size=(rows, columns)).round(3)
    return pd.DataFrame(X).add_prefix("m")
