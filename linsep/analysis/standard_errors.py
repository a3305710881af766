"""A mean effect and its standard error, within one data set and over several.

A sample's last two axes are repeats and folds. docs/statistics.md gives the formulas.
"""

from math import log, nan, sqrt

import numpy as np
from scipy.special import ndtri

from linsep.analysis.intervals import DIGITS, Estimates, pooled_freedom
from linsep.config.repeats import MIN_REPEATS


def over_repeats(sample: np.ndarray) -> Estimates:
    """These data: only the seed varies."""
    means, repeats = sample.mean(-1), sample.shape[-2]
    if repeats < MIN_REPEATS:
        return Estimates.of(means.mean(-1))
    error = np.sqrt(means.var(-1, ddof=1) / repeats)
    return Estimates.of(means.mean(-1), error, repeats - 1, skew=_skew_of_mean(means))


def _skew_of_mean(values: np.ndarray) -> np.ndarray:
    """Few values understate their skewness, which Hazen's factor makes up for."""
    count, spread = values.shape[-1], values.std(-1, ddof=1)
    third = ((values - values.mean(-1, keepdims=True)) ** 3).sum(-1)
    skew = third / np.where(spread.round(DIGITS) > 0, spread, nan) ** 3
    return skew * count / ((count - 1) * (count - 2)) * (1 + 8.5 / count) / sqrt(count)


def over_folds(sample: np.ndarray, overlap: float) -> Estimates:
    """New rows: Nadeau and Bengio's correction. `overlap` is test rows over training rows."""
    mean, count = sample.mean((-2, -1)), sample.shape[-2] * sample.shape[-1]
    if count < 2:
        return Estimates.of(mean)
    variance = sample.var((-2, -1), ddof=1)
    error, floor = np.sqrt(variance * (1 / count + overlap)), np.sqrt(variance * overlap)
    return Estimates.of(mean, error, count - 1, floor)


def over_test_rows(sample: np.ndarray) -> Estimates:
    """New rows, from the jackknife's values on a fixed test file, and from the seed."""
    repeats, blocks = sample.shape[-2:]
    of_rows = sample.mean(-2).var(-1, ddof=1) / blocks
    of_seed = sample.mean(-1).var(-1, ddof=min(1, repeats - 1)) / repeats
    parts = np.stack([of_rows, of_seed], axis=-1)
    freedom = pooled_freedom(parts, np.array([blocks - 1, max(1, repeats - 1)]))
    return Estimates.of(sample.mean((-2, -1)), np.sqrt(parts.sum(-1)), freedom, np.sqrt(of_rows))


def guessed_over_repeats(sample: np.ndarray) -> Estimates:
    """For planning only: with too few repeats, the folds' spread stands in for the seed's."""
    return over_repeats(sample) if len(sample) >= MIN_REPEATS else over_folds(sample, 0.0)


def without_spread(rows: int, alpha: float) -> float:
    """In points. Rows that all went one way still allow the rate at which that has chance α/2."""
    half_width = -100 * np.expm1(log(alpha / 2) / rows)
    return float(half_width / ndtri(1 - alpha / 2))


def mean_of_independent(sets: Estimates) -> Estimates:
    """The mean of just these sets."""
    count, variances = sets.mean.shape[-1], sets.error**2
    error, floor = (np.sqrt(each.sum(-1)) / count for each in (variances, sets.floor**2))
    return Estimates.of(sets.mean.mean(-1), error, pooled_freedom(variances, sets.freedom), floor)


def mean_of_dependent(sets: Estimates) -> Estimates:
    """Sets that share rows count as wholly correlated, which gives the widest interval."""
    mean, error, floor = (field.mean(-1) for field in (sets.mean, sets.error, sets.floor))
    return Estimates.of(mean, error, sets.freedom.min(-1), floor)


def over_sets(sets: Estimates) -> Estimates:
    """Other sets: these are a sample of them. `sets` hold the errors over repeats, if known."""
    mean, count = sets.mean.mean(-1), sets.mean.shape[-1]
    if count < 2:
        return Estimates.of(mean)
    variance = sets.mean.var(-1, ddof=1)
    between = (variance - np.nan_to_num(sets.error**2).mean(-1)).clip(0)
    return Estimates.of(mean, np.sqrt(variance / count), count - 1, np.sqrt(between / count))
