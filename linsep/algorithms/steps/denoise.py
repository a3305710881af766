"""The step that takes added noise out of rows."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import TransformerMixin
from sklearn.utils.validation import validate_data

from linsep.algorithms.estimator import Estimator
from linsep.solvers.denoise.row_denoiser import denoise

# With many rows, each round of EM factorises matrices of columns × columns.
MAX_COLUMNS = 2_000


class Denoise(TransformerMixin, Estimator):
    """Finds the rows that carry added noise, and replaces them by their expected clean values.

    This is linsep's own method. docs/denoising.md has its assumptions, and where it fails. It never
    sees a label. If the training rows show no noise, it changes nothing.
    """

    solver_name = "EM"

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Any, y: object = None) -> np.ndarray:
        X = validate_data(self, X, dtype=np.float64)
        self.check_size(*X.shape)
        found = denoise(X)
        self.denoiser_, self.noise_probability_ = found.denoiser, found.noisy
        self.converged_ = found.converged
        return found.rows

    def transform(self, X: ArrayLike) -> np.ndarray:
        X = self._checked_rows(X)
        return X if self.denoiser_ is None else self.denoiser_.restore(X)

    def check_size(self, rows: int, features: int, classes: int = 2) -> None:
        if features > MAX_COLUMNS:
            raise ValueError(
                f"Denoising takes up to {MAX_COLUMNS:,} columns, and this data has {features:,}. "
                "Drop some columns, or train without denoising."
            )

    def diagnostics(self) -> dict[str, object]:
        return {"noisy_rows": int(np.sum(self.noise_probability_ > 0.5))}
