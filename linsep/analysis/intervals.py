"""Means with Student's t intervals, and the range that a claim needs."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import inf, nan, sqrt
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaincinv, stdtr, stdtrit

from linsep.common.wording import significant

ALPHA = 0.05
REPRODUCED, NOT_REPRODUCED, INCONCLUSIVE = "reproduced", "not reproduced", "inconclusive"
POINT = 0.01  # of a stored score; by default, a smaller lead counts as none
DIGITS = 9  # means that agree this far differ only by the order of a sum

Values: TypeAlias = Any  # a number or an array; no union of the two lets both be used unchecked


class Probabilities(NamedTuple):
    """That an effect lies above a margin, within it, or below its negative."""

    better: float
    equal: float
    worse: float


@dataclass(frozen=True)
class Estimate:
    """A mean and its standard error, or an array of them with data sets along the last axis.

    Parameters
    ----------
    mean : float or ndarray
        NaN for a set without scores.
    error : float or ndarray
        The standard error. NaN where the data give no interval.
    freedom : float or ndarray
        The degrees of freedom of Student's t.
    floor : float or ndarray
        The standard error that would remain after any number of repeats.
    skew : float or ndarray
        The skewness of the mean. NaN where it is not known.
    """

    mean: Values
    error: Values = nan
    freedom: Values = inf
    floor: Values = 0.0
    skew: Values = nan

    def __post_init__(self) -> None:
        arrays = np.broadcast_arrays(*(np.asarray(each, float) for each in vars(self).values()))
        for name, array in zip(list(vars(self)), arrays, strict=True):
            object.__setattr__(self, name, array if array.ndim else float(array))

    @classmethod
    def stacked(cls, parts: Iterable["Estimate"]) -> "Estimate":
        fields = zip(*(vars(part).values() for part in parts), strict=True)
        return cls(*(np.stack(field, axis=-1) for field in fields))

    def take(self, sets: ArrayLike) -> "Estimate":
        return Estimate(*(field[..., sets] for field in vars(self).values()))

    def interval(self, alpha: float = ALPHA) -> tuple[Values, Values]:
        half = stdtrit(self.freedom, 1 - alpha / 2) * self.error
        return self.mean - half, self.mean + half

    def p_value(self) -> float:
        """Two-sided, against a mean of zero."""
        if round(self.error, DIGITS) == 0:
            return float(round(self.mean, DIGITS) == 0)
        return float(2 * stdtr(self.freedom, -abs(self.mean) / self.error))

    def probabilities(self, margin: float) -> Probabilities:
        """Under the t distribution of the interval, where a positive effect is better."""
        excess = np.array([self.mean - margin, -margin - self.mean])
        if round(self.error, DIGITS) == 0:
            better, worse = map(float, excess.round(DIGITS) > 0)
        else:
            better, worse = map(float, stdtr(self.freedom, excess / self.error))
        return Probabilities(better, float(np.maximum(1 - better - worse, 0)), worse)

    def after(self, growth: float) -> "Estimate":
        """What to expect from `growth` times as many repeats."""
        error = np.sqrt(self.floor**2 + np.maximum(self.error**2 - self.floor**2, 0) / growth)
        return replace(
            self, error=error, freedom=self.freedom * growth, skew=self.skew / sqrt(growth)
        )


def mean_of(values: ArrayLike) -> Estimate:
    """The mean of independent values, with its standard error.

    Parameters
    ----------
    values : array-like
        The values, along the last axis. Fewer than two give no interval.
    """
    sample = np.asarray(values, dtype=float)
    if (count := sample.shape[-1]) < 2:
        return Estimate(sample[..., 0] if count else nan)
    return Estimate(sample.mean(-1), np.sqrt(sample.var(-1, ddof=1) / count), count - 1)


def mean_of_sets(values: ArrayLike, span: float) -> Estimate:
    """The mean effect on other sets. If these all tie, another could differ by up to `span`."""
    sample = np.asarray(values, dtype=float)
    return allow_for_ties(mean_of(sample), sample, span)


def differing(values: np.ndarray, tolerance: float = 0.0) -> np.ndarray:
    """Each value's distance from the median along the last axis, or 0 if it ties with that."""
    middle = (values.shape[-1] - 1) // 2
    gaps = np.abs(values - np.sort(values)[..., [middle]])
    return np.where((gaps - tolerance).round(DIGITS) > 0, gaps, 0.0)


def allow_for_ties(
    estimate: Estimate,
    values: np.ndarray,
    unseen: float,
    tolerance: float = 0.0,
    is_typical: bool = False,
) -> Estimate:
    """Widen the interval of a mean of values that mostly tie, since their variance is too small.

    It must cover the largest share of other values that Clopper and Pearson's interval allows.
    Their size is that of those seen, or `unseen` if there are none. If `is_typical`, `unseen` also
    counts as one of those seen.
    """
    if (count := values.shape[-1]) < 2:
        return estimate
    gaps = differing(values, tolerance)
    others = np.count_nonzero(gaps, axis=-1)
    has_guess = (others == 0) | is_typical
    squares = (gaps**2).sum(-1) + np.where(has_guess, unseen**2, 0)
    share = betaincinv(others + 1, count - others, 1 - ALPHA / 2) - others / count
    least = np.sqrt(squares / (others + has_guess)) * share / stdtrit(count - 1, 1 - ALPHA / 2)
    error = np.maximum(estimate.error, np.where(2 * others < count, least, 0))
    return replace(estimate, error=error)


def pooled_freedom(variances: np.ndarray, freedoms: np.ndarray) -> np.ndarray:
    """Welch and Satterthwaite's degrees of freedom for a sum along the last axis."""
    spread = (variances**2 / freedoms).sum(-1)
    total = variances.sum(-1) ** 2
    return np.divide(total, spread, out=np.full(np.shape(spread), inf), where=spread > 0)


@dataclass(frozen=True)
class Target:
    """The range in which a claim says that an effect lies.

    Parameters
    ----------
    low, high : float
        Its ends, which belong to it.
    strict : bool
        Leave out the lower end, as in "more than 0".
    """

    low: float = -inf
    high: float = inf
    strict: bool = False

    def holds(self, value: Values) -> Values:
        return self._reaches(value) & ~self._exceeds(value)

    def room(self, value: float) -> float:
        """How far inside the range a value lies. Outside it, this is negative."""
        return min(value - self.low, self.high - value)

    def verdict(self, low: float, high: float) -> str:
        """Reproduced if the interval lies wholly inside, not reproduced if wholly outside."""
        is_outside = not np.isnan(high - low) and (self._exceeds(low) or not self._reaches(high))
        return verdict_from(self.holds(low) and self.holds(high), is_outside)

    def in_words(self, low: float | None = None, high: float | None = None) -> str:
        """The range; `low` and `high` show its ends in other units."""
        first = significant(self.low if low is None else low, 4)
        last = significant(self.high if high is None else high, 4)
        if self.high == inf:
            return f"{'more than' if self.strict else 'at least'} {first}"
        if self.low == -inf:
            return f"at most {last}"
        return f"exactly {first}" if self.low == self.high else f"{first} to {last}"

    def _reaches(self, value: Values) -> Values:
        excess = np.round(value - self.low, DIGITS)
        return excess > 0 if self.strict else excess >= 0

    def _exceeds(self, value: Values) -> Values:
        return np.round(value - self.high, DIGITS) > 0


def verdict_from(is_shown: Values, is_refuted: Values) -> str:
    return REPRODUCED if is_shown else NOT_REPRODUCED if is_refuted else INCONCLUSIVE
