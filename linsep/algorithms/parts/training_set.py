"""Checked training rows, and what is worked out from all of them before they go into pairs."""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
from sklearn.utils import check_array
from sklearn.utils.class_weight import compute_class_weight

from linsep.algorithms.parts.one_vs_one import encode_labels
from linsep.algorithms.parts.sharing import Shares
from linsep.algorithms.parts.training_pair import TrainingPair
from linsep.algorithms.parts.width import scale_of, width_of


class TrainingSet(Shares):
    """Rows of weight zero are left out of every pair, and a class with no others is no class.

    `codes` are the classes of the rows `X[kept]`, as places in `classes`.
    """

    def __init__(self, X: np.ndarray, y: np.ndarray, sample_weight: Any = None) -> None:
        self.X, self.weights = X, checked_weights(sample_weight, len(y))
        has_zeros = self.weights is not None and not self.weights.all()
        self._places = np.flatnonzero(self.weights) if has_zeros else None  # type: ignore[arg-type]
        self.kept = slice(None) if self._places is None else self._places
        self._y = y[self.kept]
        self.classes, self.codes = encode_labels(self._y)
        self.pair_codes = list(combinations(range(len(self.classes)), 2))

    def pairs(self) -> Iterator[TrainingPair]:
        return map(self.pair, self.pair_codes)

    def pair(self, codes: tuple[int, int]) -> TrainingPair:
        places, positive = self._places, self.codes == codes[1]
        if len(self.classes) > 2:
            within = np.flatnonzero(positive | (self.codes == codes[0]))
            places, positive = within if places is None else places[within], positive[within]
        if places is None:
            return TrainingPair(self.X, positive, self.weights, whole=self)
        weights = None if self.weights is None else self.weights[places]
        return TrainingPair(self.X[places], positive, weights, None, codes, places, self)

    def width(self, sigma: Any) -> float:
        return width_of(sigma, lambda: self._scale)

    @cached_property
    def _scale(self) -> float:
        return scale_of(self.X, self.weights)

    def class_weights(self, class_weight: Any) -> tuple[float, ...]:
        """One for each class."""
        if class_weight is None:
            return (1.0,) * len(self.classes)
        of_rows = None if self.weights is None else self.weights[self.kept]
        weights = compute_class_weight(
            class_weight, classes=self.classes, y=self._y, sample_weight=of_rows
        )
        if not (np.isfinite(weights) & (weights > 0)).all():
            raise ValueError(f"class_weight must be positive numbers, not {class_weight}")
        return tuple(weights.tolist())


def checked_weights(sample_weight: Any, rows: int) -> np.ndarray | None:
    if sample_weight is None:
        return None
    if np.isscalar(sample_weight):
        sample_weight = np.full(rows, sample_weight)
    weights = check_array(
        sample_weight, ensure_2d=False, dtype=np.float64, input_name="sample_weight"
    )
    if weights.shape != (rows,):
        raise ValueError(
            f"sample_weight needs one number for each of {rows} rows, but has shape {weights.shape}"
        )
    if weights.min() < 0:
        raise ValueError(f"sample_weight must not be negative, but holds {weights.min():g}")
    if not weights.any():
        raise ValueError("Every sample weight is zero. At least two classes need some weight.")
    return weights
