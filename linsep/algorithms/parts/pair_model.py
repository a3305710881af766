"""Fitted planes that tell two classes apart, and their scores on new rows."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from linsep.algorithms.parts.kernels import gaussian, row_blocks, squared_distances

# Above the solvers' error, so that rounding never decides a class.
TIE_TOLERANCE = 1e-6


@dataclass
class PairModel:
    """Each column of `planes` is (b, w), with w on the features, or on `centres` if there are any.

    One column is a separating plane. Otherwise the first half lie near the negative class and the
    second half near the positive, and a row goes to the half whose values, times their
    `scales` if there are any, are smaller. A tie goes to `larger_class`.
    """

    planes: np.ndarray
    centres: np.ndarray | None
    sigma: float
    larger_class: int
    converged: bool = True
    scales: np.ndarray | None = None
    diagnostics: dict[str, Any] = field(default_factory=dict)

    def scores(self, values: np.ndarray) -> np.ndarray:
        """From each plane's row of values, scores that are positive for the positive class."""
        tolerance = TIE_TOLERANCE
        if self.scales is not None:
            values, tolerance = values * self.scales[:, None], tolerance * self.scales.max()
        if len(values) == 1:
            scores = values[0]
        else:
            away = np.sqrt(np.square(values).reshape(2, -1, values.shape[1]).sum(axis=1))
            scores = away[0] - away[1]
        tie = tolerance if self.larger_class else -tolerance
        return np.where(np.abs(scores) <= tolerance, tie, scores)


def score_models(models: Sequence[PairModel], X: np.ndarray) -> np.ndarray:
    """A row of scores for each model. Those with the same centres share distances and kernels."""
    by_centres: dict[int, dict[float, list[int]]] = defaultdict(lambda: defaultdict(list))
    for index, model in enumerate(models):
        by_centres[id(model.centres)][model.sigma].append(index)
    scores = np.empty((len(models), len(X)))
    for by_sigma in by_centres.values():
        first = models[next(iter(by_sigma.values()))[0]]
        stacks = {
            sigma: np.vstack([models[index].planes.T for index in indices])
            for sigma, indices in by_sigma.items()
        }
        for block in row_blocks(len(X), max(max(stack.shape) for stack in stacks.values())):
            rows = X[block]
            distances = None if first.centres is None else squared_distances(rows, first.centres)
            for sigma, indices in by_sigma.items():
                features = rows if distances is None else gaussian(distances, sigma)
                values, start = stacks[sigma][:, 1:] @ features.T + stacks[sigma][:, :1], 0
                for index in indices:
                    stop = start + models[index].planes.shape[1]
                    scores[index, block], start = models[index].scores(values[start:stop]), stop
    return scores
