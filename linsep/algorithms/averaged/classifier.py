"""The classifier with nothing to tune."""

from dataclasses import replace
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import softmax
from sklearn.utils.validation import check_is_fitted, validate_data

from linsep.algorithms.averaged.averaging import calibrated_average
from linsep.algorithms.averaged.rows import distinct_rows
from linsep.algorithms.constraints import StrOptions, check_parameters
from linsep.algorithms.estimator import Classifier, parameter
from linsep.algorithms.parts.kernels import check_memory
from linsep.algorithms.parts.training_set import TrainingSet
from linsep.solvers.linalg.threads import blas_threads_for

_TABLES_HELD = 8  # of the size of the features, and of the one-hot labels


class AveragedLSSVM(Classifier):
    """Least squares SVMs over many kernels and ridges, averaged by their evidence.

    It has nothing to tune, needs no scaling, and resists wrong labels. It is linsep's own
    combination of known parts: the least squares SVM, its reading as a Gaussian process, and
    Bayesian model averaging. Past 5,000 rows, time and memory grow linearly.

    Attributes
    ----------
    classes_ : ndarray
        The sorted classes.

    References
    ----------
    Suykens and Vandewalle (1999), for the least squares SVM.

    Examples
    --------
    >>> model = AveragedLSSVM().fit([[0], [1], [2], [6], [7], [8]], [0, 0, 0, 1, 1, 1])
    >>> model.predict([[1.5], [6.5]]).tolist()
    [0, 1]
    """

    solver_name = "Cholesky"
    references = ("suykens1999",)
    predicts_highest_score = True

    class_weight: str | dict[Any, float] | None = parameter(
        None,
        StrOptions({"balanced"}),
        dict,
        None,
        doc="Multiplies each class's probability, as if the class were that many times as common.",
    )

    def check_size(self, rows: int, features: int, classes: int = 2) -> None:
        """Raise ValueError if a fit of this size cannot be held in memory."""
        check_memory(rows, features + classes, _TABLES_HELD, "Use fewer rows, columns or classes.")

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> Self:
        """Weigh the members, solve the best, and calibrate their average.

        Parameters
        ----------
        X : array-like of shape (rows, features)
            Finite numbers. Copies of a row are found, and count once.
        y : array-like of shape (rows,)
            The labels, of two classes or more.
        sample_weight : array-like of shape (rows,), optional
            Each row's importance. Only the ratios matter, and a row of weight zero is left out.
        groups : array-like of shape (rows,), optional
            Each row's subject. Give it if rows of one subject resemble each other.

        Returns
        -------
        AveragedLSSVM
            The fitted estimator.
        """
        self._fit(X, y, sample_weight, groups, leave_out_all=False)
        return self

    def fit_leave_one_out(
        self, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None
    ) -> np.ndarray:
        """Fit, and give each row's probabilities from the members solved without it.

        A row's copies and its group are left out with it. The members' weights have seen every
        row, so use these to rank rows, and real folds to estimate accuracy.

        Parameters
        ----------
        X : array-like of shape (rows, features)
            As for `fit`.
        y : array-like of shape (rows,)
            As for `fit`.
        groups : array-like of shape (rows,), optional
            As for `fit`.

        Returns
        -------
        ndarray of shape (rows, classes)
            In the order of `classes_`.
        """
        return softmax(self._fit(X, y, None, groups, leave_out_all=True), axis=1)

    def predict_all(self, X: ArrayLike) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Give what `predict`, `decision_function` and `predict_proba` give, in one pass.

        Parameters
        ----------
        X : array-like of shape (rows, features)
            New rows.

        Returns
        -------
        tuple of ndarray
            The labels, the decision values and the probabilities.
        """
        check_is_fitted(self)
        scores = self.model_(validate_data(self, X, dtype=np.float64, reset=False))
        values = scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores
        return self.classes_[scores.argmax(axis=1)], values, softmax(scores, axis=1)

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The likeliest class of each row."""
        return self.predict_all(X)[0]

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """The log odds of `classes_[1]`; with more classes, the scores that a softmax takes."""
        return self.predict_all(X)[1]

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Each class's probability, calibrated on the leave-one-out fits."""
        return self.predict_all(X)[2]

    def diagnostics(self) -> dict[str, Any]:
        """How many kernels and training rows the model holds."""
        return {"kernels": sum(map(len, self.model_.widths)), "centres": len(self.model_.centres)}

    def _fit(
        self, X: Any, y: Any, sample_weight: Any, groups: Any, leave_out_all: bool
    ) -> np.ndarray | None:
        """With `leave_out_all`, gives every row's left-out scores."""
        check_parameters(self)
        X, y = validate_data(self, X, y, dtype=np.float64, order="C")
        data = TrainingSet(X, y, sample_weight)
        self.check_size(len(X), X.shape[1], len(data.classes))
        class_weights = np.array(data.class_weights(self.class_weight))
        weights = np.ones(len(y)) if data.weights is None else data.weights / data.weights.max()
        subjects = None if groups is None else _codes_of(groups, len(y))[data.kept]
        rows, places = distinct_rows(X[data.kept], data.codes, weights[data.kept], subjects)
        if self.class_weight == "balanced":  # Among the rows as they count, with copies merged.
            class_weights = 1 / (rows.weights @ rows.targets)
        with blas_threads_for(len(rows)):
            model, _, left_out = calibrated_average(rows, leave_out_all)
        shifts = np.log(class_weights) - np.log(class_weights).mean()
        self.model_ = replace(model, intercept=model.intercept + shifts)
        self.classes_ = data.classes
        return left_out[places] + shifts if leave_out_all else None


def _codes_of(groups: Any, rows: int) -> np.ndarray:
    """A row with no group is a group of its own."""
    if np.shape(groups) != (rows,):
        raise ValueError(
            f"groups needs one value for each of {rows} rows, but has shape {np.shape(groups)}"
        )
    codes = pd.factorize(pd.Series(groups))[0]
    return np.where(codes < 0, rows + np.arange(rows), codes)
