"""A classifier that is trained on class codes, as in an experiment, and answers in names."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils.metaestimators import available_if


class NamedClasses(ClassifierMixin, BaseEstimator):
    """`names[k]` is coded as k, whatever their sorted order, so the positive class stays last.

    `classes_` and the columns of the scores are in sorted order, as scikit-learn's metrics assume.
    """

    def __init__(self, estimator: Any, names: Sequence[Any]) -> None:
        self.estimator = estimator
        self.names = names

    def fit(self, X: np.ndarray, y: Sequence[Any] | np.ndarray) -> Self:
        code_of = {name: code for code, name in enumerate(self.names)}
        codes = np.array([code_of[label] for label in np.asarray(y).tolist()])
        self.estimator_ = clone(self.estimator).fit(X, codes)
        names = np.array(self.names)[np.unique(codes)]
        self.order_ = np.argsort(names)
        self.classes_ = names[self.order_]
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return np.array(self.names)[np.asarray(self.estimator_.predict(X), int)]

    @available_if(lambda self: hasattr(self.estimator, "decision_function"))
    def decision_function(self, X: np.ndarray) -> np.ndarray:
        scores = np.asarray(self.estimator_.decision_function(X))
        if scores.ndim == 2:
            return scores[:, self.order_]
        return scores if self.order_[1] == 1 else -scores

    @available_if(lambda self: hasattr(self.estimator, "predict_proba"))
    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return np.asarray(self.estimator_.predict_proba(X))[:, self.order_]
