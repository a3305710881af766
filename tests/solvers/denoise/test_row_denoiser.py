import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from linsep.solvers.denoise.row_denoiser import denoise
from tests.algorithms.steps.tables import COVARIANCE, NOISE_VARIANCE, gaussian_table


def test_repeated_values_tell_the_rows_apart_and_the_error_is_the_least_possible():
    clean, X, noisy = gaussian_table(5000, decimals=1)
    denoising = denoise(X)
    assert np.array_equal(denoising.noisy > 0.5, noisy)
    assert np.array_equal(denoising.rows[~noisy], clean[~noisy])
    least = np.diag(np.linalg.inv(np.linalg.inv(COVARIANCE) + np.diag(1 / NOISE_VARIANCE)))
    assert np.mean((denoising.rows - clean)[noisy] ** 2, axis=0) == pytest.approx(least, rel=0.1)


def test_noise_is_found_without_repeated_values():
    clean, X, _ = gaussian_table(1000)
    assert np.mean((denoise(X).rows - clean) ** 2) < 0.5 * np.mean((X - clean) ** 2)


@pytest.mark.parametrize(
    "table",
    [
        lambda draws: draws.normal(size=(400, 6)),
        lambda draws: draws.lognormal(size=(400, 6)),
        lambda draws: draws.standard_t(2, (400, 6)).round(1),
        lambda draws: draws.integers(0, 2, (400, 6)).astype(float),
        lambda draws: draws.normal(size=(20, 60)),
    ],
    ids=["gaussian", "skewed", "rounded heavy tails", "binary", "wide"],
)
def test_clean_tables_are_left_alone(table):
    X = table(np.random.default_rng(1))
    denoising = denoise(X)
    assert denoising.denoiser is None
    assert np.array_equal(denoising.rows, X)


def test_constant_and_one_hot_columns_neither_move_nor_hide_the_noise():
    _, X, noisy = gaussian_table(300, decimals=1)
    one_hot = np.eye(3)[np.arange(300) % 3]
    one_hot[[0, 7, 200]] = 1 / 3  # a missing category, as preparation fills it in
    fixed = np.column_stack([one_hot, np.full(300, 0.1)])
    denoising = denoise(np.hstack([fixed, X]))
    assert np.array_equal(denoising.noisy > 0.5, noisy)
    assert np.array_equal(denoising.rows[:, :4], fixed)


def test_more_columns_than_rows():
    draws = np.random.default_rng(1)
    clean = (draws.normal(size=(40, 3)) @ draws.normal(size=(3, 100))).round()
    noisy = np.arange(40) < 16
    X = clean + noisy[:, None] * draws.normal(0, 2, clean.shape)
    denoising = denoise(X)
    assert np.array_equal(denoising.noisy > 0.5, noisy)
    assert np.mean((denoising.rows - clean) ** 2) < 0.7 * np.mean((X - clean) ** 2)


def test_new_rows_are_restored_only_if_noisy():
    denoiser = denoise(gaussian_table(500, decimals=1)[1]).denoiser
    clean, X, noisy = gaussian_table(200, decimals=1, seed=2)
    restored = denoiser.restore(X)
    assert np.array_equal(restored[~noisy], clean[~noisy])
    assert np.mean((restored - clean) ** 2) < 0.4 * np.mean((X - clean) ** 2)


def test_units_and_row_order_do_not_matter():
    _, X, _ = gaussian_table(300, decimals=1)
    scale, shift = np.array([1e-6, -3.0, 1e8]), np.array([0.0, 1e4, -5.0])
    rescaled = denoise(X[::-1] * scale + shift).rows
    assert (rescaled[::-1] - shift) / scale == pytest.approx(denoise(X).rows, abs=1e-6)


@given(
    arrays(float, array_shapes(min_dims=2, max_dims=2, max_side=25), elements=st.integers(-9, 9)),
    st.floats(0, 1),
    st.sampled_from([1e-9, 1.0, 1e6]),
)
def test_any_table_gives_finite_rows_and_is_not_written_to(X, share, size):
    noisy = round(share * len(X))
    X[:noisy] += np.random.default_rng(1).normal(0, size, X[:noisy].shape)
    X.flags.writeable = False
    denoising = denoise(X)
    assert np.isfinite(denoising.rows).all()
    assert ((denoising.noisy >= 0) & (denoising.noisy <= 1)).all()
