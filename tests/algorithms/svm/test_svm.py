import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.svm import SVC

from experiments.general_solver import rbf, svm_dual
from linsep import SVM, TSVC
from linsep.algorithms.svm import svm
from tests.algorithms.twin.samples import kernel_params, overlapping
from tests.algorithms.twin.test_ulstsvm import naive_radii


@pytest.mark.parametrize("sigma", [None, 0.01, 1, 30])
@pytest.mark.parametrize("C", [2**-7, 1, 2**4])
@pytest.mark.parametrize("class_weight", [None, "balanced"])
def test_the_svm_matches_libsvm(sigma, C, class_weight):
    X, y = overlapping()
    X += 3
    model = SVM(C=C, class_weight=class_weight, **kernel_params(sigma)).fit(X, y)
    gamma = 0.5 / model.sigma**2
    libsvm = SVC(C=C, kernel=model.kernel, gamma=gamma, class_weight=class_weight, tol=1e-8)
    expected = libsvm.fit(X, y).decision_function(X)
    scores = model.decision_function(X)
    # With every row at its bound, a whole interval of biases is optimal.
    assert np.ptp(scores - expected) < 4e-3
    weights = libsvm.class_weight_[y]
    loss, expected_loss = (weights @ np.maximum(1 - (2 * y - 1) * f, 0) for f in (scores, expected))
    assert loss == pytest.approx(expected_loss, rel=1e-3, abs=1e-3)


@pytest.mark.parametrize("sigma", [None, 1.5])
def test_tsvc_matches_a_naive_alternation_with_clarabel(sigma):
    X, y = overlapping(60)
    reach, moved, objectives = 0.3 * naive_radii(X, y) * (2 * y - 1), X, []

    def kernel(rows, centres):
        return rows @ centres.T if sigma is None else rbf(rows, centres, sigma)

    for _ in range(3):
        solved = svm_dual(kernel(moved, moved), y, 2.0)
        objectives.append(solved.objective)

        def f(rows, centres=moved, solved=solved):
            return kernel(np.atleast_2d(rows), centres) @ solved.x + solved.bias

        gradients = np.array([approx_fprime(row, lambda x: f(x)[0]) for row in X])
        moved = X + (reach / np.linalg.norm(gradients, axis=1))[:, None] * gradients
    model = TSVC(C=2, delta_scale=0.3, tol=0, max_rounds=2, **kernel_params(sigma)).fit(X, y)
    np.testing.assert_allclose(model.diagnostics()["objective_by_round"], objectives, rtol=1e-4)
    np.testing.assert_allclose(model.decision_function(X), f(X), atol=1e-3)


@pytest.mark.parametrize("sigma", [None, 1.5])
def test_tsvc_with_rows_that_cannot_move_is_the_svm(sigma):
    X, y = overlapping()
    still = TSVC(delta_scale=0, **kernel_params(sigma)).fit(X, y)
    plain = SVM(**kernel_params(sigma)).fit(X, y)
    np.testing.assert_array_equal(still.decision_function(X), plain.decision_function(X))


@pytest.mark.parametrize("sigma", [None, 1.5])
def test_libsvm_takes_over_on_many_rows_with_the_same_result(sigma, monkeypatch):
    X, y = overlapping()
    method = TSVC(delta_scale=0.3, class_weight="balanced", **kernel_params(sigma))
    scores, rounds = method.fit(X, y).decision_function(X), method.diagnostics()
    monkeypatch.setattr(svm, "MAX_DENSE_ROWS", 10)
    np.testing.assert_allclose(method.fit(X, y).decision_function(X), scores, atol=0.02)
    np.testing.assert_allclose(
        *(d["objective_by_round"] for d in (method.diagnostics(), rounds)), 1e-2
    )
