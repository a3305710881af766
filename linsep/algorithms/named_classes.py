"""A classifier that is trained on class codes, as in an experiment, and answers in names."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, clone
from sklearn.utils.metaestimators import available_if

from linsep.algorithms.calibration import Calibration, scores_to_calibrate
from linsep.algorithms.contract import fit_model, predictions_of
from linsep.algorithms.estimator import Classifier, parameter


def _has_probabilities(model: "NamedClasses") -> bool:
    return hasattr(model.estimator, "predict_proba") or model.calibration_ is not None


class NamedClasses(Classifier):
    """`names[k]` is coded as k, whatever their sorted order, so the positive class stays last.

    `classes_` and the columns of the scores are in sorted order, as scikit-learn's metrics assume.
    """

    estimator: Any = parameter(None, doc="The classifier that learns the codes.")
    names: Sequence[str | int] = parameter((), doc="The classes, in the order of their codes.")

    def fit(self, X: np.ndarray, y: ArrayLike, groups: np.ndarray | None = None) -> Self:
        code_of = {name: code for code, name in enumerate(self.names)}
        codes = np.array([code_of[label] for label in np.asarray(y).tolist()])
        return self.adopt(fit_model(clone(self.estimator), X, codes, groups), np.unique(codes))

    def adopt(
        self,
        fitted: BaseEstimator,
        codes: np.ndarray,
        calibration: Calibration | None = None,
        likeliest: bool = False,
    ) -> Self:
        """Take an estimator that was fitted on classes with these sorted codes.

        `calibration` covers all of `names`. With `likeliest`, it gives the labels too.
        """
        self.estimator_, self.codes_ = fitted, codes
        self.calibration_, self.likeliest_ = calibration, likeliest
        names = np.array(self.names)[codes]
        self.order_ = np.argsort(names)
        self.classes_ = names[self.order_]
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        if self.likeliest_:
            return self.predict_all(X)[0]
        return self._named(self.estimator_.predict(X))

    @available_if(lambda self: hasattr(self.estimator, "decision_function"))
    def decision_function(self, X: np.ndarray) -> np.ndarray:
        scores = np.asarray(self.estimator_.decision_function(X))
        if scores.ndim == 2:
            return scores[:, self.order_]
        return scores if self.order_[1] == 1 else -scores

    @available_if(_has_probabilities)
    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        if self.calibration_ is None:
            return np.asarray(self.estimator_.predict_proba(X))[:, self.order_]
        return self.predict_all(X)[2]

    def predict_all(self, X: np.ndarray) -> tuple[np.ndarray, np.ndarray | None, np.ndarray]:
        """Labels, scores and probabilities. One score for two classes favours the positive one."""
        is_standard = getattr(self.estimator_, "predicts_highest_score", False)
        if is_standard and hasattr(self.estimator_, "predict_all"):  # one pass over the rows
            labels, scores, probabilities = self.estimator_.predict_all(X)
        elif self.calibration_ is None:
            labels, scores, _ = predictions_of(self.estimator_, X)
            probabilities = np.asarray(self.estimator_.predict_proba(X))
        else:
            labels, scores, _ = answers = predictions_of(self.estimator_, X)
            places = answers._replace(labels=np.searchsorted(self.codes_, labels.ravel()))
            calibration = self.calibration_._replace(biases=self.calibration_.biases[self.codes_])
            probabilities = calibration.probabilities(scores_to_calibrate(places, len(self.codes_)))
        if self.likeliest_:
            labels = self.codes_[probabilities.argmax(axis=1)]
        if scores is not None and scores.ndim == 2:
            scores = scores[:, self.order_]
        return self._named(labels), scores, probabilities[:, self.order_]

    def _named(self, codes: np.ndarray) -> np.ndarray:
        return np.array(self.names)[np.asarray(codes, int).ravel()]
