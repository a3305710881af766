"""A classifier behind transformers and resamplers, which keeps its own grid and shared work."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from scipy.sparse import issparse
from sklearn.base import BaseEstimator, ClassifierMixin, MetaEstimatorMixin, clone
from sklearn.utils import Tags, get_tags
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from linsep.algorithms.contract import (
    Predictions,
    Session,
    Setting,
    default_grid_of,
    has_converged,
    session_of,
)

METHOD = "estimator"
_MAX_BYTES_KEPT = 2**27


def _method_has(name: str) -> Callable[["WithSteps"], bool]:
    return lambda self: hasattr(getattr(self, "estimator_", self._method()), name)


class WithSteps(ClassifierMixin, MetaEstimatorMixin, BaseEstimator):
    """Fits each (name, step) of `steps` in turn, and then `estimator` on the rows that they give.

    A step is a scikit-learn transformer, or a resampler (with `fit_resample`), which acts on
    training rows only. Parameters are named as in a pipeline: `pca__n_components`, `estimator__C`.
    """

    def __init__(self, estimator: Any, steps: Sequence[tuple[str, Any]] = ()) -> None:
        self.estimator = estimator
        self.steps = steps

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        params = super().get_params(deep)
        for name, step in self.steps if deep else ():
            params |= {f"{name}__{key}": value for key, value in step.get_params().items()}
        return params

    def set_params(self, **params: Any) -> Self:
        for name, step in self.steps:
            step.set_params(**_under(name, params))
            params = {key: value for key, value in params.items() if _owner(key) != name}
        if _under(METHOD, params):
            self.estimator = self._method()
        return super().set_params(**params)

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(y)
        self.steps_ = [clone(step) for _, step in self.steps]
        for step in self.steps_:
            X, y = _fitted_rows(step, X, y)
        self.estimator_ = clone(self._method())
        self.estimator_.fit(X, y)
        self.classes_ = np.unique(y)
        self.converged_ = all(map(has_converged, [*self.steps_, self.estimator_]))
        return self

    def predict(self, X: Any) -> np.ndarray:
        rows = self._through_steps(X)
        return self.estimator_.predict(rows)

    @available_if(_method_has("decision_function"))
    def decision_function(self, X: Any) -> np.ndarray:
        rows = self._through_steps(X)
        return self.estimator_.decision_function(rows)

    @available_if(_method_has("predict_proba"))
    def predict_proba(self, X: Any) -> np.ndarray:
        rows = self._through_steps(X)
        return self.estimator_.predict_proba(rows)

    def grid_session(self, X: np.ndarray, y: np.ndarray, X_test: np.ndarray) -> Session:
        return _StepsSession(self, _Rows(X, y, X_test))

    def predict_grid(
        self, cells: Sequence[Setting], X: np.ndarray, y: np.ndarray, X_test: np.ndarray
    ) -> list[Predictions | Exception]:
        return self.grid_session(X, y, X_test)(cells)

    def default_grid(self) -> dict[str, list]:
        return default_grid_of(self._method(), prefix=f"{METHOD}__")

    def check_size(self, rows: int, features: int) -> None:
        for part in [*(step for _, step in self.steps), self._method()]:
            if not hasattr(part, "check_size"):
                return  # nobody knows what size it hands on
            part.check_size(rows, features)

    def diagnostics(self) -> dict[str, Any]:
        check_is_fitted(self)
        parts = [self.estimator_, *self.steps_]
        said = [part.diagnostics() for part in parts if hasattr(part, "diagnostics")]
        return {key: value for facts in said for key, value in facts.items()}

    @property
    def solver_name(self) -> str:
        first = [step.solver_name for _, step in self.steps if hasattr(step, "solver_name")]
        return ", then ".join([*first, self._method().solver_name])

    @property
    def reconstruction(self) -> str:
        return self._method().reconstruction

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        if isinstance(method := self._method(), ClassifierMixin):
            own = get_tags(method).classifier_tags
            tags.classifier_tags.multi_class = own.multi_class
            tags.classifier_tags.poor_score = own.poor_score
        return tags

    def _method(self) -> Any:
        return self.estimator

    def _through_steps(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float64, reset=False)
        for step in self.steps_:
            X = _new_rows(step, X)
        return X


def _fitted_rows(step: Any, X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    # Copies, since a step may write into what it is given.
    if hasattr(step, "fit_resample"):
        X, y = step.fit_resample(X.copy(), y.copy())
    elif hasattr(step, "fit_transform"):
        X = step.fit_transform(X.copy(), y)
    else:
        X = step.fit(X.copy(), y).transform(X.copy())
    return _dense(X), y


def _new_rows(step: Any, X: np.ndarray) -> np.ndarray:
    return X if hasattr(step, "fit_resample") else _dense(step.transform(X.copy()))


def _dense(X: Any) -> np.ndarray:
    return np.asarray(X.toarray() if issparse(X) else X, dtype=np.float64)


def _owner(key: str) -> str:
    return key.partition("__")[0]


def _under(name: str, params: Setting) -> Setting:
    prefix = f"{name}__"
    return {key[len(prefix) :]: value for key, value in params.items() if key.startswith(prefix)}


def _setting(params: Setting) -> tuple[Any, ...]:
    """Equal for equal parameters. An estimator's repr can be cut short, so it is spelt out."""
    return tuple(
        (key, type(value), _setting(value.get_params(deep=False)))
        if isinstance(value, BaseEstimator)
        else (key, repr(value))
        for key, value in sorted(params.items())
    )


