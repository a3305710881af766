"""The views of the features that the kernels are built on, learned from training rows."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product

import numpy as np

from linsep.algorithms.averaged.model import Scale, View, mid_ranks
from linsep.algorithms.averaged.rows import FEW_ROWS, DistinctRows
from linsep.algorithms.parts.kernels import Gaussian, squared_distances
from linsep.solvers.averaged.exact import ExactRidge

_VALUES, _RANKS = 0, 1
_MOST_KNOTS = 2048
_MOST_COLUMNS_WHITENED, _WHITENING_RIDGE = 500, 0.1
_GRADIENT_ROUNDS, _GRADIENT_ROWS = 3, 300


class Views:
    """Each way to weight the columns, on values and on ranks, with both distances.

    One more view is whitened. In each, the mean distance between training rows is 1.

    `weightings` names each view's way. `penalties` are taken off its log evidence, as an allowance
    for weights that were fitted to the same labels.
    """

    def __init__(self, rows: DistinctRows, with_gradient: bool) -> None:
        places = np.linspace(0, len(rows) - 1, min(len(rows), _MOST_KNOTS)).round().astype(int)
        knots = np.ascontiguousarray(np.sort(rows.X, axis=0)[places].T)
        ranks = mid_ranks(knots, rows.X)
        of_values, of_ranks = _standard_scale(rows.X), _standard_scale(ranks)
        self.scales = [of_values, replace(of_ranks, knots=knots)]
        self._scaled = values, ranks = of_values(rows.X), of_ranks(ranks)
        self.views: list[View] = []
        self.weightings: list[str] = []
        self.penalties: list[float] = []

        varies = ranks.any(axis=0).astype(float)
        self._add_weighting("equal", varies)
        self._add_weighting("correlation", varies * _correlation_weights(ranks, rows))
        if len(varies) <= _MOST_COLUMNS_WHITENED:
            self._add("whitened", View(_VALUES, varies[:, None] * _whitening(values), False))
        if with_gradient:
            weights = _gradient_weights(ranks, rows)
            columns_in_use = (weights @ weights) ** 2 / max((weights**4).sum(), 1)
            self._add_weighting("gradient", weights, columns_in_use / 2)

    def distances_to(self, view: int, rows: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
        """A function of the indices of other training rows."""
        scaled = self._scaled[self.views[view].scale]
        measure = self.views[view].distances_to(scaled[rows])
        return lambda others: measure(scaled[others])

    def distances_among(self, view: int, rows: np.ndarray) -> np.ndarray:
        return self.distances_to(view, rows)(rows)

    def _add_weighting(self, name: str, weights: np.ndarray, penalty: float = 0.0) -> None:
        for scale, manhattan in product((_VALUES, _RANKS), (False, True)):
            self._add(name, View(scale, weights, manhattan), penalty)

    def _add(self, weighting: str, view: View, penalty: float = 0.0) -> None:
        some_rows = self._scaled[view.scale][:FEW_ROWS]
        mean = view.distances_to(some_rows)(some_rows).mean() or 1.0
        unit = mean if view.manhattan else np.sqrt(mean)
        self.views.append(replace(view, mixing=view.mixing / unit))
        self.weightings.append(weighting)
        self.penalties.append(penalty)


def _standard_scale(values: np.ndarray) -> Scale:
    """A column of two values is divided by half its range, so that a rare one is not inflated."""
    low, high = values.min(axis=0), values.max(axis=0)
    half_range = np.where(high > low, high / 2 - low / 2, 1.0)
    within_range = (values - low) / half_range  # Its square can neither overflow nor vanish.
    has_two_values = ((values == low) | (values == high)).all(axis=0)
    unit = half_range * np.where(has_two_values, 1.0, within_range.std(axis=0))
    return Scale(None, low + half_range * within_range.mean(axis=0), unit)


def _correlation_weights(ranks: np.ndarray, rows: DistinctRows) -> np.ndarray:
    """√(η² + 1/n), where η² is the share of a column's variance that lies between the classes."""
    total = rows.weights.sum()
    centred = ranks - rows.weights @ ranks / total
    of_classes = rows.weights[:, None] * rows.targets
    sizes = np.maximum(of_classes.sum(axis=0), 1e-300)
    between = ((of_classes.T @ centred) ** 2 / sizes[:, None]).sum(axis=0)
    return np.sqrt(between / np.maximum(rows.weights @ centred**2, 1e-12) + 1 / total)


def _gradient_weights(ranks: np.ndarray, rows: DistinctRows) -> np.ndarray:
    """How steeply a Gaussian kernel's fit changes along each column, as a share of the steepest.

    Each round fits again with the last round's weights. This finds columns that matter only
    together, which no correlation with the classes shows.
    """
    sample = rows.samples(rows.search_size)[0]
    ranks, targets, counts = ranks[sample], rows.targets[sample], rows.counts[sample]
    probes = slice(None, None, 1 + len(sample) // _GRADIENT_ROWS)
    width, ridge, weights = 2.0, 1.0, np.ones(ranks.shape[1])
    kernel = Gaussian(sigma=(2 * width) ** -0.5)
    for _ in range(_GRADIENT_ROUNDS):
        points = ranks * weights
        points /= np.sqrt(2 * points.var(axis=0).sum()) or 1.0
        distances = squared_distances(points, points)
        coefficients = ExactRidge(distances, width, ridge, targets, counts).coefficients()
        at_probes = np.exp(-width * distances[probes])
        squares = sum(
            (kernel.gradients(points[probes], points, of_class, at_probes) ** 2).sum(axis=0)
            for of_class in coefficients.T
        )
        weights = weights * np.sqrt(squares)
        weights /= weights.max() or 1.0
    return weights


def _whitening(scaled: np.ndarray) -> np.ndarray:
    variances, directions = np.linalg.eigh(scaled.T @ scaled / len(scaled))
    return directions / np.sqrt(variances + _WHITENING_RIDGE)
