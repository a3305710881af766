"""Resamplers that know categories, such as SMOTENC, on rows whose categories are one-hot."""

from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, clone


def resamples_categories(step_class: type) -> bool:
    return any(base.__name__ in ("SMOTENC", "SMOTEN") for base in step_class.__mro__)


class OnCategories(BaseEstimator):
    """Shows `resampler` one column for each category, so that its new rows hold valid ones.

    The first `n_numeric` columns are numbers, and the rest are one-hot. The resampler's own
    `categorical_features` are those among the numbers. Its parameters are set through this, under
    their own names.
    """

    def __init__(self, resampler: BaseEstimator, n_numeric: int) -> None:
        self.resampler = resampler
        self.n_numeric = n_numeric

    def get_params(self, deep: bool = True) -> dict[str, object]:
        return self.resampler.get_params() if deep else super().get_params(deep=False)

    def set_params(self, **params: object) -> Self:
        self.resampler.set_params(**params)
        return self

    def fit_resample(self, X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        numeric = self.n_numeric
        blocks = [np.unique(b, axis=0, return_inverse=True) for b in _blocks(X[:, numeric:])]
        rows = np.column_stack([X[:, :numeric], *(codes.ravel() for _, codes in blocks)])
        resampler = clone(self.resampler)
        if hasattr(resampler, "categorical_features"):
            categorical = [*resampler.categorical_features, *range(numeric, rows.shape[1])]
            resampler.set_params(categorical_features=categorical)
        rows, y = resampler.fit_resample(rows, y)
        codes = rows[:, numeric:].T.astype(int)
        one_hot = [values[chosen] for (values, _), chosen in zip(blocks, codes, strict=True)]
        return np.hstack([rows[:, :numeric], *one_hot]), y


def _blocks(one_hot: np.ndarray) -> list[np.ndarray]:
    """The columns of each feature. Their number varies with the categories that a fold has seen.

    Within a feature a row sums to 1 at most, also where a missing value was filled in with shares.
    """
    starts, sums = [], np.full(len(one_hot), np.inf)
    for position, column in enumerate(one_hot.T):
        sums += column
        if sums.max() > 1 + 1e-9:
            starts.append(position)
            sums = column.copy()
    return np.split(one_hot, starts, axis=1)[1:]
