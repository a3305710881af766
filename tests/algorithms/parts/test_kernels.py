import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import approx_fprime
from scipy.spatial.distance import cdist
from sklearn.metrics.pairwise import rbf_kernel

from linsep.algorithms.parts.kernels import gaussian_gradients, kernel_matrix, squared_distances
from linsep.solvers.linalg.low_rank import range_basis
from tests.algorithms.twin.samples import overlapping


@given(st.integers(0, 999), st.sampled_from([0.0, 1e3, 1e9]))
def test_distances_are_accurate_for_equal_close_and_offset_rows(seed, offset):
    X = overlapping(20, seed=seed)[0] + offset
    Z = np.vstack([X, X + 1e-6])
    np.testing.assert_allclose(squared_distances(X, Z), cdist(X, Z, "sqeuclidean"), rtol=1e-6)


@pytest.mark.parametrize("sigma", [0.05, 1, 1e7])
def test_the_gaussian_kernel_matches_scikit_learn_and_has_no_tiny_values(sigma):
    X, _ = overlapping()
    kernel = kernel_matrix("rbf", X, X, sigma)
    np.testing.assert_allclose(kernel, rbf_kernel(X, gamma=0.5 / sigma**2), atol=1e-12)
    assert kernel[kernel > 0].min() > 1e-17


def test_gradients_match_finite_differences():
    X, y = overlapping(15)
    weights = y - 0.4
    gradients = gaussian_gradients(X, X, 1.5, weights, kernel_matrix("rbf", X, X, 1.5))
    for row, gradient in zip(X, gradients, strict=True):
        numeric = approx_fprime(row, lambda x: kernel_matrix("rbf", x[None], X, 1.5)[0] @ weights)
        np.testing.assert_allclose(gradient, numeric, atol=1e-6)


def test_a_row_that_sees_only_itself_has_no_gradient():
    X, y = overlapping(15)
    assert not gaussian_gradients(X, X, 1e-5, y - 0.3, np.eye(15)).any()


def test_a_wide_kernel_has_a_small_orthonormal_basis_and_a_narrow_one_has_none():
    X, _ = overlapping(200)
    wide = kernel_matrix("rbf", X, X, 100)
    basis = range_basis(wide, 1e-10, most=100)
    np.testing.assert_allclose(basis.T @ basis, np.eye(basis.shape[1]), atol=1e-9)
    np.testing.assert_allclose(wide @ basis @ basis.T, wide, atol=1e-9)
    assert range_basis(kernel_matrix("rbf", X, X, 0.5), 1e-10, most=100) is None
