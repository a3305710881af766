"""The views of the features that the kernels are built on, learned from training rows."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product

import numpy as np

from linsep.algorithms.averaged.model import Scale, View, mid_ranks
from linsep.algorithms.averaged.rows import DistinctRows

_VALUES, _RANKS = 0, 1
_MOST_KNOTS, _ROWS_FOR_THE_MEAN_DISTANCE, _MOST_COLUMNS_WHITENED = 2048, 320, 500
_WHITENING_RIDGE = 0.1


class Views:
    """Values or ranks; equal or relevance weights; Euclidean or Manhattan. One more is whitened.

    In each, the mean distance between training rows is 1.
    """

    def __init__(self, rows: DistinctRows) -> None:
        places = np.linspace(0, len(rows) - 1, min(len(rows), _MOST_KNOTS)).round().astype(int)
        knots = np.ascontiguousarray(np.sort(rows.X, axis=0)[places].T)
        ranks = mid_ranks(knots, rows.X)
        of_values, of_ranks = _standard_scale(rows.X), _standard_scale(ranks)
        self.scales = [of_values, replace(of_ranks, knots=knots)]
        self._scaled = [of_values(rows.X), of_ranks(ranks)]
        varies = (np.ptp(ranks, axis=0) > 0).astype(float)
        weights = varies, varies * _relevance(self._scaled[_RANKS], rows)
        views = [View(*choice) for choice in product((_VALUES, _RANKS), weights, (False, True))]
        if rows.X.shape[1] <= _MOST_COLUMNS_WHITENED:
            whitening = varies[:, None] * _whitening(self._scaled[_VALUES])
            views.append(View(_VALUES, whitening, manhattan=False))
        self.views = [self._with_mean_distance_of_one(view) for view in views]

    def distances_to(self, view: int, rows: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
        """A function of other training rows' places."""
        scaled = self._scaled[self.views[view].scale]
        measure = self.views[view].distances_to(scaled[rows])
        return lambda others: measure(scaled[others])

    def distances_among(self, view: int, rows: np.ndarray) -> np.ndarray:
        return self.distances_to(view, rows)(rows)

    def _with_mean_distance_of_one(self, view: View) -> View:
        scaled = self._scaled[view.scale][:_ROWS_FOR_THE_MEAN_DISTANCE]
        mean = view.distances_to(scaled)(scaled).mean() or 1.0
        return replace(view, mixing=view.mixing / (mean if view.manhattan else np.sqrt(mean)))


def _standard_scale(values: np.ndarray) -> Scale:
    """A column of two values is divided by half its range, so that a rare one is not inflated."""
    low, high = values.min(axis=0), values.max(axis=0)
    half_range = np.where(high > low, high / 2 - low / 2, 1.0)
    within_range = (values - low) / half_range  # Its square can neither overflow nor vanish.
    has_two_values = ((values == low) | (values == high)).all(axis=0)
    unit = half_range * np.where(has_two_values, 1.0, within_range.std(axis=0))
    return Scale(None, low + half_range * within_range.mean(axis=0), unit)


def _relevance(ranks: np.ndarray, rows: DistinctRows) -> np.ndarray:
    """√(η² + 1/n), where η² is the share of a column's variance that lies between the classes."""
    total = rows.weights.sum()
    centred = ranks - rows.weights @ ranks / total
    of_classes = rows.weights[:, None] * rows.targets
    sizes = np.maximum(of_classes.sum(axis=0), 1e-300)
    between = ((of_classes.T @ centred) ** 2 / sizes[:, None]).sum(axis=0)
    return np.sqrt(between / np.maximum(rows.weights @ centred**2, 1e-12) + 1 / total)


def _whitening(scaled: np.ndarray) -> np.ndarray:
    variances, directions = np.linalg.eigh(scaled.T @ scaled / len(scaled))
    return directions / np.sqrt(variances + _WHITENING_RIDGE)
