"""Rounding noisy values to the resolution that their column was recorded in."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linsep.data.prepare.preparer import Preparer

_MAX_DIGITS = 12  # a column that needs more is continuous
_RARE = 0.01  # of the rows
_TOLERANCE = 0.01  # of a step: thirds are written as 0.333 and 0.667


@dataclass(frozen=True, eq=False)
class Resolution:
    """A column whose `values` lie a whole number of steps apart."""

    values: np.ndarray  # distinct and sorted
    step: float
    decimals: int | None

    def nearest(self, noisy: np.ndarray) -> np.ndarray:
        origin = self.values[0]
        steps = np.rint((noisy - origin) / self.step)
        rounded = origin + steps * self.step
        if self.decimals is not None:
            rounded = rounded.round(self.decimals)
        # A value that the column already holds is matched to the last bit.
        held = np.rint((self.values - origin) / self.step)
        match = np.searchsorted(held, steps).clip(max=len(held) - 1)
        return np.where(held[match] == steps, self.values[match], rounded)


def resolution_of(column: np.ndarray) -> Resolution | None:
    """The widest step that fits a column's values. None if it is constant or continuous."""
    present = column[~np.isnan(column)]
    values, counts = np.unique(present, return_counts=True)
    if len(values) < 2:
        return None
    values = _without_rare_digits(values, counts)
    whole = _fitted(values)
    return _without_filled_in_mean(values, present, whole) or whole


def _without_rare_digits(values: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """A few halves among whole numbers would otherwise make half of the noisy values stand out."""
    allowed = _RARE * (counts.sum() - counts.max())  # a column may be nearly all zeros
    for decimals in _decimals_to_try(values):
        fits = _has_decimals(values, decimals)
        if counts[~fits].sum() <= allowed:
            return values[fits]
    return values


def _without_filled_in_mean(
    values: np.ndarray, present: np.ndarray, whole: Resolution | None
) -> Resolution | None:
    """A file's missing values may have been filled with the mean, which lies between the steps."""
    least_step = 4.5 * whole.step if whole else 0  # halves and quarters are real values
    distances = abs(values - present.mean())
    for suspect in np.argsort(distances)[:2]:
        others = np.delete(values, suspect)
        if (
            len(others) > 1
            and np.diff(others).min() > least_step
            and not values[suspect].is_integer()
            and distances[suspect] <= present.std() / 4
            and (rest := _fitted(others))
            and rest.step > least_step
            and (len(others) > 2 or rest.decimals is not None)
        ):
            return rest
    return None


def _fitted(values: np.ndarray) -> Resolution | None:
    decimals = next((d for d in _decimals_to_try(values) if _has_decimals(values, d).all()), None)
    step = _smallest_gap_as_step(values)
    if step is None and decimals is not None:
        units = np.rint(values * 10.0**decimals).astype(np.int64)
        step = float(np.gcd.reduce(np.diff(units))) / 10.0**decimals
    return Resolution(values, step, decimals) if step else None


def _smallest_gap_as_step(values: np.ndarray) -> float | None:
    """Finds steps that are no decimal, as in whole numbers that were scaled before saving."""
    gaps = np.diff(values)
    if gaps.min() < abs(values).max() * 10.0**-_MAX_DIGITS:
        return None
    steps = np.rint(gaps / gaps.min()).cumsum()
    step = float((values[-1] - values[0]) / steps[-1])
    misfit = abs(values[0] + steps * step - values[1:]).max()
    return step if misfit <= _TOLERANCE * step else None


def _decimals_to_try(values: np.ndarray) -> range:
    whole_digits = int(np.floor(np.log10(abs(values).max()))) + 1
    return range(min(_MAX_DIGITS - whole_digits, 22) + 1)  # a float holds 10^22 exactly


def _has_decimals(values: np.ndarray, decimals: int) -> np.ndarray:
    return abs(values.round(decimals) - values) <= 1e-15 * abs(values)


class Rounding:
    """Rounds prepared values in the data's own units, which it learns from the clean rows.

    `clean` holds training rows of `Dataset.X`, before any imputing or scaling.
    """

    def __init__(self, preparer: Preparer, clean: np.ndarray) -> None:
        self.preparer, self.clean = preparer, clean

    @cached_property
    def resolutions(self) -> list[Resolution | None]:
        return [resolution_of(column) for column in self.preparer.numeric_part(self.clean).T]

    def apply(self, numeric: np.ndarray) -> np.ndarray:
        """`numeric` holds the numeric columns of prepared rows."""
        rounded = numeric.copy()
        for column, resolution, shift, unit in zip(
            rounded.T, self.resolutions, self.preparer.shift_, self.preparer.unit_, strict=True
        ):
            if resolution is not None:
                column[:] = (resolution.nearest(column * unit + shift) - shift) / unit
        return rounded
