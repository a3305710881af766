"""The classifier with nothing to tune."""

from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from linsep.algorithms.averaged.averaging import calibrated_average
from linsep.algorithms.averaged.rows import distinct_rows
from linsep.algorithms.constraints import StrOptions
from linsep.algorithms.parts.parameters import parameter, with_parameters
from linsep.algorithms.parts.training_set import TrainingSet
from linsep.solvers.linalg.threads import blas_threads_for


@with_parameters
class AveragedLSSVM(ClassifierMixin, BaseEstimator):
    """Least squares SVMs over many kernels and ridges, averaged by their evidence.

    It has nothing to tune, needs no scaling, and resists wrong labels. It is linsep's own
    combination of known parts: the least squares SVM, its reading as a Gaussian process, and
    Bayesian model averaging. Past 5,000 rows, time and memory grow linearly.

    Parameters
    ----------
    class_weight : "balanced", dict or None, default=None
        A weight for each class. The probabilities are then those of a population in which each
        class is that many times as common.

    Attributes
    ----------
    classes_ : ndarray
        The sorted classes.

    Examples
    --------
    >>> model = AveragedLSSVM().fit([[0], [1], [2], [6], [7], [8]], [0, 0, 0, 1, 1, 1])
    >>> model.predict([[1.5], [6.5]]).tolist()
    [0, 1]
    """

    class_weight: str | dict[Any, float] | None = parameter(
        None, StrOptions({"balanced"}), dict, None
    )

    solver_name: ClassVar[str] = "Cholesky"
    weights_are_repeats: ClassVar[bool] = False  # Copies of a row count once.

    def default_grid(self) -> dict[str, list]:
        """No parameter needs a search."""
        return {}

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
    ) -> np.ndarray:
        """With `leave_out_all`, gives every row's left-out scores."""
        self._validate_params()
        X, y = validate_data(self, X, y, dtype=np.float64, order="C")
        data = TrainingSet(X, y, sample_weight)
        codes = data.codes.astype(int)
        weights = np.array(data.class_weights(self.class_weight))[codes]
        if data.weights is not None:
            weights = weights * (data.weights[data.kept] / data.weights.max())
        subjects = None if groups is None else _codes_of(groups, len(y))[data.kept]
        rows, places = distinct_rows(X[data.kept], codes, weights, subjects)
        with blas_threads_for(len(rows)):
            self.model_, _, left_out = calibrated_average(rows, leave_out_all)
        self.classes_ = data.classes
        return left_out[places] if leave_out_all else left_out


def _codes_of(groups: Any, rows: int) -> np.ndarray:
    """A row with no group is a group of its own."""
    if np.shape(groups) != (rows,):
        raise ValueError(
            f"groups needs one value for each of {rows} rows, but has shape {np.shape(groups)}"
        )
    codes = pd.factorize(pd.Series(groups))[0]
    return np.where(codes < 0, rows + np.arange(rows), codes)
