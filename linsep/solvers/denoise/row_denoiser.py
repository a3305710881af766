"""Decide whether a table has noisy rows, and take the expected noise out of them."""

from typing import NamedTuple

import numpy as np
from scipy.special import chdtrc

from linsep.solvers.denoise.noise_mixture import (
    Mixture,
    MixtureFit,
    clean_objective,
    expected_noise,
    fit_mixture,
    mean_shift,
)

# A one-hot column holds 0, 1 and what stands for a missing value. Noise would have given it more.
MAX_INDICATOR_VALUES = 3
# With no clean rows to compare with, Σ cannot be told from D.
FEWEST_CLEAN_ROWS = 5
SHIFT_TEST_LEVEL = 1e-3


class Denoiser(NamedTuple):
    """`mixture` describes the `varying` columns, standardised by `centre` and `scale`.

    `clean_values` holds the exposed columns of the rows judged clean, each column sorted.
    """

    mixture: Mixture
    varying: np.ndarray
    exposed: np.ndarray
    centre: np.ndarray
    scale: np.ndarray
    clean_values: np.ndarray

    def restore(self, X: np.ndarray, lone: np.ndarray | None = None) -> np.ndarray:
        """Posterior means of the rows. In new rows, a value is lone if no clean row had it."""
        if lone is None:
            lone = _occurrences(X[:, self.exposed], self.clean_values) == 0
        standard = (X[:, self.varying] - self.centre) / self.scale
        restored = X.copy()
        restored[:, self.varying] -= expected_noise(self.mixture, standard, lone) * self.scale
        return restored


class Denoising(NamedTuple):
    """`noisy` is each row's probability of being so. With no noise found there is no `denoiser`."""

    rows: np.ndarray
    noisy: np.ndarray
    denoiser: Denoiser | None
    converged: bool


def denoise(X: np.ndarray, tol: float = 1e-3, max_iter: int = 200) -> Denoising:
    """Fit the noise model to X and restore its rows, or leave them if it shows no noise."""
    untouched = Denoising(X, np.zeros(len(X)), None, True)
    ordered = np.sort(X, axis=0)
    distinct = 1 + np.count_nonzero(np.diff(ordered, axis=0), axis=0)
    varying, exposed = distinct > 1, distinct > MAX_INDICATOR_VALUES
    lone = _occurrences(X[:, exposed], ordered[:, exposed]) == 1
    if not exposed.any() or not lone.all(axis=1).any():
        return untouched

    centre, scale = X[:, varying].mean(axis=0), X[:, varying].std(axis=0)
    standard = (X[:, varying] - centre) / scale
    fit = fit_mixture(standard, lone, exposed[varying], tol, max_iter)
    if not _beats_clean_model(fit, standard, lone) or _is_shifted(fit, standard):
        return untouched._replace(converged=fit.converged)

    clean_values = np.sort(X[np.ix_(fit.noisy < 0.5, exposed)], axis=0)
    denoiser = Denoiser(fit.mixture, varying, exposed, centre, scale, clean_values)
    return Denoising(denoiser.restore(X, lone), fit.noisy, denoiser, fit.converged)


def _occurrences(X: np.ndarray, ordered: np.ndarray) -> np.ndarray:
    """How often each value of X occurs in the same column of `ordered`."""
    counts = np.empty(X.shape, dtype=np.intp)
    for column, (values, known) in enumerate(zip(X.T, ordered.T, strict=True)):
        counts[:, column] = known.searchsorted(values, "right") - known.searchsorted(values)
    return counts


def _beats_clean_model(fit: MixtureFit, X: np.ndarray, lone: np.ndarray) -> bool:
    """The Bayesian information criterion: noise costs π and a variance for each exposed column."""
    if np.sum(1.0 - fit.noisy) < FEWEST_CLEAN_ROWS:
        return False
    price = (1 + lone.shape[1]) * np.log(len(X)) / 2
    return fit.objectives[-1] - clean_objective(X, lone, fit.mixture.blocks) > price


def _is_shifted(fit: MixtureFit, X: np.ndarray) -> bool:
    """Noise has mean 0, so suspects whose mean is not the others' are a skewed table's tail."""
    return chdtrc(X.shape[1], mean_shift(fit, X)) < SHIFT_TEST_LEVEL
