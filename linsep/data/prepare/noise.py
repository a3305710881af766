"""Noise added to a share of the rows.

The rows are put in one seeded order and disturbed from the front, each with the next draws of one
seeded stream. So the rows that are noisy at 20% are noisy in the same way at 40%.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.random import Generator, default_rng

from linsep.data.dataset import Dataset


def _gaussian(draws: Generator, count: int, sizes: np.ndarray) -> np.ndarray:
    return draws.standard_normal((count, len(sizes))) * sizes


def _uniform(draws: Generator, count: int, sizes: np.ndarray) -> np.ndarray:
    """The same variance as the Gaussian kind, with no tails."""
    return draws.uniform(-np.sqrt(3), np.sqrt(3), (count, len(sizes))) * sizes


def _outlier(draws: Generator, count: int, sizes: np.ndarray) -> np.ndarray:
    """Three to six deviations up or down, in every column."""
    shifts = draws.uniform(-3, 3, (count, len(sizes)))
    return shifts + np.copysign(3, shifts)


# Each gives `count` rows of shifts, in units of a column's deviation σ_i. `sizes` holds s_i / σ_i.
_SHIFTS: dict[str, Callable[[Generator, int, np.ndarray], np.ndarray]] = {
    "gaussian": _gaussian,
    "uniform": _uniform,
    "outlier": _outlier,
}
NOISE_KINDS = ("none", *_SHIFTS, "label")


@dataclass(frozen=True)
class Noise:
    kind: str = "none"
    share: float = 0.0
    scale: float = 1.0  # multiplies the shifts; a flipped label has no size
    on_test: bool = False


def disturb(
    noise: Noise,
    X: np.ndarray,
    y: np.ndarray,
    *,
    numeric: np.ndarray,
    spread: np.ndarray,
    n_classes: int,
    seed: int,
    rows: Literal["train", "test"] = "train",
) -> tuple[np.ndarray, np.ndarray]:
    """Noisy copies of prepared rows and their class codes.

    `numeric` masks the columns that may move, and `spread` is every column's deviation σ_i over
    the clean training rows. One seed gives one s_i in [0, 2σ_i] a column, for training and test
    rows alike; which rows move, and how, differs between the two.
    """
    X, y = X.copy(), y.copy()
    count = _noisy_rows(noise, len(X))
    if noise.kind == "none" or count == 0:
        return X, y
    stream = {"train": 1, "test": 2}[rows]
    chosen = default_rng([seed, stream, 1]).permutation(len(X))[:count]
    draws = default_rng([seed, stream, 2])
    if noise.kind == "label":
        y[chosen] = (
            y[chosen] + 1 + (draws.random(count) * (n_classes - 1)).astype(int)
        ) % n_classes
    else:
        columns = np.flatnonzero(numeric)
        sizes = default_rng([seed, 3]).uniform(0, 2, len(columns))
        shifts = _SHIFTS[noise.kind](draws, count, sizes)
        X[np.ix_(chosen, columns)] += shifts * (noise.scale * spread[columns])
    return X, y


def disturbed_columns(noise: Noise, dataset: Dataset) -> int:
    """How many feature columns the noise moves: the numeric ones that are not constant."""
    if noise.kind not in _SHIFTS or noise.share == 0 or noise.scale == 0:
        return 0
    varies = np.fmax.reduce(dataset.X, axis=0) > np.fmin.reduce(dataset.X, axis=0)
    return int(np.sum(varies & [column.categories is None for column in dataset.columns]))


def idle_reason(noise: Noise, dataset: Dataset) -> str | None:
    """Why this noise would change nothing. A share of 0 asks for clean data, and is no fault."""
    if noise.kind == "none" or noise.share == 0:
        return None
    if _noisy_rows(noise, len(dataset.y)) == 0:
        return f"{noise.share * 100:g}% of {len(dataset.y)} rows is no row; raise the share"
    if noise.kind == "label" or disturbed_columns(noise, dataset):
        return None
    if noise.scale == 0:
        return "its scale is 0; for clean data, set the share to 0"
    return f"{noise.kind} noise moves numeric columns, and none varies here; try `kind: label`"


def _noisy_rows(noise: Noise, rows: int) -> int:
    return round(noise.share * rows)
