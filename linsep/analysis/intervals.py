"""Means with Student's t intervals, and the one rule that turns an interval into a verdict."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf, isnan, nan, sqrt

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtr, stdtrit

from linsep.wording import significant

ALPHA = 0.05
REPRODUCED, NOT_REPRODUCED, INCONCLUSIVE = "reproduced", "not reproduced", "inconclusive"
DIGITS = 9  # means that agree this far differ only by the order of a sum


@dataclass(frozen=True)
class Estimate:
    mean: float
    error: float = nan  # NaN where the data give no interval
    freedom: float = inf

    def interval(self, alpha: float = ALPHA) -> tuple[float, float]:
        half = float(stdtrit(self.freedom, 1 - alpha / 2)) * self.error
        return self.mean - half, self.mean + half

    def p_value(self) -> float:
        """Two-sided, against a mean of zero."""
        if round(self.error, DIGITS) == 0:
            return float(round(self.mean, DIGITS) == 0)
        return float(2 * stdtr(self.freedom, -abs(self.mean) / self.error))


def mean_of(values: ArrayLike, overlap: float = 0.0) -> Estimate:
    """The mean of independent values, or of resampled ones.

    For folds, `overlap` is test rows over training rows: Nadeau and Bengio's correction.
    """
    sample = np.asarray(values, dtype=float)
    if len(sample) < 2:
        return Estimate(float(sample[0]) if len(sample) else nan)
    error = sqrt((1 / len(sample) + overlap) * sample.var(ddof=1))
    return Estimate(float(sample.mean()), error, len(sample) - 1)


@dataclass(frozen=True)
class Target:
    """The range in which a claim says that an effect lies. `strict` leaves out the lower end."""

    low: float = -inf
    high: float = inf
    strict: bool = False

    def holds(self, value: float) -> bool:
        return self._reaches(value) and round(value - self.high, DIGITS) <= 0

    def verdict(self, low: float, high: float) -> str:
        """Reproduced if the interval lies wholly inside, not reproduced if wholly outside."""
        if isnan(low) or isnan(high):
            return INCONCLUSIVE
        if self.holds(low) and self.holds(high):
            return REPRODUCED
        if not self._reaches(high) or round(low - self.high, DIGITS) > 0:
            return NOT_REPRODUCED
        return INCONCLUSIVE

    def in_words(self, low: float | None = None, high: float | None = None) -> str:
        """The range; `low` and `high` show its ends in other units."""
        first = significant(self.low if low is None else low, 4)
        last = significant(self.high if high is None else high, 4)
        if self.high == inf:
            return f"{'more than' if self.strict else 'at least'} {first}"
        if self.low == -inf:
            return f"at most {last}"
        return f"exactly {first}" if self.low == self.high else f"{first} to {last}"

    def _reaches(self, value: float) -> bool:
        excess = inf if self.low == -inf else round(value - self.low, DIGITS)
        return excess > 0 if self.strict else excess >= 0


def all_hold(verdicts: Iterable[str]) -> str:
    """The verdict on a claim that needs every one of its parts."""
    found = set(verdicts)
    if NOT_REPRODUCED in found:
        return NOT_REPRODUCED
    return REPRODUCED if found == {REPRODUCED} else INCONCLUSIVE
