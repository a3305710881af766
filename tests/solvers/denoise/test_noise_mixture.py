import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import block_diag
from scipy.optimize import minimize
from scipy.special import expit, logit
from scipy.stats import bernoulli, multivariate_normal

from linsep.solvers.denoise.noise_mixture import PRIOR_ROWS, Mixture, expected_noise, fit_mixture
from tests.algorithms.steps.tables import COVARIANCE, MEAN, NOISE_VARIANCE, gaussian_table

EVERY_COLUMN = np.ones(3, dtype=bool)


def densities(mixture, X, lone):
    share, mean, covariance, variance, rate, _ = mixture
    clean = multivariate_normal(mean, covariance).pdf(X) * bernoulli.pmf(lone, rate).prod(axis=1)
    noisy = multivariate_normal(mean, covariance + np.diag(variance)).pdf(X) * lone.all(axis=1)
    return (1 - share) * clean, share * noisy


def objective(mixture, X, lone):
    covariance, rate = mixture.covariance, mixture.lone_rate
    prior = -PRIOR_ROWS * (np.linalg.slogdet(covariance)[1] + np.trace(np.linalg.inv(covariance)))
    prior += np.log(rate * (1 - rate)).sum()
    constant = X.size * np.log(2 * np.pi) / 2
    return np.log(sum(densities(mixture, X, lone))).sum() + prior / 2 + constant


def with_lone_values(rows, rate, seed=1):
    _, X, noisy = gaussian_table(rows, seed=seed)
    return X, noisy[:, None] | (np.random.default_rng(seed + 1).random(X.shape) < rate)


@given(st.integers(4, 60), st.integers(1, 12), st.floats(0, 1), st.integers(0, 1000))
def test_the_objective_never_falls(rows, columns, rate, seed):
    draws = np.random.default_rng(seed)
    X = draws.standard_t(3, (rows, columns))
    exposed = draws.random(columns) < 0.8
    lone = draws.random((rows, exposed.sum())) < rate
    lone[:2] = True
    fit = fit_mixture(X, lone, exposed, tol=-np.inf, max_iter=30)
    assert np.diff(fit.objectives).min() > -1e-8
    assert not expected_noise(fit.mixture, X, lone)[:, ~exposed].any()
    assert np.count_nonzero(fit.mixture.noise_variance) <= exposed.sum()


def test_a_general_optimiser_cannot_improve_the_fit():
    X, lone = with_lone_values(150, rate=0.7)
    fit = fit_mixture(X, lone, EVERY_COLUMN, tol=1e-11, max_iter=5000)
    lower = np.tril_indices(3)

    def loss(free):
        root = np.zeros((3, 3))
        root[lower] = free[4:10]
        mixture = Mixture(
            expit(free[0]), free[1:4], root @ root.T, free[10:13] ** 2, expit(free[13:])
        )
        return -objective(mixture, X, lone)

    root = np.linalg.cholesky(COVARIANCE)[lower]
    truth = np.r_[logit(0.4), MEAN, root, np.sqrt(NOISE_VARIANCE), logit([0.7] * 3)]
    assert fit.objectives[-1] == pytest.approx(objective(fit.mixture, X, lone))
    assert fit.objectives[-1] == pytest.approx(-minimize(loss, truth).fun, abs=1e-4)


@pytest.mark.parametrize("rate", [0.3, 1.0])
def test_known_parameters_are_recovered(rate):
    X, lone = with_lone_values(20_000, rate)
    mixture = fit_mixture(X, lone, EVERY_COLUMN, tol=1e-8, max_iter=500).mixture
    assert mixture.share == pytest.approx(0.4, abs=0.02)
    assert mixture.mean == pytest.approx(MEAN, abs=0.03)
    assert mixture.covariance == pytest.approx(COVARIANCE, abs=0.06)
    assert mixture.noise_variance == pytest.approx(NOISE_VARIANCE, rel=0.1)
    assert mixture.lone_rate == pytest.approx([rate] * 3, abs=0.02)


def test_the_expected_noise_is_the_closed_form():
    X, lone = with_lone_values(50, rate=0.7)
    mixture = Mixture(0.4, MEAN, COVARIANCE, NOISE_VARIANCE, np.full(3, 0.7))
    clean, noisy = densities(mixture, X, lone)
    D = np.diag(NOISE_VARIANCE)
    expected = (noisy / (clean + noisy))[:, None] * ((X - MEAN) @ np.linalg.inv(COVARIANCE + D) @ D)
    assert expected_noise(mixture, X, lone) == pytest.approx(expected)


def test_a_fit_stopped_at_its_cap_says_so():
    X, lone = with_lone_values(200, rate=1.0)
    fit = fit_mixture(X, lone, EVERY_COLUMN, tol=1e-12, max_iter=2)
    assert (fit.converged, len(fit.objectives)) == (False, 3)


def test_a_wide_table_is_solved_in_blocks_as_with_the_whole_matrix():
    draws = np.random.default_rng(0)
    X, lone = draws.normal(size=(10, 23)), draws.random((10, 23)) < 0.98
    mixture = fit_mixture(X, lone, np.ones(23, bool), tol=1e-3, max_iter=3).mixture
    is_real = mixture.noise_variance > 0
    assert (mixture.covariance.shape, is_real.sum()) == ((25, 5), 23)
    covariance = block_diag(*mixture.covariance_blocks())[np.ix_(is_real, is_real)]
    mean, variance = mixture.mean[is_real], mixture.noise_variance[is_real]
    whole = Mixture(mixture.share, mean, covariance, variance, mixture.lone_rate)
    assert expected_noise(mixture, X, lone) == pytest.approx(expected_noise(whole, X, lone))
