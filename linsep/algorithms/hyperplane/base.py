"""What the single-plane classifiers share: labels, several classes, and what a fit reports."""

from collections.abc import Sequence
from itertools import combinations
from math import log, sqrt
from numbers import Real
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.svm import LinearSVC
from sklearn.utils import check_random_state, column_or_1d
from sklearn.utils.validation import validate_data

from linsep.algorithms.constraints import COUNT, POSITIVE, Interval, check_parameters
from linsep.algorithms.contract import PlaneValues
from linsep.algorithms.estimator import Classifier, parameter
from linsep.algorithms.parts.kernels import row_blocks
from linsep.algorithms.parts.one_vs_one import (
    check_pairs,
    combine_scores,
    encode_labels,
    rows_in_a_pair,
    winning_codes,
)
from linsep.solvers.hyperplane.plane import (
    Outcome,
    Plane,
    in_original_units,
    margin_of,
    narrowest_spread,
    standardised,
)

_ETA = 0.05  # Vapnik's bound holds with the confidence 1 − η.
TOLERANCE = Interval(Real, 0, 1, closed="neither")
SEED = parameter(None, "random_state", doc="Seeds whatever the method draws.")
MIN_MARGIN_DOC = "The thinnest margin of interest, as a share of the narrowest column's deviation."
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


class Dichotomy(NamedTuple):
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


class PlaneClassifier(Classifier):
    """One plane for two classes; for more, one for each pair, and a vote.

    Attributes
    ----------
    coef_, intercept_ : array
        A row for each plane. A positive score favours the later class.
    margin_ : float
        The least signed distance of a training row from its plane. It is negative if a row errs.
    steps_ : int
        The solver's steps, over all planes.
    outcome_ : str
        "converged", "no_solution" (proved) or "out_of_steps" (undecided). Of several planes, the
        last of these that occurred.
    converged_ : bool
        Whether the outcome is "converged".
    fallback_ : bool
        Whether a soft-margin plane stands in for one that was not found.
    error_bound_, error_estimate_ : float or None
        Vapnik's bound (11.2) at 95%, in its proved and its 1979 form. None unless the model is a
        single plane in the data's own space.
    """

    fit_intercept: bool = parameter(True, "boolean", doc="If False, the plane passes through 0.")

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Search for a plane for each pair of classes, given rows X and their labels y."""
        check_parameters(self)
        X, y = validate_data(self, X, y, dtype=np.float64, order="C", multi_output=True)
        self._fit_problems(np.asarray(X), self._problems(np.asarray(y)))
        return self

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """Scores that are positive for `classes_[1]`; with more than two classes, one for each."""
        rows = self._checked_rows(X)
        if (planes := len(self.intercept_)) == 1:
            return self._plane_scores(rows)[:, 0]
        blocks = row_blocks(len(rows), planes)
        return np.vstack([self._by_class(self._plane_scores(rows[block])) for block in blocks])

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The class of each row."""
        return self._labels(self.decision_function(X))

    def plane_values(self, X: ArrayLike) -> PlaneValues:
        """With two classes: the plane's value at each row, its margins, and the support."""
        values = self.decision_function(X)[:, None]
        return PlaneValues(values, (self._margin_levels(),), getattr(self, "support_", None))

    def diagnostics(self) -> dict[str, object]:
        """What the fit found, with a sentence on each fact under "about"."""
        facts = {name: value for name in ABOUT if (value := getattr(self, f"{name}_")) is not None}
        return facts | {"about": {name: text for name, text in ABOUT.items() if facts.get(name)}}

    def check_size(self, rows: int, features: int, classes: int = 2) -> None:
        """Raise ValueError if a fit of this size cannot be held in memory."""
        check_pairs(classes, numbers=2 * (features + rows_in_a_pair(rows, classes)))

    def _margin_levels(self) -> tuple[float, ...]:
        """The values at the nearest training rows, if the plane separates the classes."""
        level = self.margin_ * float(np.linalg.norm(self.coef_))
        return (-level, level) if level > 0 else ()

    def _search(self, X: np.ndarray, signs: np.ndarray) -> Plane:
        raise NotImplementedError

    def _problems(self, y: np.ndarray) -> list[Dichotomy]:
        self.classes_, codes = encode_labels(column_or_1d(y, warn=True))
        self.check_size(len(y), self.n_features_in_, len(self.classes_))
        problems = []
        for first, second in combinations(range(len(self.classes_)), 2):
            rows = np.flatnonzero((codes == first) | (codes == second))
            problems.append(Dichotomy(rows, np.where(codes[rows] == second, 1.0, -1.0)))
        return problems

    def _fit_problems(self, X: np.ndarray, problems: list[Dichotomy]) -> None:
        fits = [self._fit_plane(X[rows], signs) for rows, signs in problems]
        self._store_planes(X, problems, fits)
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

    def _store_planes(self, X: np.ndarray, problems: list[Dichotomy], fits: list[PlaneFit]) -> None:
        self.coef_ = np.array([fit.plane.weights for fit in fits])

    def _plane_scores(self, X: np.ndarray) -> np.ndarray:
        return X @ self.coef_.T + self.intercept_

    def _by_class(self, scores: np.ndarray) -> np.ndarray:
        return combine_scores(np.ascontiguousarray(scores.T), len(self.classes_))

    def _labels(self, scores: np.ndarray) -> np.ndarray:
        return self.classes_[winning_codes(scores)]

    def _is_linear(self) -> bool:
        return True


