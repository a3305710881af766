"""Any classifier, behind a step that takes added noise out of its rows."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, MetaEstimatorMixin, clone
from sklearn.utils import Tags, get_tags
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from linsep.algorithms.constraints import HasMethods
from linsep.algorithms.contract import Cell, Predictions, predict_cells
from linsep.algorithms.svm.svm import SVM
from linsep.solvers.denoise.row_denoiser import denoise

# Each round of EM factorises matrices of columns × columns.
MAX_COLUMNS = 2_000
PREFIX = "estimator__"


def _wrapped_has(method: str) -> Callable[["Denoised"], bool]:
    return lambda self: hasattr(getattr(self, "estimator_", self._wrapped()), method)


class Denoised(ClassifierMixin, MetaEstimatorMixin, BaseEstimator):
    """Finds the rows that carry added noise, and gives `estimator` their expected clean values.

    This is linsep's own method; docs/denoising.md has its assumptions and where it fails. The
    denoiser never sees a label. Rows to be predicted pass through it too. If the training rows
    show no noise, the result is exactly that of `estimator`, by default an RBF `SVM`.

    After `fit`, `noise_probability_` holds each training row's probability of being noisy.

    >>> draws = np.random.default_rng(0)
    >>> X = draws.integers(1, 6, (200, 4)).astype(float)
    >>> y = X.sum(axis=1) > 12
    >>> X[:80] += draws.normal(size=(80, 4))
    >>> noisy = Denoised().fit(X, y).noise_probability_ > 0.5
    >>> int(noisy[:80].sum()), int(noisy[80:].sum())
    (80, 0)
    """

    _parameter_constraints: ClassVar[dict[str, list]] = {
        "estimator": [HasMethods(["fit", "predict"]), None]
    }

    def __init__(self, estimator: Any = None) -> None:
        self.estimator = estimator

    def set_params(self, **params: Any) -> Self:
        """`estimator__C` and the like reach the default SVM too."""
        if any(name.startswith(PREFIX) for name in params):
            self.estimator = self._wrapped()
        return super().set_params(**params)

    def fit(self, X: Any, y: Any) -> Self:
        X, y = self._checked(X, y)
        denoising = denoise(X)
        self.denoiser_, self.noise_probability_ = denoising.denoiser, denoising.noisy
        self.estimator_ = clone(self._wrapped())
        self.estimator_.fit(denoising.rows, y)
        self.classes_ = np.unique(y)
        wrapped_converged = np.all(getattr(self.estimator_, "converged_", True))
        self.converged_ = bool(denoising.converged and wrapped_converged)
        return self

    def predict(self, X: Any) -> np.ndarray:
        rows = self._restored(X)
        return self.estimator_.predict(rows)

    @available_if(_wrapped_has("decision_function"))
    def decision_function(self, X: Any) -> np.ndarray:
        rows = self._restored(X)
        return self.estimator_.decision_function(rows)

    @available_if(_wrapped_has("predict_proba"))
    def predict_proba(self, X: Any) -> np.ndarray:
        rows = self._restored(X)
        return self.estimator_.predict_proba(rows)

    def predict_grid(
        self, cells: Sequence[Cell], X: np.ndarray, y: np.ndarray, X_test: np.ndarray
    ) -> list[Predictions | Exception]:
        """What `fit` and `predict` give for each cell, from one denoising."""
        model = clone(self)
        try:
            X, y = model._checked(X, y)
            X_test = validate_data(model, X_test, dtype=np.float64, reset=False)
        except ValueError as error:
            return [error] * len(cells)
        denoising = denoise(X)
        if denoising.denoiser is not None:
            X_test = denoising.denoiser.restore(X_test)
        outcomes = self._predict_wrapped(cells, denoising.rows, y, X_test)
        return [
            outcome._replace(converged=outcome.converged and denoising.converged)
            if isinstance(outcome, Predictions)
            else outcome
            for outcome in outcomes
        ]

    def default_grid(self) -> dict[str, list]:
        grid: dict[str, list] = getattr(self._wrapped(), "default_grid", dict)()
        return {PREFIX + name: values for name, values in grid.items()}

    def check_size(self, rows: int, features: int) -> None:
        """Raise ValueError if the denoiser or the wrapped estimator cannot take this size."""
        _check_width(features)
        if hasattr(wrapped := self._wrapped(), "check_size"):
            wrapped.check_size(rows, features)

    def diagnostics(self) -> dict[str, Any]:
        check_is_fitted(self)
        wrapped: dict[str, Any] = getattr(self.estimator_, "diagnostics", dict)()
        return wrapped | {"noisy_rows": int(np.sum(self.noise_probability_ > 0.5))}

    @property
    def solver_name(self) -> str:
        return f"EM, then {self._wrapped().solver_name}"

    @property
    def reconstruction(self) -> str:
        return self._wrapped().reconstruction

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        wrapped = self._wrapped()
        if isinstance(wrapped, ClassifierMixin):
            own = get_tags(wrapped).classifier_tags
            tags.classifier_tags.multi_class = own.multi_class
            tags.classifier_tags.poor_score = own.poor_score
        return tags

    def _wrapped(self) -> Any:
        return SVM() if self.estimator is None else self.estimator

    def _checked(self, X: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
        self._validate_params()
        X, y = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(y)
        _check_width(X.shape[1])
        return X, y

    def _restored(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float64, reset=False)
        return X if self.denoiser_ is None else self.denoiser_.restore(X)

    def _predict_wrapped(
        self, cells: Sequence[Cell], X: np.ndarray, y: np.ndarray, X_test: np.ndarray
    ) -> list[Predictions | Exception]:
        if all(name.startswith(PREFIX) for cell in cells for name in cell):
            own = [{name.removeprefix(PREFIX): cell[name] for name in cell} for cell in cells]
            return predict_cells(self._wrapped(), own, X, y, X_test)
        # Some cell swaps the estimator itself, so there is no grid to hand on.
        outcomes: list[Predictions | Exception] = []
        for cell in cells:
            try:
                wrapped = clone(self).set_params(**clone(dict(cell), safe=False))._wrapped()
            except ValueError as error:
                outcomes.append(error)
            else:
                outcomes += predict_cells(wrapped, [{}], X, y, X_test)
        return outcomes


def _check_width(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise ValueError(
            f"Denoising takes up to {MAX_COLUMNS:,} columns, and this data has {columns:,}. "
            "Drop some columns, or train without denoising."
        )
