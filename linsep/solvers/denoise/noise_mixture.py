"""EM for a table in which some rows carry added noise.

A row x is clean, N(μ, Σ), or with probability π noisy, N(μ, Σ + D), with D diagonal. Beside its
values, a row shows which of them are *lone*: met in no other row. Continuous noise makes all of
them lone; in a clean row, that of column j is lone with probability a_j. So

    p(x, lone) = (1 − π) N(x; μ, Σ) ∏ a_j^lone_j (1 − a_j)^(1 − lone_j)
               + π N(x; μ, Σ + D) [all are lone].

The objective is Σ log p, plus a prior worth PRIOR_ROWS uncorrelated rows on Σ, which keeps it
invertible whatever the shape of the table, and one worth half a row each way on every a_j.

In a wide table a full Σ would explain the noise away, and D would fall to 0. So Σ is block
diagonal, with blocks of at most half as many columns as there are rows: usually just one block.
Work and memory then grow with the number of blocks, and not with its cube. Blocks are made equally
wide with columns of zeros, which are the same in clean and noisy rows, and so decide nothing.
"""

from math import ceil
from typing import NamedTuple

import numpy as np
from scipy.linalg.lapack import dtrtri
from scipy.special import expit

PRIOR_ROWS = 5.0


class Mixture(NamedTuple):
    """π, μ, Σ, the diagonal of D, and a_j for each column that noise can reach.

    `covariance` holds Σ's `blocks`, one below another. μ, Σ and D include the columns of zeros.
    """

    share: float
    mean: np.ndarray
    covariance: np.ndarray
    noise_variance: np.ndarray
    lone_rate: np.ndarray
    blocks: int = 1

    def covariance_blocks(self, clean: float = 1.0, noise: float = 0.0) -> np.ndarray:
        """The blocks of clean·Σ + noise·D."""
        width = self.covariance.shape[1]
        noise_blocks = _diagonal_blocks(self.noise_variance.reshape(-1, width))
        return clean * self.covariance.reshape(-1, width, width) + noise * noise_blocks


class MixtureFit(NamedTuple):
    mixture: Mixture
    noisy: np.ndarray
    objectives: list[float]
    converged: bool


class _Posterior(NamedTuple):
    """For each row P(noisy) and E[noise | noisy]; Cov[noise | noisy] in blocks; the objective."""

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
    blocks = min(ceil(2 * X.shape[1] / len(X)), X.shape[1])
    X = _padded(X, blocks)
    mixture = _first_guess(X, lone, _padded(exposed[None], blocks)[0], blocks)
    posterior = _expect(mixture, X, lone)
    objectives = [posterior.objective]
    converged = False
    while not converged and len(objectives) <= max_iter:
        mixture = _maximise(posterior, X, lone)
        posterior = _expect(mixture, X, lone)
        converged = posterior.objective - objectives[-1] < tol * len(X)
        objectives.append(posterior.objective)
    return MixtureFit(mixture, posterior.noisy, objectives, converged)


def clean_objective(X: np.ndarray, lone: np.ndarray, blocks: int) -> float:
    """The best objective with no noisy rows."""
    X = _padded(X, blocks)
    return _expect(_without_noise(X, lone, np.ones(len(X)), blocks), X, lone).objective


def expected_noise(mixture: Mixture, X: np.ndarray, lone: np.ndarray) -> np.ndarray:
    """P(noisy | x) · D(Σ + D)⁻¹(x − μ) for each row."""
    posterior = _expect(mixture, _padded(X, mixture.blocks), lone)
    return posterior.noisy[:, None] * posterior.noise[:, _is_real(X.shape[1], mixture.blocks)]


def mean_shift(fit: MixtureFit, X: np.ndarray) -> float:
    """How far the noisy rows' mean is from the others'. If they are the same, this is χ²."""
    weights = fit.noisy - fit.noisy.mean()
    shift = _padded((weights @ X)[None], fit.mixture.blocks).reshape(fit.mixture.blocks, -1, 1)
    covariance = fit.mixture.covariance_blocks(weights @ weights, weights**2 @ fit.noisy)
    return float(np.vdot(shift, np.linalg.solve(covariance, shift)))


