"""What scikit-learn's users expect: a suitable width, weights, probabilities, support."""

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import make_moons
from sklearn.ensemble import AdaBoostClassifier
from sklearn.metrics.pairwise import polynomial_kernel
from sklearn.svm import SVC

from linsep import GEPSVM, LSPTSVM, LSTSVM, PTSVM, RTWSVM, TWSVM, ULSTSVM, AdaTron, TwinTree
from tests.algorithms.twin.samples import nearer, overlapping, stacked_planes

TWINS = [LSTSVM, ULSTSVM, TWSVM, RTWSVM, GEPSVM, PTSVM, LSPTSVM, TwinTree]


@pytest.mark.parametrize("model", [LSTSVM(), TwinTree(), AdaTron(kernel="rbf")], ids=repr)
def test_the_default_width_is_scikit_learns_over_all_rows(model):
    X, y = overlapping(60, classes=3)
    X = 7 * X + np.arange(4)
    sigma = (2 * SVC().fit(X, y)._gamma) ** -0.5
    assert model.fit(X, y).sigma_ == pytest.approx(sigma)
    doubled, explicit = (clone(model).set_params(sigma=s).fit(X, y) for s in ("2*scale", 2 * sigma))
    np.testing.assert_allclose(doubled.decision_function(X), explicit.decision_function(X), 1e-5)


@pytest.mark.parametrize("sigma", ["wide", "0*scale", "-1*scale", "1e999*scale", 0])
def test_a_bad_width_is_refused_with_the_valid_forms(sigma):
    with pytest.raises(ValueError, match=r"such as '2\*scale'"):
        LSTSVM(sigma=sigma).fit(*overlapping())


@pytest.mark.parametrize("method", TWINS)
@pytest.mark.parametrize("params", [{"kernel": "linear"}, {}, {"sigma": 50}, {"kernel": "poly"}])
def test_a_whole_weight_equals_repeating_the_row(method, params):
    X, y = overlapping(60, classes=3)
    weights = np.random.default_rng(0).integers(0, 4, len(y))
    weighted = method(**params).fit(X, y, sample_weight=weights)
    repeated = method(**params).fit(X.repeat(weights, axis=0), y.repeat(weights))
    np.testing.assert_allclose(
        weighted.decision_function(X), repeated.decision_function(X), atol=2e-4
    )


@pytest.mark.parametrize("weights", [[1, -1, 1, 1], [1, np.nan, 1, 1], [1, 1]])
def test_bad_weights_are_refused(weights):
    with pytest.raises(ValueError, match="sample_weight"):
        LSTSVM().fit([[0], [1], [2], [3]], [0, 0, 1, 1], sample_weight=weights)


@pytest.mark.parametrize("method", [LSTSVM, TWSVM])
def test_boosting_gives_its_second_twin_the_rows_that_the_first_got_wrong(method):
    X, y = make_moons(200, noise=0.1, random_state=0)
    boosted = AdaBoostClassifier(method(kernel="linear"), n_estimators=2, random_state=0).fit(X, y)
    first, second = (member.predict(X) == y for member in boosted)
    assert first.mean() > 0.8
    assert second[~first].mean() > 0.25


@pytest.mark.parametrize("method", [LSTSVM, TwinTree])
@pytest.mark.parametrize("classes", [2, 3])
def test_probabilities_come_on_request_from_scikit_learns_calibration(method, classes):
    X, y = overlapping(classes=classes)
    assert not hasattr(method().fit(X, y), "predict_proba")
    expected = CalibratedClassifierCV(method(), ensemble=False).fit(X, y).predict_proba(X)
    np.testing.assert_allclose(method(probability=True).fit(X, y).predict_proba(X), expected)


def test_probabilities_need_two_rows_of_each_class():
    X = [[0], [1], [2], [3]]
    assert LSTSVM(probability=True).fit(X, list("aabb")).predict_proba(X).shape == (4, 2)
    with pytest.raises(ValueError, match="class b has one"):
        LSTSVM(probability=True).fit(X, list("aaab"))


def test_the_polynomial_kernel_is_the_same_formula_on_its_matrix():
    X, y = overlapping()
    rows = np.c_[polynomial_kernel(X, degree=2, gamma=0.125, coef0=3), np.ones(len(X))]
    planes, _ = stacked_planes(rows, y, 2, 2, 2**-7)
    model = LSTSVM(C=2, kernel="poly", sigma=2, degree=2, coef0=3).fit(X, y)
    np.testing.assert_allclose(model.decision_function(X), nearer(rows @ planes.T), atol=1e-5)


def test_support_vectors_are_the_rows_on_or_inside_the_other_planes_margin():
    X, y = overlapping(90, classes=3)
    weights = np.arange(90) % 7 > 0
    model = TWSVM(kernel="linear").fit(X, y, sample_weight=weights)
    values, is_inside = X @ model.coef_.T + model.intercept_, np.zeros(90, bool)
    for pair, (first, second) in enumerate([(0, 1), (0, 2), (1, 2)]):
        is_inside |= (y == second) & (values[:, 2 * pair] < 1 + 1e-7)
        is_inside |= (y == first) & (values[:, 2 * pair + 1] > -1 - 1e-7)
    np.testing.assert_array_equal(model.support_, np.flatnonzero(is_inside & weights))
    assert not hasattr(LSTSVM().fit(X, y), "support_")
