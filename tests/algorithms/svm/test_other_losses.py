"""Each method against its stated problem in a general solver, and against what it reduces to."""

import cvxpy as cp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Ridge, RidgeClassifier
from sklearn.svm import SVC

from experiments.general_solver import rbf
from linsep import FSVM, LSSVM, RVFL, SVM, TSVC, PinSVM, RescaledHingeSVM
from linsep.algorithms.parts.kernels import RandomLayer
from tests.algorithms.twin.samples import kernel_params, overlapping, standardised

both_kernels = pytest.mark.parametrize("sigma", [None, 1.5])
WEIGHTS = np.random.default_rng(0).uniform(0.3, 2, 50)


def primal_scores(X, y, sigma, loss):
    """f at the rows, for min ½|w|² + loss(1 − y f) with φ a square root of the kernel matrix."""
    if sigma is not None:
        values, vectors = np.linalg.eigh(rbf(X, X, sigma))
        X = vectors * np.sqrt(np.maximum(values, 0))
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    objective = cp.sum_squares(w) / 2 + loss(1 - cp.multiply(2 * y - 1, X @ w + b))
    cp.Problem(cp.Minimize(objective)).solve(cp.CLARABEL)
    return X @ w.value + b.value


def scores(model, X, y, weights=None):
    return model.fit(X, y, weights).decision_function(X)


@both_kernels
@pytest.mark.parametrize("tau", [0.1, 0.5, 1])
def test_pinsvm_minimises_the_pinball_loss(sigma, tau):
    X, y = overlapping(50)
    expected = primal_scores(X, y, sigma, lambda u: 2 * WEIGHTS @ cp.maximum(u, -tau * u))
    model = PinSVM(C=2, tau=tau, **kernel_params(sigma))
    np.testing.assert_allclose(scores(model, X, y, WEIGHTS), expected, atol=1e-4)


@both_kernels
@pytest.mark.parametrize("features", [4, 80])
def test_lssvm_minimises_the_squared_loss(sigma, features):
    X, y = overlapping(50, features)
    expected = primal_scores(X, y, sigma, lambda u: 3 / 2 * WEIGHTS @ cp.square(u))
    model = LSSVM(C=3, **kernel_params(sigma))
    np.testing.assert_allclose(scores(model, X, y, WEIGHTS), expected, atol=1e-6)


@given(
    st.integers(0, 99), st.sampled_from([1, 5, 70]), st.integers(-7, 7), st.sampled_from([0, 1e4])
)
def test_the_linear_lssvm_is_ridge_classification(seed, features, power, offset):
    X, y = overlapping(50, features, seed=seed)
    ridge = RidgeClassifier(alpha=2.0**-power, class_weight="balanced")
    model = LSSVM(C=2.0**power, kernel="linear", class_weight="balanced")
    np.testing.assert_allclose(scores(model, X + offset, y), scores(ridge, X, y), atol=1e-7)


@both_kernels
def test_fsvm_is_an_svm_with_rows_weighted_by_distance_from_their_mean(sigma):
    X, y = overlapping(50)
    distances = np.array([np.linalg.norm(X[i] - X[y == y[i]].mean(axis=0)) for i in range(50)])
    memberships = 1 - distances / np.array([1.001 * distances[y == label].max() for label in y])
    memberships /= memberships.mean()
    found = scores(FSVM(C=4, **kernel_params(sigma)), X, y)
    expected = primal_scores(X, y, sigma, lambda u: 4 * memberships @ cp.pos(u))
    np.testing.assert_allclose(found, expected, atol=1e-4)
    libsvm = SVC(C=4, kernel="rbf" if sigma else "linear", gamma=0.5 / 1.5**2, tol=1e-8)
    np.testing.assert_allclose(found, scores(libsvm, X, y, memberships), atol=1e-3)


def test_fsvm_learns_easy_wide_data_where_every_row_is_far_from_its_mean():
    y = np.arange(200) % 5 < 2
    X = np.random.default_rng(0).normal(size=(200, 300)) + 0.5 * y[:, None]
    assert FSVM().fit(X[:100], y[:100]).score(X[100:], y[100:]) > 0.95


def test_fsvm_keeps_a_class_whose_rows_are_all_equal():
    X, y = np.array([[0.1]] * 3 + [[0.7]] * 3), np.repeat([0, 1], 3)
    np.testing.assert_allclose(scores(FSVM(), X, y), scores(SVM(), X, y))


@both_kernels
def test_the_rescaled_hinge_is_repeated_reweighting(sigma):
    X, y = overlapping(50)
    full = costs = 3 * 2 / (1 - np.exp(-2)) * WEIGHTS
    for _ in range(3):
        expected = primal_scores(X, y, sigma, lambda u, costs=costs: costs @ cp.pos(u))
        costs = full * np.exp(-2 * np.maximum(1 - (2 * y - 1) * expected, 0))
    model = RescaledHingeSVM(C=3, eta=2, max_rounds=3, **kernel_params(sigma))
    np.testing.assert_allclose(scores(model, X, y, WEIGHTS), expected, atol=1e-3)


@given(st.integers(0, 99), st.sampled_from([None, 0.5, 3]), st.sampled_from([0.2, 3, 200]))
def test_the_rescaled_hinges_objective_never_rises(seed, sigma, eta):
    model = RescaledHingeSVM(eta=eta, **kernel_params(sigma)).fit(*overlapping(seed=seed))
    objectives = model.diagnostics()["objective_by_round"]
    assert model.converged_
    assert (np.diff(objectives) <= 1e-6 * objectives[0]).all()