def _is_real(columns: int, blocks: int) -> np.ndarray:
    """Which columns of the padded table are the table's own."""
    sizes = np.bincount(np.arange(columns) * blocks // columns)
    return (np.arange(sizes.max()) < sizes[:, None]).ravel()


def _padded(X: np.ndarray, blocks: int) -> np.ndarray:
    is_real = _is_real(X.shape[1], blocks)
    if is_real.all():
        return X
    padded = np.zeros((len(X), len(is_real)))
    padded[:, is_real] = X
    return padded


def _split(X: np.ndarray, blocks: int) -> np.ndarray:
    """A view of the rows as blocks × rows × columns."""
    return X.reshape(len(X), blocks, -1).swapaxes(0, 1)


def _diagonal_blocks(diagonals: np.ndarray) -> np.ndarray:
    return diagonals[:, None] * np.eye(diagonals.shape[1])


def _first_guess(X: np.ndarray, lone: np.ndarray, exposed: np.ndarray, blocks: int) -> Mixture:
    suspect = lone.all(axis=1)
    clean = _without_noise(X, lone, np.where(suspect, 0.1, 1.0), blocks)
    spread = np.mean((X[suspect] - clean.mean) ** 2, axis=0)
    # EM cannot move a variance off 0.
    excess = np.maximum(spread - _diagonal(clean.covariance_blocks()), 0.25 * spread)
    return clean._replace(share=suspect.mean() / 2, noise_variance=excess * exposed)


def _without_noise(X: np.ndarray, lone: np.ndarray, weights: np.ndarray, blocks: int) -> Mixture:
    mean = weights @ X / weights.sum()
    covariance = _covariance(_scatter(X - mean, weights, blocks), weights.sum())
    return Mixture(0.0, mean, covariance, np.zeros(len(mean)), _lone_rate(lone, weights), blocks)


def _diagonal(blocks: np.ndarray) -> np.ndarray:
    return blocks.diagonal(axis1=1, axis2=2).ravel()


def _scatter(centred: np.ndarray, weights: np.ndarray, blocks: int) -> np.ndarray:
    split = _split(centred, blocks)
    return (split.mT * weights) @ split


def _covariance(scatter: np.ndarray, weight: float) -> np.ndarray:
    width = scatter.shape[2]
    return ((scatter + PRIOR_ROWS * np.eye(width)) / (weight + PRIOR_ROWS)).reshape(-1, width)


def _lone_rate(lone: np.ndarray, clean: np.ndarray) -> np.ndarray:
    return (clean @ lone + 0.5) / (clean.sum() + 1.0)


def _whitener(covariance: np.ndarray) -> tuple[np.ndarray, float]:
    """The blocks of W with WWᵀ = covariance⁻¹, and log det W."""
    roots = np.linalg.cholesky(covariance, upper=True)
    return np.array([dtrtri(root)[0] for root in roots]), -float(np.log(_diagonal(roots)).sum())


def _expect(mixture: Mixture, X: np.ndarray, lone: np.ndarray) -> _Posterior:
    share, mean, _, variance, lone_rate, blocks = mixture
    centred, variance = _split(X - mean, blocks), variance.reshape(blocks, -1)
    clean_whitener, clean_log_det = _whitener(mixture.covariance_blocks())
    noisy_whitener, noisy_log_det = _whitener(mixture.covariance_blocks(noise=1.0))
    as_clean, as_noisy = centred @ clean_whitener, centred @ noisy_whitener
    log_lone, log_repeated = np.log(lone_rate), np.log1p(-lone_rate)

    with np.errstate(divide="ignore"):
        log_clean = np.log1p(-share) + clean_log_det - _squared_norms(as_clean) / 2
        log_clean += lone @ (log_lone - log_repeated) + log_repeated.sum()
        log_noisy = np.log(share * lone.all(axis=1)) + noisy_log_det - _squared_norms(as_noisy) / 2
    prior = PRIOR_ROWS * (clean_log_det - np.sum(clean_whitener**2) / 2)
    prior += np.sum(log_lone + log_repeated) / 2

    gain = noisy_whitener.mT * variance[:, None]
    return _Posterior(
        noisy=expit(log_noisy - log_clean),
        noise=(as_noisy @ gain).swapaxes(0, 1).reshape(X.shape),
        noise_covariance=_diagonal_blocks(variance) - gain.mT @ gain,
        objective=float(np.logaddexp(log_clean, log_noisy).sum() + prior),
    )


def _maximise(posterior: _Posterior, X: np.ndarray, lone: np.ndarray) -> Mixture:
    noisy, noise, noise_covariance, _ = posterior
    clean = 1.0 - noisy
    mean = (X.sum(axis=0) - noisy @ noise) / len(X)
    centred, blocks = X - mean, len(noise_covariance)
    scatter = _scatter(centred, clean, blocks) + _scatter(centred - noise, noisy, blocks)
    noisy_rows = max(noisy.sum(), np.finfo(float).tiny)
    return Mixture(
        share=float(noisy.mean()),
        mean=mean,
        covariance=_covariance(scatter + noisy_rows * noise_covariance, len(X)),
        noise_variance=noisy @ noise**2 / noisy_rows + _diagonal(noise_covariance),
        lone_rate=_lone_rate(lone, clean),
        blocks=blocks,
    )


def _squared_norms(split: np.ndarray) -> np.ndarray:
    return np.einsum("bij,bij->i", split, split)
