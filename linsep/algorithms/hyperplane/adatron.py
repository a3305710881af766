"""AdaTron, linear or with a kernel."""

from numbers import Real
from typing import Any, ClassVar

import numpy as np

from linsep.algorithms.constraints import Interval, StrOptions
from linsep.algorithms.hyperplane.base import PlaneFit, Problem
from linsep.algorithms.hyperplane.widest import WidestMarginClassifier
from linsep.algorithms.parts.kernels import Gaussian, check_memory, row_blocks
from linsep.algorithms.parts.width import VALID_WIDTHS, WIDTH_GRID, scale_of, width_of
from linsep.solvers.hyperplane.adatron import adatron
from linsep.solvers.hyperplane.plane import Plane, in_original_units


class AdaTron(WidestMarginClassifier):
    """The widest margin by coordinate ascent (Anlauf and Biehl, 1989; Friess et al., 1998).

    The bias is the true one, not a penalised constant feature. With the kernel "rbf" the model
    has `support_vectors_` and `dual_coef_` instead of `coef_`, and `margin_` is measured in the
    kernel's space.

    Parameters
    ----------
    kernel : "linear", or "rbf" for exp(−|x − x′|² / 2σ²).
    sigma : σ. "scale" is √(features · variance / 2) over all training rows, and "2*scale" twice
        that. The number used is kept as `sigma_`.
    rate : η, between 0 and 2.
    tol : how far a row's score may be from what optimality asks.
    min_margin : the thinnest margin of interest, as a share of the narrowest column's deviation,
        or with "rbf" of the kernel's radius, 1.
    max_steps : the cap on sweeps over the rows.
    fallback_C : of the soft margin that stands in if the search fails; None for none.

    Examples
    --------
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    >>> AdaTron().fit(X, y).outcome_, AdaTron(kernel="rbf").fit(X, y).score(X, y)
    ('no_solution', 1.0)
    """

    solver_name = "AdaTron"
    reconstruction = "The AdaTron papers were not available; the update is reconstructed."
    _parameter_constraints: ClassVar[dict[str, list]] = {
        **WidestMarginClassifier._parameter_constraints,
        "kernel": [StrOptions({"linear", "rbf"})],
        "sigma": list(VALID_WIDTHS),
        "rate": [Interval(Real, 0, 2, closed="neither")],
        "fit_intercept": ["boolean"],
    }

    def __init__(
        self,
        kernel: str = "linear",
        sigma: Any = "scale",
        rate: float = 1.0,
        tol: float = 1e-6,
        min_margin: float = 1e-4,
        max_steps: int = 200_000,
        fit_intercept: bool = True,
        fallback_C: float | None = 1.0,
    ) -> None:
        self.kernel = kernel
        self.sigma = sigma
        self.rate = rate
        self.tol = tol
        self.min_margin = min_margin
        self.max_steps = max_steps
        self.fit_intercept = fit_intercept
        self.fallback_C = fallback_C

    def default_grid(self) -> dict[str, list]:
        return {} if self._is_linear() else {"sigma": WIDTH_GRID[:13]}

    def check_size(self, rows: int, features: int) -> None:
        if not self._is_linear():
            check_memory(rows, rows, 3, "Use the linear kernel, or fewer training rows.")

    def _is_linear(self) -> bool:
        return self.kernel == "linear"

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "support_vectors_" in state:  # The first release's pickles have no sigma_.
            state = {"sigma_": state["sigma"]} | state
        super().__setstate__(state)

    def _fit_problems(self, X: np.ndarray, problems: list[Problem]) -> None:
        if not self._is_linear():
            self.sigma_ = width_of(self.sigma, lambda: scale_of(X))
        super()._fit_problems(X, problems)

    def _search(self, X: np.ndarray, signs: np.ndarray) -> Plane:
        centre = X.mean(axis=0) * self.fit_intercept
        centred = X - centre
        dual = self._embed(centred, signs, self._floor(X))
        return in_original_units(dual._replace(weights=dual.weights @ centred), centre, 1.0)

    def _fit_plane(self, X: np.ndarray, signs: np.ndarray) -> PlaneFit:
        if self._is_linear():
            return super()._fit_plane(X, signs)
        self.check_size(*X.shape)
        K = Gaussian(self.sigma_).matrix(X, X)
        hard = _kernel_fit(self._embed(K, signs, self.min_margin), K, signs)
        return self._or_fallback(hard, K, signs)

    def _soft_fit(self, failed: PlaneFit, X: np.ndarray, signs: np.ndarray, C: float) -> PlaneFit:
        if self._is_linear():
            return super()._soft_fit(failed, X, signs, C)
        # The squared hinge loss is a hard margin under the kernel K + I / 2C.
        soft = self._embed(X + np.eye(len(X)) / (2 * C), signs, floor=0.0)
        return _kernel_fit(failed.plane._replace(weights=soft.weights, bias=soft.bias), X, signs)

    def _embed(self, rows: np.ndarray, signs: np.ndarray, floor: float) -> Plane:
        return adatron(
            rows,
            signs,
            is_gram=not self._is_linear(),
            fit_intercept=self.fit_intercept,
            tol=self.tol,
            floor=floor,
            max_sweeps=self.max_steps,
            rate=float(self.rate),
        )

    def _keep(self, X: np.ndarray, problems: list[Problem], fits: list[PlaneFit]) -> None:
        if self._is_linear():
            super()._keep(X, problems, fits)
            return
        coefficients = np.zeros((len(fits), len(X)))
        for row, problem, fit in zip(coefficients, problems, fits, strict=True):
            row[problem.rows] = fit.plane.weights
        support = coefficients.any(axis=0)
        self.support_ = np.flatnonzero(support)
        self.support_vectors_, self.dual_coef_ = X[support], coefficients[:, support]

    def _plane_scores(self, X: np.ndarray) -> np.ndarray:
        if self._is_linear():
            return super()._plane_scores(X)
        kernel = Gaussian(self.sigma_).against(self.support_vectors_)
        sums = [
            kernel(X[block]) @ self.dual_coef_.T
            for block in row_blocks(len(X), len(self.support_vectors_))
        ]
        return np.vstack(sums) + self.intercept_


def _kernel_fit(plane: Plane, K: np.ndarray, signs: np.ndarray) -> PlaneFit:
    length = np.sqrt(max(0.0, plane.weights @ K @ plane.weights))
    return PlaneFit.of(plane, K, signs, length)