def generator(random_state: int | np.random.RandomState | None) -> np.random.Generator:
    return np.random.default_rng(check_random_state(random_state).randint(2**31 - 1))


class WidestMarginClassifier(PlaneClassifier):
    """A search for the widest margin. If it fails, its weights mean nothing.

    The model then predicts with a soft-margin plane (squared hinge loss, standardised columns), if
    that errs less on the training rows, and sets `fallback_`. `outcome_` and `steps_` still
    describe the search.
    """

    tol: float = parameter(2e-4, TOLERANCE, doc="The margin is at least 1 − tol times the widest.")
    min_margin: float = parameter(1e-6, POSITIVE, doc=MIN_MARGIN_DOC)
    max_steps: int = parameter(
        5_000_000,
        COUNT,
        doc="The cap on steps of conjugate gradients, and of the exact method if they stall.",
    )
    fallback_C: float | None = parameter(
        1.0,
        POSITIVE,
        None,
        doc="C for the soft margin that replaces a failed search. None keeps the failed plane.",
    )

    def _floor(self, X: np.ndarray) -> float:
        return self.min_margin * narrowest_spread(X)

    def _fit_plane(self, X: np.ndarray, signs: np.ndarray) -> PlaneFit:
        return self._or_fallback(super()._fit_plane(X, signs), X, signs)

    def _or_fallback(self, fit: PlaneFit, X: np.ndarray, signs: np.ndarray) -> PlaneFit:
        if fit.plane.outcome == Outcome.CONVERGED or fit.errors == 0 or self.fallback_C is None:
            return fit
        soft = self._soft_fit(fit, X, signs, self.fallback_C)
        return soft._replace(fallback=True) if soft.errors <= fit.errors else fit

    def _soft_fit(self, failed: PlaneFit, X: np.ndarray, signs: np.ndarray, C: float) -> PlaneFit:
        Z, centre, scale = standardised(X)
        if not self.fit_intercept:
            Z, centre = X / scale, np.zeros_like(centre)
        # The primal solver draws nothing, but without a seed it would move NumPy's global one.
        svm = LinearSVC(C=C, dual=False, fit_intercept=self.fit_intercept, random_state=0)
        svm.fit(Z, signs)
        plane = failed.plane._replace(weights=svm.coef_[0], bias=np.ravel(svm.intercept_)[0])
        return PlaneFit.of(in_original_units(plane, centre, scale), X, signs)


def error_bound(rows: int, parameters: int, share: float) -> float:
    """Vapnik's bound (11.2) on the probability that a hyperplane errs on a new row.

        P(error) ≤ ν + (e / 2) (1 + √(1 + 4ν / e))     with confidence 1 − η

    ν is the `share` of the l training `rows` that the plane gets wrong, and h the number of its
    `parameters`. This takes Vapnik's later, proved e = 4 (h (ln(2l / h) + 1) − ln(η / 4)) / l.
    The book's formulas were not available, so both forms of e are reconstructions.
    """
    if rows <= parameters:
        return 1.0
    growth = parameters * (log(2 * rows / parameters) + 1)
    return _risk(share, 4 * (growth - log(_ETA / 4)) / rows)


def error_estimate(rows: int, parameters: int, share: float) -> float:
    """With what was probably the e of 1979, (h (ln(l / h) + 1) − ln η) / l. It is no guarantee."""
    if rows <= parameters:
        return 1.0
    growth = parameters * (log(rows / parameters) + 1)
    return _risk(share, (growth - log(_ETA)) / rows)


def _risk(share: float, e: float) -> float:
    return min(1.0, share + e / 2 * (1 + sqrt(1 + 4 * share / e)))
