import numpy as np
import pytest

from experiments.general_solver import TwinPlanes, planes_of
from linsep import RTWSVM, TWSVM
from linsep.solvers.twin import robust_plane
from tests.algorithms.twin.samples import (
    assert_grid_matches_fit,
    kernel_params,
    overlapping,
    standardised,
)


def assert_optimal(model, X, y, sigma, radius):
    programmes = TwinPlanes(X, y, sigma, model.C, radius, model.ridge)
    assert model.fit(X, y).converged_
    for side, plane in enumerate(planes_of(model)):
        best = programmes.solve_primal(side).objective
        assert programmes.objective(side, plane) == pytest.approx(best, rel=1e-5)


@pytest.mark.parametrize("C", [2**-7, 1, 2**7])
@pytest.mark.parametrize("sigma", [None, 1e-3, 1, 10, 100, 1e4])
@pytest.mark.parametrize("radius", [0, 0.01, 0.1])
def test_objectives_match_clarabel(C, sigma, radius):
    method = RTWSVM(radius=radius) if radius else TWSVM()
    method.set_params(C=C, **kernel_params(sigma))
    assert_optimal(method, *standardised("heart", 90), sigma, radius)


@pytest.mark.parametrize("radius", [0.1, 0.3, 0.4, 1])
@pytest.mark.parametrize("C", [0.5, 2**7])
@pytest.mark.parametrize("sigma", [None, 2])
def test_planes_on_either_side_of_losing_their_normal(radius, C, sigma):
    model = RTWSVM(C=C, radius=radius, ridge=1e-5, **kernel_params(sigma))
    assert_optimal(model, *standardised("bupa", 80), sigma, radius)


@pytest.mark.parametrize("radius", [0, 0.05])
@pytest.mark.parametrize("C", [2**-7, 2**7])
def test_many_rows_are_solved_without_their_square_matrix(radius, C):
    model = RTWSVM(C=C, radius=radius, kernel="linear")
    assert_optimal(model, *overlapping(6300), None, radius)


@pytest.mark.parametrize("ridge", [1, 1e-5, 1e-12])
@pytest.mark.parametrize("C", [2**-7, 2**7])
def test_more_columns_than_rows_with_any_ridge(ridge, C):
    X, y = standardised("heart", 60)
    wide = np.tile(X, 6)
    assert_optimal(TWSVM(C=C, ridge=ridge, kernel="linear"), wide, y, None, 0)


def test_zero_columns_change_nothing_though_they_change_the_solver():
    X, y = standardised("heart", 60)
    model = TWSVM(kernel="linear", class_weight={0: 0.5, 1: 3})
    narrow = model.fit(X, y).coef_
    wide = model.fit(np.hstack([X, np.zeros((60, 60))]), y).coef_
    np.testing.assert_allclose(wide, np.hstack([narrow, np.zeros((2, 60))]), atol=1e-7)


def test_a_class_weight_on_both_classes_only_rescales_the_ridge():
    X, y = overlapping()
    weighted = RTWSVM(ridge=0.4, class_weight={0: 4, 1: 4}).fit(X, y)
    np.testing.assert_allclose(planes_of(weighted), planes_of(RTWSVM(ridge=0.1).fit(X, y)), 0, 1e-5)


def test_a_whole_class_weight_equals_repeating_the_rows():
    X, y = overlapping()
    weighted = RTWSVM(kernel="linear", class_weight={0: 1, 1: 2}).fit(X, y)
    repeated = RTWSVM(kernel="linear").fit(np.repeat(X, y + 1, axis=0), np.repeat(y, y + 1))
    np.testing.assert_allclose(weighted.coef_, repeated.coef_, atol=1e-5)


@pytest.mark.parametrize("sigma", [None, 0.8, 3, 300])
def test_lines_of_radii_in_any_order_match_plain_fits(sigma):
    X, y = standardised("bupa", 90)
    radii = [0.02, 0.04, 0.06, 0.5, 0.05, 0.01, 0]
    settings = [{"radius": radius, "C": C} for radius in radii for C in (0.02, 0.5, 1, 60, 120)]
    assert_grid_matches_fit(RTWSVM(**kernel_params(sigma)), settings, X[:70], y[:70], X[70:])


def test_stopping_at_the_cap_is_reported(monkeypatch):
    monkeypatch.setattr(robust_plane, "_MAX_STEPS", 1)
    assert not RTWSVM(C=64, sigma=2).fit(*overlapping()).converged_
