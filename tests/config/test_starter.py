import numpy as np
import pytest
import yaml

from linsep.config.checking import checked_config
from linsep.config.source import Source
from linsep.config.starter import starter_config
from linsep.data.dataset import Column, Dataset


def starter(rows, classes=2, categories=None):
    y, names = np.arange(rows) % classes, tuple(map(str, range(classes)))
    column = Column("x", categories and tuple(map(str, range(categories))))
    dataset = Dataset("a", np.zeros((rows, 1)), y, (column,), names, "y")
    text = starter_config("a", [{"path": "a.csv"}], [dataset])
    return checked_config(Source.of(yaml.safe_load(text)))


@pytest.mark.parametrize(
    ("rows", "classes", "folds", "centers", "is_coarse"),
    [
        (8, 2, 4, None, False),
        (800, 2, 10, None, False),
        (800, 26, 5, None, True),
        (2000, 2, 5, None, True),
        (3000, 2, 5, 300, True),
        (100_000, 2, 5, 200, True),
        (20_000, 26, 5, 80, True),
    ],
)
def test_the_work_is_cut_to_suit_the_table(rows, classes, folds, centers, is_coarse):
    config = starter(rows, classes)
    method = config.algorithms[1]
    assert (config.validation.folds, config.validation.train_rows) == (folds, None)
    assert (method.params.get("n_centers"), method.grid is not None) == (centers, is_coarse)
    assert [each.name for each in config.algorithms[2:]] == ["gradient_boosting", "averagedlssvm"]


def test_a_very_large_table_is_sampled():
    assert starter(1_000_000).validation.train_rows == 100_000
    assert starter(100_000, categories=500).validation.train_rows == 10_000
