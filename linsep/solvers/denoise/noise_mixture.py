"""EM for a table in which some rows carry added noise.

A row x is clean, N(μ, Σ), or with probability π noisy, N(μ, Σ + D), with D diagonal. Beside its
values, a row shows which of them are *lone*: met in no other row. Continuous noise makes all of
them lone; in a clean row, that of column j is lone with probability a_j. So

    p(x, lone) = (1 − π) N(x; μ, Σ) ∏ a_j^lone_j (1 − a_j)^(1 − lone_j)
               + π N(x; μ, Σ + D) [all are lone].

The objective is Σ log p, plus a prior worth PRIOR_ROWS uncorrelated rows on Σ, which keeps it
invertible whatever the shape of the table, and one worth half a row each way on every a_j.

In a wide table a full Σ would explain the noise away, and D would fall to 0. So Σ is block
diagonal, with a block for each run of columns half as many as the rows: usually just one.
"""

from math import ceil
from typing import NamedTuple

import numpy as np
from scipy.linalg import cholesky
from scipy.linalg.lapack import dtrtri
from scipy.special import expit

PRIOR_ROWS = 5.0


class Mixture(NamedTuple):
    """`exposed` marks the columns that noise can reach; `lone_rate` has one entry for each."""

    share: float
    mean: np.ndarray
    covariance: np.ndarray
    noise_variance: np.ndarray
    lone_rate: np.ndarray


class MixtureFit(NamedTuple):
    mixture: Mixture
    noisy: np.ndarray
    objectives: list[float]
    converged: bool


class _Posterior(NamedTuple):
    """For each row P(noisy) and E[noise | noisy]; Cov[noise | noisy]; the objective."""

    noisy: np.ndarray
    noise: np.ndarray
    noise_covariance: np.ndarray
    objective: float


def fit_mixture(
    X: np.ndarray, lone: np.ndarray, exposed: np.ndarray, tol: float, max_iter: int
) -> MixtureFit:
    """Fit standardised rows, until a round gains less than `tol` a row.

    `lone` has a column for each column that `exposed` marks; D is 0 on the others.
    """
    mixture = _first_guess(X, lone, exposed)
    posterior = _expect(mixture, X, lone)
    objectives = [posterior.objective]
    converged = False
    while not converged and len(objectives) <= max_iter:
        mixture = _maximise(posterior, X, lone)
        posterior = _expect(mixture, X, lone)
        converged = posterior.objective - objectives[-1] < tol * len(X)
        objectives.append(posterior.objective)
    return MixtureFit(mixture, posterior.noisy, objectives, converged)


def clean_objective(X: np.ndarray, lone: np.ndarray) -> float:
    """The best objective with no noisy rows."""
    return _expect(_without_noise(X, lone, np.ones(len(X))), X, lone).objective


def expected_noise(mixture: Mixture, X: np.ndarray, lone: np.ndarray) -> np.ndarray:
    """P(noisy | x) · D(Σ + D)⁻¹(x − μ) for each row."""
    posterior = _expect(mixture, X, lone)
    return posterior.noisy[:, None] * posterior.noise


def _first_guess(X: np.ndarray, lone: np.ndarray, exposed: np.ndarray) -> Mixture:
    suspect = lone.all(axis=1)
    clean = _without_noise(X, lone, np.where(suspect, 0.1, 1.0))
    spread = np.mean((X[suspect] - clean.mean) ** 2, axis=0)
    # EM cannot move a variance off 0.
    excess = np.maximum(spread - np.diag(clean.covariance), 0.25 * spread)
    return clean._replace(share=suspect.mean() / 2, noise_variance=excess * exposed)


def _without_noise(X: np.ndarray, lone: np.ndarray, weights: np.ndarray) -> Mixture:
    mean = weights @ X / weights.sum()
    centred = X - mean
    covariance = _covariance((centred.T * weights) @ centred, weights.sum(), len(X))
    return Mixture(0.0, mean, covariance, np.zeros(len(mean)), _lone_rate(lone, weights))


def _covariance(scatter: np.ndarray, weight: float, rows: int) -> np.ndarray:
    columns = len(scatter)
    block = np.arange(columns) * ceil(2 * columns / rows) // columns
    within_blocks = scatter * (block[:, None] == block)
    return (within_blocks + PRIOR_ROWS * np.eye(columns)) / (weight + PRIOR_ROWS)


def _lone_rate(lone: np.ndarray, clean: np.ndarray) -> np.ndarray:
    return (clean @ lone + 0.5) / (clean.sum() + 1.0)


def _whitener(covariance: np.ndarray) -> tuple[np.ndarray, float]:
    """W with WWᵀ = covariance⁻¹, and log det W."""
    root = cholesky(covariance, check_finite=False)
    return dtrtri(root)[0], -float(np.log(np.diag(root)).sum())


def _expect(mixture: Mixture, X: np.ndarray, lone: np.ndarray) -> _Posterior:
    share, mean, covariance, variance, lone_rate = mixture
    centred = X - mean
    clean_whitener, clean_log_det = _whitener(covariance)
    noisy_whitener, noisy_log_det = _whitener(covariance + np.diag(variance))
    as_clean, as_noisy = centred @ clean_whitener, centred @ noisy_whitener
    log_lone, log_repeated = np.log(lone_rate), np.log1p(-lone_rate)

    with np.errstate(divide="ignore"):
        log_clean = np.log1p(-share) + clean_log_det - _squared_norms(as_clean) / 2
        log_clean += lone @ (log_lone - log_repeated) + log_repeated.sum()
        log_noisy = np.log(share * lone.all(axis=1)) + noisy_log_det - _squared_norms(as_noisy) / 2
    prior = PRIOR_ROWS * (clean_log_det - np.sum(clean_whitener**2) / 2)
    prior += np.sum(log_lone + log_repeated) / 2

    gain = noisy_whitener.T * variance
    return _Posterior(
        noisy=expit(log_noisy - log_clean),
        noise=as_noisy @ gain,
        noise_covariance=np.diag(variance) - gain.T @ gain,
        objective=float(np.logaddexp(log_clean, log_noisy).sum() + prior),
    )


def _maximise(posterior: _Posterior, X: np.ndarray, lone: np.ndarray) -> Mixture:
    noisy, noise, noise_covariance, _ = posterior
    clean = 1.0 - noisy
    mean = (X.sum(axis=0) - noisy @ noise) / len(X)
    centred = X - mean
    restored = centred - noise
    scatter = (centred.T * clean) @ centred + (restored.T * noisy) @ restored
    noisy_rows = max(noisy.sum(), np.finfo(float).tiny)
    return Mixture(
        share=float(noisy.mean()),
        mean=mean,
        covariance=_covariance(scatter + noisy_rows * noise_covariance, len(X), len(X)),
        noise_variance=noisy @ noise**2 / noisy_rows + np.diag(noise_covariance),
        lone_rate=_lone_rate(lone, clean),
    )


def _squared_norms(rows: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", rows, rows)
