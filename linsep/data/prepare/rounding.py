"""Rounding noisy values to the resolution that their column was recorded in."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linsep.data.prepare.preparer import Preparer

_MAX_DIGITS = 12  # a column that needs more is continuous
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
    values = np.unique(present)
    if len(values) < 2:
        return None
    best = _fitted(values)
    if len(values) > 2:
        # A file's missing values may have been filled with the mean, which is off the steps.
        # Halves and quarters are real values, so the step must grow by more than they explain.
        for suspect in np.argsort(abs(values - present.mean()))[:2]:
            if abs(values[suspect] - present.mean()) > present.std() / 4:
                break
            rest = _fitted(np.delete(values, suspect))
            if rest and _is_filled_in(values[suspect], rest, best):
                return rest
    return best


def _is_filled_in(value: float, rest: Resolution, whole: Resolution | None) -> bool:
    if value == round(value):
        return False
    if whole is None:
        return len(rest.values) > 2 or rest.decimals is not None
    return rest.step > 4.5 * whole.step


def _fitted(values: np.ndarray) -> Resolution | None:
    decimals = _decimals(values)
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


def _decimals(values: np.ndarray) -> int | None:
    whole_digits = int(np.floor(np.log10(abs(values).max()))) + 1
    for decimals in range(min(_MAX_DIGITS - whole_digits, 22) + 1):
        if np.all(abs(values.round(decimals) - values) <= 1e-15 * abs(values)):
            return decimals
    return None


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
