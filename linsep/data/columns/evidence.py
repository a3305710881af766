"""Statistics that say whether a pattern in a table's values is more than chance."""

from collections.abc import Iterator, Sequence
from statistics import NormalDist
from typing import TypeVar

import numpy as np

Item = TypeVar("Item")

MANY = 10  # values or rows; among fewer, patterns come about by chance
FALSE_ALARMS = 0.005  # how often chance may pass a test
_COLUMNS_AT_EACH_END = 200
_WIDEST_BLOCK, _MOST_CODES = 100, 30


def at_the_ends(columns: Sequence[Item]) -> list[Item]:
    """The columns that get the slow tests: all, unless there are hundreds."""
    return [
        *columns[:_COLUMNS_AT_EACH_END],
        *columns[_COLUMNS_AT_EACH_END:][-_COLUMNS_AT_EACH_END:],
    ]


def sample_rows(rows: int, most: int) -> np.ndarray:
    """In the file's order, and the same each time."""
    return np.sort(np.random.default_rng(0).choice(rows, min(rows, most), replace=False))


def beyond_chance(surprise: float, tests: int = 1) -> bool:
    """`surprise` is −log of the chance of one finding, which is the best of `tests`."""
    return bool(surprise > np.log(max(tests, 1) / FALSE_ALARMS))


def surprise_of_share(share: float, expected: float, trials: int) -> float:
    """−log of Chernoff's bound on the chance of a share of successes this high."""
    if share <= expected:
        return 0.0
    rest = (1 - share) * np.log((1 - share) / (1 - expected)) if share < 1 else 0.0
    return float(trials * (share * np.log(share / expected) + rest))


def binned(values: np.ndarray, is_ordered: bool = True) -> np.ndarray:
    """A few codes for `dependence`: quarters by rank, or the categories. NaN is −1."""
    distinct, codes = np.unique(values, return_inverse=True)
    if is_ordered and len(distinct) > 4:
        codes = 4 * np.searchsorted(np.sort(codes), codes) // len(codes)
    return np.where(np.isnan(values), -1, codes % _MOST_CODES)


def dependence(codes: np.ndarray, others: np.ndarray) -> float:
    """How much a column of classes goes with other columns of codes: the sum of Cramér's V.

    Codes are −1 or more. Only pairs that pass a G-test count, less what chance gives.
    """
    (rows, width), codes = others.shape, codes % _MOST_CODES
    levels, classes = others.max(initial=0) + 2, codes.max() + 2
    cells = (np.arange(width) * levels + others + 1) * classes + codes[:, None] + 1
    seen = np.bincount(cells.ravel(), minlength=width * levels * classes)
    seen = seen.reshape(width, levels, classes)
    by_level, by_class = seen.sum(axis=2, keepdims=True), seen.sum(axis=1, keepdims=True)
    ratios = np.maximum(seen * rows, 1) / np.maximum(by_level * by_class, 1)
    g = 2 * np.sum(seen * np.log(ratios), axis=(1, 2))
    sides = np.maximum(
        [np.count_nonzero(each, axis=(1, 2)) - 1 for each in (by_level, by_class)], 1
    )
    freedom = sides.prod(axis=0)
    # Wilson and Hilferty's normal approximation to the chi-square distribution.
    z = (np.cbrt(g / freedom) - 1 + 2 / (9 * freedom)) / np.sqrt(2 / (9 * freedom))
    excess = np.where(z > NormalDist().inv_cdf(1 - FALSE_ALARMS), g - freedom, 0)
    return float(np.sqrt(excess / (rows * sides.min(axis=0))).sum())


def one_hot_blocks(
    X: np.ndarray, positions: np.ndarray, ones: np.ndarray, marked: np.ndarray
) -> Iterator[np.ndarray]:
    """Runs of the 0/1 columns at `positions` with one 1 in each marked row, and no other.

    `ones` holds the sums of those columns.
    """
    before = np.append(0, np.cumsum(ones))
    wanted = before[:-1] + marked.sum()
    stops = np.searchsorted(before, wanted).clip(max=len(ones))
    for start in np.flatnonzero(before[stops] == wanted):
        block = positions[start : stops[start]]
        if 1 < len(block) <= _WIDEST_BLOCK and np.array_equal(X[:, block].sum(axis=1), marked):
            yield block