class _Rows(NamedTuple):
    X: np.ndarray
    y: np.ndarray
    X_test: np.ndarray
    converged: bool = True


class _StepsSession:
    """A step is fitted once for each setting of itself and of the steps before it."""

    def __init__(self, model: WithSteps, rows: _Rows) -> None:
        self.model, self.rows = model, rows
        self.kept: dict[tuple[Any, ...], _Rows] = {}
        self.latest: tuple[Any, Session] | None = None

    def __call__(self, cells: Sequence[Setting]) -> list[Predictions | Exception]:
        alike = defaultdict(list)
        for index, cell in enumerate(cells):
            shared = {key: value for key, value in cell.items() if not _under(METHOD, {key: value})}
            alike[_setting(shared)].append(index)
        outcomes: dict[int, Predictions | Exception] = {}
        for setting, indices in alike.items():
            try:
                found = self._predict(setting, [cells[index] for index in indices])
            except Exception as error:
                found = [error] * len(indices)
            outcomes.update(zip(indices, found, strict=True))
        return [outcomes[index] for index in range(len(cells))]

    def _predict(self, setting: Any, cells: list[Setting]) -> list[Predictions | Exception]:
        known = {METHOD, *(name for name, _ in self.model.steps)}
        if strange := {_owner(key) for key in cells[0]} - known:
            raise ValueError(f"Invalid parameter {strange.pop()!r} for {self.model}")
        rows = self._after_steps(cells[0])
        if self.latest is None or self.latest[0] != setting:
            method = cells[0].get(METHOD)
            method = self.model._method() if method is None else method
            self.latest = setting, session_of(method, *rows[:3])
        return [
            outcome._replace(converged=outcome.converged and rows.converged)
            if isinstance(outcome, Predictions)
            else outcome
            for outcome in self.latest[1]([_under(METHOD, cell) for cell in cells])
        ]

    def _after_steps(self, cell: Setting) -> _Rows:
        rows, so_far = self.rows, tuple[Any, ...]()
        for name, step in self.model.steps:
            so_far += (_setting(_under(name, cell)),)
            if so_far in self.kept:
                rows = self.kept[so_far]
                continue
            fitted = clone(step).set_params(**_under(name, cell))
            X, y = _fitted_rows(fitted, rows.X, rows.y)
            converged = rows.converged and has_converged(fitted)
            rows = _Rows(X, y, _new_rows(fitted, rows.X_test), converged)
            while sum(each.X.nbytes for each in self.kept.values()) > _MAX_BYTES_KEPT:
                del self.kept[next(iter(self.kept))]
            self.kept[so_far] = rows
        return rows
