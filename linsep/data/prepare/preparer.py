"""Imputation, one-hot encoding and scaling, learned from training rows alone."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from linsep.data.dataset import Column

SCALES = ("standard", "minmax", "none")


def encoded_width(columns: Sequence[Column]) -> int:
    """The most columns that `Preparer` can give."""
    return sum(column.width for column in columns)


class Preparer(TransformerMixin, BaseEstimator, auto_wrap_output_keys=None):  # type: ignore[call-arg]
    """Turn rows of `Dataset.X` into a full numeric matrix: numeric columns, then one-hot ones.

    A missing value takes the training mean; in a nominal column, that is each category's share.
    A category that `fit` did not see is all zeros. One-hot columns are not scaled, and a
    constant column is only shifted.
    """

    def __init__(self, columns: Sequence[Column], scale: str = "standard") -> None:
        self.columns = columns
        self.scale = scale

    def fit(self, X: np.ndarray, y: object = None) -> Self:
        if self.scale not in SCALES:
            raise ValueError(f"scale must be one of {SCALES}, not {self.scale!r}")
        self.nominal_ = np.array([column.categories is not None for column in self.columns])
        self._fit_numeric(self.numeric_part(X))
        self.categories_, self.shares_ = [], []
        for position in np.flatnonzero(self.nominal_):
            codes = X[:, position]
            seen, counts = np.unique(codes[codes >= 0], return_counts=True)
            self.categories_.append(seen)
            self.shares_.append(counts / counts.sum())
        width = len(self.mean_) + sum(map(len, self.categories_))
        self.numeric_ = np.arange(width) < len(self.mean_)
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        values = self.numeric_part(X)
        prepared = np.empty((len(X), len(self.numeric_)))
        start = len(self.mean_)
        numeric = prepared[:, :start]
        np.subtract(values, self.shift_, out=numeric)
        np.copyto(numeric, self.mean_ - self.shift_, where=np.isnan(values))
        numeric /= self.unit_
        for position, seen, shares in zip(
            np.flatnonzero(self.nominal_), self.categories_, self.shares_, strict=True
        ):
            codes = X[:, position]
            indicators = prepared[:, start : start + len(seen)]
            indicators[:] = codes[:, None] == seen
            indicators[np.isnan(codes)] = shares
            start += len(seen)
        return prepared

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        """The numeric columns' names, then "name=category" for each one-hot column."""
        names = [column.name for column in self.columns if column.categories is None]
        nominal = [(c.name, c.categories) for c in self.columns if c.categories is not None]
        for (name, categories), seen in zip(nominal, self.categories_, strict=True):
            names += [f"{name}={categories[int(code)]}" for code in seen]
        return np.array(names, object)

    def numeric_part(self, X: np.ndarray) -> np.ndarray:
        # One memory layout, so that sums round alike wherever the rows came from.
        return np.ascontiguousarray(X[:, ~self.nominal_] if self.nominal_.any() else X, float)

    def _fit_numeric(self, values: np.ndarray) -> None:
        low, high = (np.nan_to_num(bound.reduce(values, axis=0)) for bound in (np.fmin, np.fmax))
        missing = np.isnan(values)
        if missing.any():
            present = np.maximum(len(values) - missing.sum(axis=0), 1)
            values = np.where(missing, 0.0, values)
            mean = values.sum(axis=0) / present
            values = np.where(missing, mean, values)
        else:
            mean = values.mean(axis=0)
        # A mean of equal values can be off by rounding, which scaling would blow up.
        constant = high - low <= 1e-13 * np.abs(high)
        self.mean_ = np.where(constant, low, mean)
        if self.scale == "standard":
            self.shift_, unit = self.mean_, values.std(axis=0)
        elif self.scale == "minmax":
            self.shift_, unit = low, high - low
        else:
            self.shift_, unit = np.zeros_like(low), np.ones_like(low)
        self.unit_ = np.where(constant | (unit == 0), 1.0, unit)
