"""What twin SVMs and their single-plane rivals share: input, labels, pairs and grids."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from numbers import Real
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.validation import check_is_fitted, validate_data

from linsep.algorithms.constraints import Interval, StrOptions
from linsep.algorithms.contract import Cell, Predictions
from linsep.algorithms.parts.features import TrainingPair
from linsep.algorithms.parts.one_vs_one import (
    class_pairs,
    combine_scores,
    encode_labels,
    winning_codes,
)
from linsep.algorithms.parts.pair_model import PairModel, score_models

POSITIVE = Interval(Real, 0, None, closed="neither")
NOT_NEGATIVE = Interval(Real, 0, None, closed="left")
ClassWeight = str | dict[Any, float] | None


class PairwiseClassifier(ClassifierMixin, BaseEstimator):
    """Fits a `PairModel` to each pair of classes, and lets them vote."""

    _parameter_constraints: ClassVar[dict[str, list]] = {
        "C": [POSITIVE],
        "kernel": [StrOptions({"linear", "rbf"})],
        "sigma": [POSITIVE],
        "class_weight": [StrOptions({"balanced"}), dict, None],
    }
    C: float
    kernel: str
    sigma: float
    class_weight: ClassWeight

    def _fit_path(
        self, pair: TrainingPair, weights: tuple[float, float], path: Sequence[Self]
    ) -> list[PairModel]:
        """A model for each estimator in `path`. They differ from this one in C and C2 alone."""
        raise NotImplementedError

    def check_size(self, rows: int, features: int) -> None:
        """Raise ValueError if a fit of this size cannot be held in memory."""

    def default_grid(self) -> dict[str, list]:
        """The grid of the ULSTSVM paper."""
        widths = {"sigma": [10.0**power for power in range(-7, 8)]} if self.kernel == "rbf" else {}
        return widths | {"C": [2.0**power for power in range(-7, 8)]}

    def fit(self, X: Any, y: Any) -> Self:
        self._validate_params()
        X, y = validate_data(self, X, y, dtype=np.float64, order="C")
        self.classes_, codes = encode_labels(y)
        weights = self._class_weights(self.classes_, y)
        self.models_ = []
        for (first, second), rows, positive in class_pairs(X, codes, len(self.classes_)):
            self.check_size(*rows.shape)
            pair = TrainingPair(rows, positive)
            (model,) = self._fit_path(pair, (weights[first], weights[second]), [self])
            if model.centres is rows:  # The caller may go on to change its array.
                model.centres = rows.copy()
            self.models_.append(model)
        self.converged_ = all(model.converged for model in self.models_)
        return self

    def decision_function(self, X: Any) -> np.ndarray:
        """Positive for `classes_[1]`; with more than two classes, each one's votes."""
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float64, reset=False)
        return combine_scores(list(score_models(self.models_, X)), len(self.classes_))

    def predict(self, X: Any) -> np.ndarray:
        codes = winning_codes(self.decision_function(X))
        return self.classes_[codes]

    def diagnostics(self) -> dict[str, Any]:
        return self.models_[0].diagnostics if len(self.models_) == 1 else {}

    @property
    def coef_(self) -> np.ndarray:
        """A row of weights for each plane, pair of classes after pair. Linear models only."""
        check_is_fitted(self)
        if self.models_[0].centres is not None:
            raise AttributeError("coef_ exists only with kernel='linear'")
        return np.vstack([model.planes[1:].T for model in self.models_])

    @property
    def intercept_(self) -> np.ndarray:
        check_is_fitted(self)
        return np.concatenate([model.planes[0] for model in self.models_])

    def predict_grid(
        self, cells: Sequence[Cell], X: np.ndarray, y: np.ndarray, X_test: np.ndarray
    ) -> list[Predictions | Exception]:
        """What `fit` and `predict` give for each cell, sharing all the work that cells can."""
        checker = clone(self)
        try:
            X, y = validate_data(checker, X, y, dtype=np.float64, order="C")
            X_test = validate_data(checker, X_test, dtype=np.float64, reset=False)
            classes, codes = encode_labels(y)
        except ValueError as error:
            return [error] * len(cells)
        failures = self._invalid_cells(cells)
        variants = {i: self._variant(cell) for i, cell in enumerate(cells) if i not in failures}
        paths = _paths(cells, variants)
        scores, unconverged = defaultdict(list), set()
        for (first, second), rows, positive in class_pairs(X, codes, len(classes)):
            pair = TrainingPair(rows, positive)
            models: dict[int, PairModel] = {}
            waiting = paths[::-1]
            while waiting:
                path = waiting.pop()
                leader = variants[path[0]]
                try:
                    leader.check_size(*rows.shape)
                    weights = leader._class_weights(classes, y)
                    fitted = leader._fit_path(
                        pair, (weights[first], weights[second]), [variants[i] for i in path]
                    )
                    models.update(zip(path, fitted, strict=True))
                except Exception as error:
                    if len(path) == 1:
                        failures[path[0]] = error
                    else:
                        waiting.extend([index] for index in path)
            for index, row in zip(models, score_models(list(models.values()), X_test), strict=True):
                scores[index].append(row)
            unconverged |= {index for index, model in models.items() if not model.converged}

        def predictions(index: int) -> Predictions:
            combined = combine_scores(scores[index], len(classes))
            return Predictions(classes[winning_codes(combined)], combined, index not in unconverged)

        return [failures[i] if i in failures else predictions(i) for i in range(len(cells))]

    def _variant(self, cell: Cell) -> Self:
        if any("__" in name for name in cell):
            return clone(self).set_params(**cell)
        variant = object.__new__(type(self))
        variant.__dict__ = {**vars(self), **cell}
        return variant

    def _invalid_cells(self, cells: Sequence[Cell]) -> dict[int, Exception]:
        """Checks a cell only if it has a new value: checking costs more than a shared solve."""
        failures: dict[int, Exception] = {}
        valid: set[Hashable] = set()
        for index, cell in enumerate(cells):
            settings = {(name, _identity(value)) for name, value in cell.items()}
            if not (valid and settings <= valid):
                try:
                    clone(self).set_params(**cell)._validate_params()
                    valid |= settings
                except ValueError as error:
                    failures[index] = error
        return failures

    def _class_weights(self, classes: np.ndarray, y: np.ndarray) -> list[float]:
        if self.class_weight is None:
            return [1.0] * len(classes)
        weights = compute_class_weight(self.class_weight, classes=classes, y=y)
        if not (np.isfinite(weights) & (weights > 0)).all():
            raise ValueError(f"class_weight must be positive numbers, not {self.class_weight}")
        return weights.tolist()


def _identity(value: Any) -> Hashable:
    return (type(value).__name__, value) if isinstance(value, float | int | str) else id(value)


def _paths(cells: Sequence[Cell], variants: dict[int, Any]) -> list[list[int]]:
    """Cells that differ only in C and C2, by rising C; paths with the same σ are neighbours."""
    paths = defaultdict(list)
    for index in sorted(variants, key=lambda i: (variants[i].sigma, variants[i].C)):
        others = cells[index].keys() - {"C", "C2"}
        paths[frozenset((name, _identity(cells[index][name])) for name in others)].append(index)
    return list(paths.values())
