import tracemalloc

import numpy as np
import pytest

from linsep import LSTSVM, ULSTSVM
from linsep.algorithms.parts import features
from tests.algorithms.twin.samples import (
    features_of,
    kernel_params,
    nearer,
    overlapping,
    stacked_planes,
)


@pytest.mark.parametrize("sigma", [None, 1e-7, 0.3, 1, 10, 100, 1e3])
@pytest.mark.parametrize(("C", "C2"), [(2**-7, 2**7), (3, 0.5)])
def test_scores_match_a_stacked_least_squares_solve(sigma, C, C2):
    X, y = overlapping(150)
    new = np.vstack([X[:20], overlapping(seed=1)[0]])
    planes, _ = stacked_planes(features_of(X, X, sigma), y, C, C2, 2**-7, weights=(0.5, 3.0))
    model = LSTSVM(C=C, C2=C2, class_weight={0: 0.5, 1: 3.0}, **kernel_params(sigma)).fit(X, y)
    expected = nearer(features_of(new, X, sigma) @ planes.T)
    np.testing.assert_allclose(model.decision_function(new), expected, atol=2e-6)


def test_reciprocal_penalties_without_a_ridge_give_parallel_planes():
    model = LSTSVM(C=4, C2=0.25, kernel="linear", ridge=0).fit(*overlapping())
    np.testing.assert_allclose(model.coef_[0], model.coef_[1])
    assert model.intercept_[0] == pytest.approx(model.intercept_[1] + 1)


@pytest.mark.parametrize("sigma", [None, 2])
def test_the_distance_rule_divides_by_the_normals_length(sigma):
    X, y = overlapping()
    rows = features_of(X, X, sigma)
    planes, _ = stacked_planes(rows, y, 5, 5, 2**-7)
    metric = np.eye(4) if sigma is None else rows[:, :-1]
    lengths = [np.sqrt(w @ metric @ w) for w in planes[:, :-1]]
    model = LSTSVM(C=5, decision="distance", **kernel_params(sigma)).fit(X, y)
    expected = nearer(rows @ planes.T / lengths)
    np.testing.assert_allclose(model.decision_function(X), expected, atol=2e-6)


def test_a_reduced_kernel_is_the_same_formula_on_sampled_rows():
    X, y = overlapping(200)
    model = LSTSVM(C=2, sigma=2, n_centers=15).fit(X, y)
    centres = model.models_[0].centres
    assert len({tuple(row) for row in centres} & {tuple(row) for row in X}) == 15
    rows = features_of(X, centres, 2)
    planes, _ = stacked_planes(rows, y, 2, 2, 2**-7)
    np.testing.assert_allclose(model.decision_function(X), nearer(rows @ planes.T), atol=2e-6)


@pytest.mark.parametrize("method", [LSTSVM, ULSTSVM])
@pytest.mark.parametrize("params", [{"kernel": "linear"}, {"n_centers": 12}])
def test_summing_block_by_block_changes_nothing(method, params, monkeypatch):
    X, y = overlapping(300)
    whole = method(C=2, **params).fit(X, y).decision_function(X)
    monkeypatch.setattr(features, "_MAX_ENTRIES_HELD", 10)
    monkeypatch.setattr(features, "_ROWS_PER_PIECE", 37)
    np.testing.assert_allclose(method(C=2, **params).fit(X, y).decision_function(X), whole, 1e-6)


def test_a_reduced_kernel_is_never_held_whole():
    X, y = overlapping(100_000)
    tracemalloc.start()
    LSTSVM(n_centers=100).fit(X, y).predict(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 0.3 * 8 * 100_000 * 100
