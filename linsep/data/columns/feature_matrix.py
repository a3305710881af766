"""Parsed columns side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linsep.data.dataset import Column
from linsep.data.formats.raw_table import RawTable
from linsep.data.limits import LARGEST_VALUE


@dataclass(frozen=True, eq=False)
class FeatureMatrix:
    table: RawTable
    columns: Sequence[Column]
    X: np.ndarray

    @classmethod
    def of(cls, table: RawTable, parsed: dict[Column, np.ndarray]) -> "FeatureMatrix":
        X, values = table.matrix, list(parsed.values())
        if X is None or X.shape[1] != len(values) or any(v.base is not X for v in values):
            X = np.empty((len(table.rows), len(values)))
            for row in range(0, len(X), 4096):  # in blocks that fit the processor's cache
                for column in range(0, len(values), 64):
                    block = [each[row : row + 4096] for each in values[column : column + 64]]
                    X[row : row + 4096, column : column + 64] = np.array(block).T
        return cls(table, list(parsed), X)

    def without(self, positions: set[int]) -> "FeatureMatrix":
        if not positions:
            return self
        kept = [position for position in range(len(self.columns)) if position not in positions]
        return FeatureMatrix(self.table, [self.columns[p] for p in kept], self.X.take(kept, axis=1))

    @cached_property
    def extremes(self) -> tuple[np.ndarray, np.ndarray]:
        return extremes_of(self.X)

    def huge_values(self) -> Iterator[str]:
        low, high = self.extremes
        for position in np.flatnonzero((low < -LARGEST_VALUE) | (high > LARGEST_VALUE)).tolist():
            rows = np.flatnonzero(abs(self.X[:, position]) > LARGEST_VALUE)
            value = self.X[rows[0], position]
            fault = "is infinite" if np.isinf(value) else f"{value:g} is past {LARGEST_VALUE:g}"
            place = self.table.place(rows, self.columns[position].name)
            yield f"{place}: the value {fault}. Correct it, or empty the cell."


def extremes_of(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each column's least and greatest value; NaN if it has none."""
    # NumPy is quicker over a few long rows than over the many short ones of a tall table.
    stack = max(1, min(len(X), 4096 // max(1, X.shape[1])))
    whole = len(X) - len(X) % stack
    long_rows = X[:whole].reshape(whole // stack, stack * X.shape[1])

    def over_rows(extreme: np.ufunc) -> np.ndarray:
        found = extreme.reduce(long_rows, initial=np.nan).reshape(stack, X.shape[1])
        return extreme.reduce(np.vstack([found, X[whole:]]))

    return over_rows(np.fmin), over_rows(np.fmax)
