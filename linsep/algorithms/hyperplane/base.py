"""What the single-plane classifiers share: labels, several classes, and what a fit reports."""

from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_random_state, column_or_1d
from sklearn.utils.validation import check_is_fitted, validate_data

from linsep.algorithms.constraints import Interval
from linsep.algorithms.hyperplane.bound import error_bound, error_estimate
from linsep.algorithms.parts.one_vs_one import (
    class_pairs,
    combine_scores,
    encode_labels,
    winning_codes,
)
from linsep.solvers.hyperplane.plane import Outcome, Plane, margin_of

COUNT = Interval(Integral, 1, None, closed="left")
POSITIVE = Interval(Real, 0, None, closed="neither")
SHARE = Interval(Real, 0, 1, closed="neither")
ABOUT = {
    "margin": "The least distance of a training row from the plane, after scaling; negative if a "
    "row is on the wrong side.",
    "steps": "Each method's own steps, which do not compare across methods.",
    "outcome": "A search converges, proves that no plane with a usable margin exists, or runs out "
    "of steps, which decides nothing.",
    "fallback": "No hard margin was found, so a soft-margin plane predicted instead. The score and "
    "margin are that plane's.",
    "error_bound": "Vapnik's bound (11.2) on the error probability, at 95% confidence, from the "
    "training rows alone. A reconstruction.",
    "error_estimate": "The bound's tighter 1979 form, which guarantees nothing. A reconstruction.",
}


class Problem(NamedTuple):
    """The training rows that one plane is to separate, and their sides as ±1."""

    rows: np.ndarray | slice
    signs: np.ndarray


class PlaneFit(NamedTuple):
    plane: Plane
    margin: float
    errors: int
    fallback: bool = False
    removed: Sequence[int] = ()

    @classmethod
    def of(
        cls, plane: Plane, X: np.ndarray, signs: np.ndarray, length: float | None = None
    ) -> Self:
        """Judge a plane on its training rows. With a kernel, X is K and `length` is |w|."""
        scores = X @ plane.weights + plane.bias
        length = float(np.linalg.norm(plane.weights)) if length is None else length
        errors = int(np.count_nonzero((scores > 0) != (signs > 0)))
        return cls(plane, margin_of(signs * scores, length), errors)


class PlaneClassifier(ClassifierMixin, BaseEstimator):
    """One plane for two classes; for more, one for each pair, and a vote.

    Attributes
    ----------
    coef_, intercept_ : a row for each plane. A positive score favours the later class.
    margin_ : the least signed distance of a training row from its plane; negative if it errs.
    steps_ : the solver's steps, over all planes.
    outcome_ : "converged", "no_solution" (proved) or "out_of_steps" (undecided). Of several
        planes, the last of these that occurred.
    converged_ : whether the outcome is "converged".
    fallback_ : whether a soft-margin plane stands in for one that was not found.
    error_bound_, error_estimate_ : Vapnik's bound (11.2) at 95%, in its proved and its 1979
        form. None unless the model is a single plane in the data's own space.
    """

    fit_intercept = True
    random_state: Any

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self._validate_params()
        X, y = validate_data(self, X, y, dtype=np.float64, order="C", multi_output=True)
        self._fit_problems(np.asarray(X), self._problems(np.asarray(y)))
        return self

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        scores = self._plane_scores(validate_data(self, X, dtype=np.float64, reset=False))
        return scores[:, 0] if scores.shape[1] == 1 else self._by_class(scores)

    def predict(self, X: ArrayLike) -> np.ndarray:
        return self._labels(self.decision_function(X))

    def diagnostics(self) -> dict[str, Any]:
        facts = {name: value for name in ABOUT if (value := getattr(self, f"{name}_")) is not None}
        return facts | {"about": {name: text for name, text in ABOUT.items() if facts.get(name)}}

    def _search(self, X: np.ndarray, signs: np.ndarray) -> Plane:
        raise NotImplementedError

    def _problems(self, y: np.ndarray) -> list[Problem]:
        self.classes_, codes = encode_labels(column_or_1d(y, warn=True))
        pairs = class_pairs(np.arange(len(y)), codes, len(self.classes_))
        return [Problem(rows, np.where(later, 1.0, -1.0)) for _, rows, later in pairs]

    def _fit_problems(self, X: np.ndarray, problems: list[Problem]) -> None:
        fits = [self._fit_plane(X[rows], signs) for rows, signs in problems]
        self._keep(X, problems, fits)
        self.intercept_ = np.array([fit.plane.bias for fit in fits])
        self.margin_ = min(fit.margin for fit in fits)
        self.steps_ = int(sum(fit.plane.steps for fit in fits))
        self.outcome_ = max((fit.plane.outcome for fit in fits), key=list(Outcome).index).value
        self.converged_ = self.outcome_ == Outcome.CONVERGED
        self.fallback_ = any(fit.fallback for fit in fits)
        self.error_bound_ = self.error_estimate_ = None
        if len(fits) == 1 and self._is_linear():
            sample = len(X), X.shape[1] + int(self.fit_intercept), fits[0].errors / len(X)
            self.error_bound_, self.error_estimate_ = error_bound(*sample), error_estimate(*sample)

    def _fit_plane(self, X: np.ndarray, signs: np.ndarray) -> PlaneFit:
        return PlaneFit.of(self._search(X, signs), X, signs)

    def _keep(self, X: np.ndarray, problems: list[Problem], fits: list[PlaneFit]) -> None:
        self.coef_ = np.array([fit.plane.weights for fit in fits])

    def _plane_scores(self, X: np.ndarray) -> np.ndarray:
        return X @ self.coef_.T + self.intercept_

    def _by_class(self, scores: np.ndarray) -> np.ndarray:
        return combine_scores(list(scores.T), len(self.classes_))

    def _labels(self, scores: np.ndarray) -> np.ndarray:
        return self.classes_[winning_codes(scores)]

    def _is_linear(self) -> bool:
        return True

    def _generator(self) -> np.random.Generator:
        return np.random.default_rng(check_random_state(self.random_state).randint(2**31 - 1))
