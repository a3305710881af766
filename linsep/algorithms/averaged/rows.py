"""Training rows, with copies merged and the rows of one subject weighted down.

The evidence rewards a kernel that memorises, if a row's twin gives its label away. So copies
become one row, and the evidence is taken on samples that hold few rows of any one group.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.stats import rankdata

FEW_ROWS = 400  # Up to this, every member is weighed.
_MOST_SAMPLES = 10


@dataclass(frozen=True, eq=False)
class DistinctRows:
    """Rows in an order that is random, and that the order of the input does not change."""

    X: np.ndarray
    targets: np.ndarray  # each class's share of the row's copies
    counts: np.ndarray  # how many independent rows the copies are worth
    shares: np.ndarray  # from the sample weights and the size of the row's group; usually 1
    groups: np.ndarray

    def __len__(self) -> int:
        return len(self.X)

    def __getitem__(self, rows: np.ndarray) -> Self:
        return type(self)(
            self.X[rows],
            self.targets[rows],
            self.counts[rows],
            self.shares[rows],
            self.groups[rows],
        )

    @cached_property
    def weights(self) -> np.ndarray:
        return self.counts * self.shares

    def larger_groups(self, among: np.ndarray) -> list[np.ndarray]:
        """The rows of each group that has more than one of the rows `among`."""
        rows = among[np.bincount(self.groups)[self.groups[among]] > 1]
        rows = rows[np.argsort(self.groups[rows], kind="stable")]
        return np.split(rows, 1 + np.flatnonzero(np.diff(self.groups[rows]))) if len(rows) else []

    def whole_groups(self, least_rows: int) -> np.ndarray:
        """The first rows, and all others of their groups, until there are so many."""
        last = np.searchsorted(np.cumsum(np.bincount(self.groups)), least_rows)
        return np.flatnonzero(self.groups <= last)

    @cached_property
    def sample_size(self) -> int:
        """The rows in one full sample."""
        return max(2, round(float(np.minimum(self.shares, 1).sum())))

    @property
    def is_wide(self) -> bool:
        """Whether there are so many columns that weights learned for them fit the labels' noise."""
        return 4 * self.X.shape[1] > self.sample_size

    @property
    def search_size(self) -> int:
        """The most rows that members are compared on, which keeps that cheap beside solving."""
        return min(max(self.sample_size // 3, 1000), 2500)

    def samples(self, most_rows: int) -> list[np.ndarray]:
        """Samples that take each row with a chance of its share, up to `most_rows` in all.

        They are taken at even steps along the rows, sorted by class and group. So each has its
        part of every class and group, and they overlap as little as they can.
        """
        size = min(self.sample_size, most_rows)
        first_of_group = np.unique(self.groups, return_index=True)[1][self.groups]
        classes = self.targets.argmax(axis=1)
        order = np.lexsort([classes, self.groups, classes[first_of_group]])
        ends = np.cumsum(np.minimum(self.shares[order], 1))
        count = min(math.ceil(len(self) / size - 0.1), most_rows // size, _MOST_SAMPLES)
        steps = np.add.outer((np.arange(count) + 0.5) / count, np.arange(size))
        return list(order[np.searchsorted(ends, steps * ends[-1] / size)])


def distinct_rows(
    X: np.ndarray, codes: np.ndarray, weights: np.ndarray, groups: np.ndarray | None
) -> tuple[DistinctRows, np.ndarray]:
    """Also gives the place of each row of X among them. Weights must be positive."""
    labels = (codes[:, None] == np.arange(codes.max() + 1)).astype(float)
    places = _places(X, codes)
    totals = np.bincount(places, weights)
    first = np.unique(places, return_index=True)[1]
    targets = _sums(places, weights[:, None] * labels) / totals[:, None]
    copies, distinct = np.bincount(places), X[first]
    counts = 1 + (copies - 1) * _independence(places, labels)
    shares = totals / copies
    shares = np.maximum(shares / shares.mean(), 1e-12)  # The ridge is divided by these.
    shares *= np.minimum(shares, 1).mean()  # The weights then add up to about a sample's size.
    joined = np.arange(len(first)) if groups is None else _joined(places, groups)
    sizes = np.bincount(joined)[joined]
    if sizes.max() > 1:
        ranks = rankdata(distinct, axis=0)
        independence = min(_independence(joined, targets), _independence(joined, ranks))
        shares *= (1 + (sizes - 1) * independence) / sizes
    return DistinctRows(distinct, targets, counts, shares, joined), places


def _places(X: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """A number for each row, which only its copies share.

    Columns with few values repeat rows by chance. Those are separate observations, and no copies.
    """
    as_bytes = np.add(X, 0.0, order="C").view(f"V{X.itemsize * X.shape[1]}").ravel()  # No −0.
    _, first, patterns, sizes = np.unique(as_bytes, True, True, True)
    by_chance = np.zeros(len(first), bool)
    by_chance[sizes > 1] = _expected_repeats(X, first[sizes > 1]) >= 1
    order = np.lexsort([codes, patterns])
    is_new = np.append(True, np.diff(patterns[order]) > 0) | by_chance[patterns[order]]
    places = np.empty(len(X), int)
    places[order] = np.random.default_rng(0).permutation(is_new.sum())[np.cumsum(is_new) - 1]
    return places


def _expected_repeats(X: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """How many other rows would equal each of these, if the columns were independent."""
    expected = np.full(len(rows), len(X) - 1.0)
    for column in X.T:
        if not (expected >= 1).any():
            break
        _, values, sizes = np.unique(column, return_inverse=True, return_counts=True)
        expected *= (sizes[values[rows]] - 1) / (len(X) - 1)
    return expected


def _independence(sets: np.ndarray, values: np.ndarray) -> float:
    """What each row of a set is worth after its first: the share of the variance within sets.

    That is 0 if the rows of a set always agree, and 1 if they differ as much as any rows do.
    """
    sizes = np.bincount(sets)
    means = _sums(sets, values) / sizes[:, None]
    within = ((values - means[sets]) ** 2).sum() / max(len(sets) - len(sizes), 1)
    overall = values.var(axis=0).sum()
    return float(within / overall) if within < overall else 1.0


def _joined(places: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """A group for each distinct row. A copy in two groups joins them, and one group is none."""
    rows = places.max() + 1
    size = rows + groups.max() + 1
    links = coo_array((np.ones(len(places)), (places, rows + groups)), shape=(size, size))
    components = connected_components(links, directed=False)[1][:rows]
    joined = np.unique(components, return_inverse=True)[1]
    return joined if joined.any() else np.arange(rows)


def _sums(sets: np.ndarray, values: np.ndarray) -> np.ndarray:
    return coo_array((np.ones(len(sets)), (sets, np.arange(len(sets))))) @ values
