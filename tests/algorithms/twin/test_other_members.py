import cvxpy as cp
import numpy as np
import pytest
from scipy.linalg import eig

from experiments.general_solver import planes_of
from linsep import GEPSVM, LSPTSVM, LSTSVM, PTSVM, SVM, TWSVM, TwinTree
from tests.algorithms.twin.samples import features_of, kernel_params, overlapping


@pytest.mark.parametrize("sigma", [None, 1, 20])
def test_gepsvm_planes_are_the_pencils_extreme_eigenvectors(sigma):
    X, y = overlapping(60)
    rows = features_of(X, X, sigma)
    for side, plane in enumerate(planes_of(GEPSVM(**kernel_params(sigma)).fit(X, y))):
        E, F = rows[y == side], rows[y != side]
        values, vectors = eig(F.T @ F, E.T @ E + 2**-7 * np.eye(rows.shape[1]))
        best = vectors[:, values.real.argmax()].real
        assert abs(best @ plane) == pytest.approx(np.linalg.norm(best) * np.linalg.norm(plane))


def test_gepsvm_separates_crossing_lines_and_one_plane_does_not():
    t = np.r_[-10:0, 1:11] / 2
    X, y = np.r_[np.c_[t, 2 * t], np.c_[t, -t]] + [1, 2], np.repeat([0, 1], 20)
    assert GEPSVM(kernel="linear").fit(X, y).score(X, y) == 1
    assert SVM(kernel="linear").fit(X, y).score(X, y) <= 0.75


def hinge_direction(own, other, C):
    w = cp.Variable(own.shape[1])
    spread = cp.sum_squares(own @ w) + 2**-7 * cp.sum_squares(w)
    cp.Problem(cp.Minimize(spread / 2 + C * cp.sum(cp.pos(1 - other @ w)))).solve(cp.CLARABEL)
    return w.value


def squares_direction(own, other, C):
    matrix = own.T @ own / C + other.T @ other + 2**-7 / C * np.eye(own.shape[1])
    return np.linalg.inv(matrix) @ other.sum(axis=0)


@pytest.mark.parametrize(
    ("method", "direction"), [(PTSVM, hinge_direction), (LSPTSVM, squares_direction)]
)
@pytest.mark.parametrize("sigma", [None, 1, 20])
@pytest.mark.parametrize("n_directions", [1, 2])
def test_projections_match_their_programmes(method, direction, sigma, n_directions):
    X, y = overlapping(60)
    away = np.zeros((2, 60))
    for side, C in enumerate([0.5, 3]):
        rows = features_of(X, X, sigma)[:, :-1]
        left = rows = rows - rows[y == side].mean(axis=0)
        for _ in range(n_directions):
            w = direction(left[y == side], left[y != side], C)
            away[side] += (rows @ w) ** 2
            left = left - np.outer(left @ w, w) / (w @ w)
    model = method(C=3, C2=0.5, n_directions=n_directions, **kernel_params(sigma)).fit(X, y)
    np.testing.assert_allclose(model.decision_function(X), away[0] ** 0.5 - away[1] ** 0.5, 0, 1e-3)


@pytest.mark.parametrize("node", [LSTSVM(kernel="linear"), TWSVM(sigma=3)])
def test_the_tree_is_a_chain_that_splits_off_the_farthest_class_first(node):
    y = np.arange(120) % 4
    X = np.random.default_rng(0).normal(size=(120, 2)) + np.array([0, 9, 1.5, -3])[y, None]
    tree = TwinTree(node).fit(X, y)
    assert tree.order_ == [1, 3, 2, 0]
    expected = np.zeros(120, int)
    for code, among in [(2, [2, 0]), (3, [3, 2, 0]), (1, [1, 3, 2, 0])]:
        rows = np.isin(y, among)
        expected[node.fit(X[rows], y[rows] == code).predict(X)] = code
    np.testing.assert_array_equal(tree.predict(X), expected)


def test_with_two_classes_the_tree_is_its_estimator():
    X, y = overlapping()
    np.testing.assert_array_equal(
        TwinTree(TWSVM(C2=0.1), C=4, kernel="linear").fit(X, y).decision_function(X),
        TWSVM(C=4, C2=0.1, kernel="linear").fit(X, y).decision_function(X),
    )
