"""Means with Student's t intervals, and the range that a claim needs."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf, nan, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtr, stdtrit

from linsep.common.wording import significant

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


def mean_of(values: ArrayLike) -> Estimate:
    """The mean of independent values."""
    sample = np.asarray(values, dtype=float)
    if len(sample) < 2:
        return Estimate(float(sample[0]) if len(sample) else nan)
    return Estimate(float(sample.mean()), sqrt(sample.var(ddof=1) / len(sample)), len(sample) - 1)


class Estimates(NamedTuple):
    """Many at once. Data sets lie along the last axis, and simulated runs along any before it."""

    mean: np.ndarray  # NaN for a set without scores
    error: np.ndarray
    freedom: np.ndarray
    floor: np.ndarray  # the error that no number of repeats removes
    skew: np.ndarray  # of the mean; NaN where it is not known

    @classmethod
    def of(
        cls, mean: Any, error: Any = nan, freedom: Any = inf, floor: Any = 0.0, skew: Any = nan
    ) -> "Estimates":
        fields = (np.asarray(field, dtype=float) for field in (mean, error, freedom, floor, skew))
        return cls(*np.broadcast_arrays(*fields))

    @classmethod
    def stacked(cls, parts: Iterable["Estimates"]) -> "Estimates":
        return cls(*(np.stack(fields, axis=-1) for fields in zip(*parts, strict=True)))

    def take(self, sets: Any) -> "Estimates":
        return Estimates(*(field[..., sets] for field in self))

    def item(self) -> Estimate:
        return Estimate(float(self.mean), float(self.error), float(self.freedom))

    def interval(self, alpha: float) -> tuple[np.ndarray, np.ndarray]:
        half = stdtrit(self.freedom, 1 - alpha / 2) * self.error
        return self.mean - half, self.mean + half

    def after(self, growth: float) -> "Estimates":
        """The errors to expect from `growth` times as many repeats."""
        error = np.sqrt(self.floor**2 + (self.error**2 - self.floor**2).clip(0) / growth)
        return self._replace(
            error=error, freedom=self.freedom * growth, skew=self.skew / sqrt(growth)
        )


def pooled_freedom(variances: np.ndarray, freedoms: np.ndarray) -> np.ndarray:
    """Welch and Satterthwaite's degrees of freedom for a sum along the last axis."""
    spread = (variances**2 / freedoms).sum(-1)
    total = variances.sum(-1) ** 2
    return np.divide(total, spread, out=np.full(np.shape(spread), inf), where=spread > 0)


@dataclass(frozen=True)
class Target:
    """The range in which a claim says that an effect lies. `strict` leaves out the lower end."""

    low: float = -inf
    high: float = inf
    strict: bool = False

    @property
    def is_band(self) -> bool:
        return -inf < self.low and self.high < inf

    def holds(self, value: Any) -> Any:
        return self._reaches(value) & ~self._exceeds(value)

    def room(self, value: float) -> float:
        """How far inside the range a value lies. Outside it, this is negative."""
        return min(value - self.low, self.high - value)

    def contains(self, low: Any, high: Any) -> Any:
        return self.holds(low) & self.holds(high)

    def excludes(self, low: Any, high: Any) -> Any:
        return (~self._reaches(high) | self._exceeds(low)) & ~np.isnan(high - low)

    def verdict(self, low: float, high: float) -> str:
        """Reproduced if the interval lies wholly inside, not reproduced if wholly outside."""
        return verdict_from(self.contains(low, high), self.excludes(low, high))

    def in_words(self, low: float | None = None, high: float | None = None) -> str:
        """The range; `low` and `high` show its ends in other units."""
        first = significant(self.low if low is None else low, 4)
        last = significant(self.high if high is None else high, 4)
        if self.high == inf:
            return f"{'more than' if self.strict else 'at least'} {first}"
        if self.low == -inf:
            return f"at most {last}"
        return f"exactly {first}" if self.low == self.high else f"{first} to {last}"

    def _reaches(self, value: Any) -> Any:
        excess = np.round(value - self.low, DIGITS)
        return excess > 0 if self.strict else excess >= 0

    def _exceeds(self, value: Any) -> Any:
        return np.round(value - self.high, DIGITS) > 0


def verdict_from(is_shown: Any, is_refuted: Any) -> str:
    return REPRODUCED if is_shown else NOT_REPRODUCED if is_refuted else INCONCLUSIVE


def all_hold(verdicts: Iterable[str]) -> str:
    """The verdict on a claim that needs every one of its parts."""
    found = set(verdicts)
    if NOT_REPRODUCED in found:
        return NOT_REPRODUCED
    return REPRODUCED if found == {REPRODUCED} else INCONCLUSIVE
