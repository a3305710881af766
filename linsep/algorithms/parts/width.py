"""The kernel's width σ: a number, or a multiple of the data's own scale such as "2*scale"."""

from collections.abc import Callable
from typing import Any

import numpy as np

from linsep.algorithms.constraints import StrOptions
from linsep.algorithms.parts.kernels import row_blocks
from linsep.algorithms.parts.parameters import POSITIVE
from linsep.common.relative import multiple_of_scale, times_scale

WIDTH_GRID = [times_scale(2 ** (step / 2)) for step in range(-6, 11)]


class _MultipleOfScale(StrOptions):
    def is_satisfied_by(self, val: Any) -> bool:
        return 0 < (multiple_of_scale(val) or 0) < np.inf

    def __str__(self) -> str:
        return "'scale' or a multiple of it, such as '2*scale'"


VALID_WIDTHS = (POSITIVE, _MultipleOfScale({"scale"}))


def scale_of(X: np.ndarray, weights: np.ndarray | None = None) -> float:
    """√(features · variance / 2), the σ of scikit-learn's gamma="scale"."""
    mean = np.average(X.mean(axis=1), weights=weights)
    squares = [np.square(X[block] - mean).sum(axis=1) for block in row_blocks(*X.shape)]
    return float(np.sqrt((np.average(np.concatenate(squares), weights=weights) or 1.0) / 2))


def width_of(sigma: Any, scale: Callable[[], float]) -> float:
    """σ as a number. The scale is computed only if σ depends on it."""
    multiple = multiple_of_scale(sigma)
    return sigma if multiple is None else multiple * scale()