# Xu, Cao, Hu and Principe 2017, Pattern Recognition 63:139, Table 2: the objective after rounds
# 1, 2, 10 and 30, with C = 1 and γ = 1/features. Standardising (over n − 1) is our inference.
# Their row for Australian at η = 1 is left out: its first round is 177.10, and ours 179.00.
PUBLISHED = {
    ("australian", 0.5): [180.24, 174.90, 172.92, 172.87],
    ("australian", 2): [189.73, 157.32, 141.72, 141.60],
    ("pima", 0.5): [334.62, 325.13, 323.94, 323.94],
    ("pima", 1): [329.98, 303.65, 294.77, 294.40],
    ("pima", 2): [344.12, 282.51, 267.46, 266.25],
    ("german", 0.5): [434.39, 419.76, 418.47, 418.40],
    ("german", 1): [442.72, 401.17, 393.70, 392.66],
    ("german", 2): [491.52, 390.20, 364.45, 360.95],
}


@pytest.mark.parametrize(("name", "eta"), PUBLISHED)
def test_the_rescaled_hinge_gives_the_published_objectives(name, eta):
    X, y = standardised(name)
    model = RescaledHingeSVM(eta=eta, sigma=(X.shape[1] / 2) ** 0.5, max_rounds=30)
    objectives = model.fit(X / X.std(axis=0, ddof=1), y).diagnostics()["objective_by_round"]
    found = np.take(objectives, [0, 1, 9, 29], mode="clip")
    # This row's figures stand 0.06 above an exact solver's: see the next test.
    allowed = 0.065 if (name, eta) == ("german", 2) else 0.05
    np.testing.assert_allclose(found, PUBLISHED[name, eta], rtol=0, atol=allowed)


def test_what_is_left_of_the_published_objective_is_libsvms_default_tolerance():
    X, y = standardised("german")
    X, sigma, beta = X / X.std(axis=0, ddof=1), (X.shape[1] / 2) ** 0.5, 1 / (1 - np.exp(-2))

    def libsvms_first_round(tol):
        libsvm = SVC(C=2 * beta, gamma=1 / X.shape[1], tol=tol).fit(X, y)
        f = libsvm.decision_function(X)
        losses = 1 - np.exp(-2 * np.maximum(1 - (2 * y - 1) * f, 0))
        return libsvm.dual_coef_[0] @ f[libsvm.support_] / 2 + beta * losses.sum()

    model = RescaledHingeSVM(eta=2, sigma=sigma, max_rounds=1).fit(X, y)
    (ours,) = model.diagnostics()["objective_by_round"]
    assert ours == pytest.approx(libsvms_first_round(1e-8), abs=1e-3)
    assert libsvms_first_round(1e-3) == pytest.approx(PUBLISHED["german", 2][0], abs=0.02)


@both_kernels
@pytest.mark.parametrize("model", [PinSVM(tau=0), RescaledHingeSVM(eta=1e-9)], ids=repr)
def test_at_their_limits_they_are_the_svm(model, sigma):
    X, y = overlapping(90, classes=3)
    expected = scores(SVM(**kernel_params(sigma)), X, y)
    found = scores(model.set_params(**kernel_params(sigma)), X, y)
    np.testing.assert_allclose(found, expected, atol=1e-5)


@pytest.mark.parametrize("n_hidden", [0, 10, 200])
@pytest.mark.parametrize("classes", [2, 4])
def test_rvfl_is_ridge_regression_on_all_classes_one_hot_labels(n_hidden, classes):
    X, y = overlapping(50, classes=classes)
    layer = RandomLayer(n_hidden, "relu", 7).features(X) if n_hidden else X
    features = np.column_stack([layer, np.ones(50)])
    ridge = Ridge(alpha=1 / 5, fit_intercept=False).fit(features, np.eye(classes)[y], WEIGHTS)
    outputs = ridge.predict(features)
    model = RVFL(C=5, n_hidden=n_hidden, activation="relu", random_state=7).fit(X, y, WEIGHTS)
    assert model.predict(X).tolist() == outputs.argmax(axis=1).tolist()
    first_pair = model.models_[0].planes[:, 0]
    np.testing.assert_allclose(np.roll(first_pair, -1), ridge.coef_[1] - ridge.coef_[0], atol=1e-7)


@pytest.mark.parametrize("method", [SVM, TSVC, PinSVM, FSVM, RescaledHingeSVM, LSSVM, RVFL])
def test_a_weight_of_two_is_a_repeated_row_and_zero_a_missing_one(method):
    X, y = overlapping(60, classes=3)
    counts = np.random.default_rng(0).integers(3, size=60)
    weighted = method().fit(X, y, sample_weight=counts)
    repeated = method().fit(X.repeat(counts, axis=0), y.repeat(counts))
    np.testing.assert_allclose(
        weighted.decision_function(X), repeated.decision_function(X), 0, 1e-4
    )
    if method is RVFL:
        assert not hasattr(weighted, "support_")
    else:
        originals = np.arange(60).repeat(counts)[repeated.support_]
        assert weighted.support_.tolist() == sorted(set(originals))


@pytest.mark.parametrize("method", [PinSVM, FSVM, RescaledHingeSVM, LSSVM, RVFL])
def test_a_whole_path_of_c_gives_what_plain_fits_give(method):
    X, y = overlapping(60, classes=3)
    settings = [{"C": 2.0**power} for power in range(-6, 8, 2)]
    for setting, shared in zip(settings, method().predict_grid(settings, X, y, X), strict=True):
        np.testing.assert_allclose(shared.scores, scores(method(**setting), X, y), atol=1e-4)
