"""What the methods that seek the widest margin share, and what they do when there is none."""

from typing import ClassVar

import numpy as np
from sklearn.svm import LinearSVC

from linsep.algorithms.hyperplane.base import COUNT, POSITIVE, SHARE, PlaneClassifier, PlaneFit
from linsep.solvers.hyperplane.plane import (
    Outcome,
    in_original_units,
    narrowest_spread,
    standardised,
)


class WidestMarginClassifier(PlaneClassifier):
    """A hard-margin search that fails leaves weights that mean nothing.

    The model then predicts with the soft-margin plane (squared hinge loss, C = `fallback_C`,
    standardised columns), if that errs less on the training rows, and sets `fallback_`.
    `outcome_` and `steps_` still describe the search.
    """

    tol: float
    min_margin: float
    fallback_C: float | None
    _parameter_constraints: ClassVar[dict[str, list]] = {
        "tol": [SHARE],
        "min_margin": [POSITIVE],
        "max_steps": [COUNT],
        "fallback_C": [POSITIVE, None],
    }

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
