"""A mean effect and its standard error, within one data set and over several.

A sample's last two axes are repeats and folds. docs/statistics.md gives the formulas.
"""

from dataclasses import replace
from math import inf, log, nan, sqrt

import numpy as np
from scipy.special import ndtri

from linsep.analysis.intervals import (
    DIGITS,
    Estimate,
    Values,
    allow_for_ties,
    differing,
    mean_of,
    mean_of_sets,
    pooled_freedom,
)
from linsep.config.repeats import MIN_REPEATS

# Where repeats tie, one that does not is taken to differ by this many test rows.
_ROWS_IN_AN_UNTIED_REPEAT = 3


def over_repeats(sample: np.ndarray) -> Estimate:
    """These data: only the seed varies."""
    means = sample.mean(-1)
    if means.shape[-1] < MIN_REPEATS:
        return Estimate(means.mean(-1))
    return replace(mean_of(means), skew=_skew_of_mean(means))


def _skew_of_mean(values: np.ndarray) -> np.ndarray:
    """With Hazen's factor, since a few values understate their skewness."""
    count, spread = values.shape[-1], values.std(-1, ddof=1)
    third = ((values - values.mean(-1, keepdims=True)) ** 3).sum(-1)
    skew = third / np.where(spread.round(DIGITS) > 0, spread, nan) ** 3
    return skew * count / ((count - 1) * (count - 2)) * (1 + 8.5 / count) / sqrt(count)


def with_tied_repeats(
    estimate: Estimate, sample: np.ndarray, row: float, tolerance: float = 0.0
) -> Estimate:
    """These data, where most repeats may tie. One test row moves the effect by `row`."""
    unseen = _ROWS_IN_AN_UNTIED_REPEAT * row
    return allow_for_ties(estimate, sample.mean(-1), unseen, tolerance, is_typical=True)


def over_folds(sample: np.ndarray, overlap: float, distinct_share: float = 1.0) -> Estimate:
    """New rows, by Nadeau and Bengio's correction. `overlap` is test rows over training rows.

    Folds that test the same rows count once. `distinct_share` is the share that this leaves.
    """
    mean, count = sample.mean((-2, -1)), sample.shape[-2] * sample.shape[-1] * distinct_share
    if round(count, DIGITS) < 2:
        return Estimate(mean)
    variance = sample.var((-2, -1)) * count / (count - 1)
    error, floor = np.sqrt(variance * (1 / count + overlap)), np.sqrt(variance * overlap)
    return Estimate(mean, error, count - 1, floor)


def over_test_rows(sample: np.ndarray) -> Estimate:
    """New rows, where every repeat tests the same rows and the columns are jackknife values."""
    rows = mean_of(sample.mean(-2))
    return over_fixed_rows(sample, rows.error, rows.freedom)


def over_fixed_rows(sample: np.ndarray, error: Values, freedom: Values = inf) -> Estimate:
    """New rows, where every repeat tests the same rows: their `error`, and the seed's."""
    repeats = sample.shape[-2]
    of_seed = sample.mean(-1).var(-1, ddof=min(1, repeats - 1)) / repeats
    variances = np.stack(np.broadcast_arrays(error**2, of_seed), axis=-1)
    freedoms = np.stack(np.broadcast_arrays(freedom, max(1, repeats - 1)), axis=-1)
    total = np.sqrt(variances.sum(-1))
    return Estimate(sample.mean((-2, -1)), total, pooled_freedom(variances, freedoms), error)


def with_tied_folds(estimate: Estimate, sample: np.ndarray, least: float, alpha: float) -> Estimate:
    """New rows, where most folds may tie. The error is then at least `least`."""
    at_least = Estimate(estimate.mean, least, floor=least)
    mostly_tie = 2 * np.count_nonzero(differing(sample.ravel())) < sample.size
    is_wider = at_least.interval(alpha)[1] > estimate.interval(alpha)[1]
    return at_least if mostly_tie and is_wider else estimate


def of_identical_rows(rows: int, alpha: float) -> float:
    """The error of a rate, from 0 to 1, that gives 0 of `rows` its exact binomial interval."""
    return float(-np.expm1(log(alpha / 2) / rows) / ndtri(1 - alpha / 2))


def of_bounded_mean(mean: Values, rows: Values, low: float, high: float) -> Values:
    """The largest error that a mean of so many values between `low` and `high` can have."""
    # One more value at each end keeps the error of a perfect score above 0.
    centre = (rows * mean + low + high) / (rows + 2)
    return np.sqrt((centre - low) * (high - centre) / rows)


def mean_of_independent(sets: Estimate) -> Estimate:
    """The mean of just these sets."""
    count = sets.mean.shape[-1]
    error, floor = (np.sqrt((each**2).sum(-1)) / count for each in (sets.error, sets.floor))
    return Estimate(sets.mean.mean(-1), error, pooled_freedom(sets.error**2, sets.freedom), floor)


def mean_of_dependent(sets: Estimate) -> Estimate:
    """Sets that share rows count as wholly correlated, which gives the widest interval."""
    mean, error, floor = (field.mean(-1) for field in (sets.mean, sets.error, sets.floor))
    return Estimate(mean, error, sets.freedom.min(-1), floor)


def over_sets(sets: Estimate, span: float) -> Estimate:
    """Other sets, of which these are a sample. `sets` hold the errors over repeats, if known."""
    effect = mean_of_sets(sets.mean, span)
    of_seeds = np.nan_to_num(sets.error**2).mean(-1) / sets.mean.shape[-1]
    return replace(effect, floor=np.sqrt(np.maximum(effect.error**2 - of_seeds, 0)))
