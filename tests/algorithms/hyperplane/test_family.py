"""What every member of the family owes its user."""

import json

import numpy as np
import pytest
from sklearn.datasets import load_iris

from linsep.algorithms.registry import ALGORITHMS, algorithm_class
from tests.algorithms.hyperplane.problems import teacher

NAMES = [name for name, path in ALGORITHMS.items() if path.startswith("hyperplane.")]


@pytest.fixture(params=NAMES)
def model(request):
    estimator = algorithm_class(request.param)()
    if "random_state" in estimator.get_params():
        estimator.set_params(random_state=0)
    return estimator


def test_overlapping_classes_sorted_by_label_give_a_useful_model(model):
    X, signs = teacher(0, rows=300, flips=30)
    order = np.argsort(signs)
    assert model.fit(X[order], signs[order]).score(X, signs) > 0.8


def test_three_named_classes(model):
    iris = load_iris()
    X, y = iris.data - iris.data.mean(axis=0), iris.target_names[iris.target]
    assert model.fit(X, y).score(X, y) > 0.9
    assert model.error_bound_ is None


def test_identical_rows_with_both_labels_end_with_plain_diagnostics(model):
    model.fit(np.full((6, 2), 0.1), [0, 1] * 3)
    assert np.isfinite(model.decision_function([[0.1, 0.1], [3, 4]])).all()
    stored = json.loads(json.dumps(model.diagnostics(), allow_nan=False))
    assert stored["margin"] <= 0
    assert stored["outcome"] != "converged" or stored["removed_rows"] >= 3
