"""Vapnik's algorithm 11-2, for classes that overlap."""

from numbers import Integral

import numpy as np

from linsep.algorithms.constraints import COUNT, Options
from linsep.algorithms.estimator import fixed, parameter
from linsep.algorithms.hyperplane.base import Dichotomy, PlaneFit, WidestMarginClassifier
from linsep.algorithms.hyperplane.portrait import GeneralizedPortrait
from linsep.solvers.hyperplane.optimal_hyperplane import optimal_hyperplane
from linsep.solvers.hyperplane.plane import Outcome, in_original_units, standardised
from linsep.solvers.hyperplane.portrait import Portrait, generalized_portrait
from linsep.solvers.hyperplane.pruning import prune, put_back


class PrunedHyperplane(WidestMarginClassifier):
    """Vapnik's algorithm 11-2: remove the most obstructive row until the rest is separable.

    Rows are chosen on standardised columns, so units do not affect the choice. The model is the
    optimal hyperplane of the rows that stay, and `margin_` is theirs. The formulas are a
    reconstruction.

    Attributes
    ----------
    removed_rows_ : array
        The rows removed, counted from 0, in the order of removal.

    References
    ----------
    Vapnik (1979). Восстановление зависимостей по эмпирическим данным, chapter XI.

    Examples
    --------
    >>> X, y = [[0], [1], [2], [3], [4], [7], [8], [9]], [1, 0, 0, 0, 0, 1, 1, 1]
    >>> PrunedHyperplane().fit(X, y).removed_rows_.tolist()
    [0]
    """

    modification: int = parameter(
        1,
        Options(Integral, {1, 2}),
        doc="That of algorithm 11-1: 1 is the portrait with k = −1, and 2 the optimal hyperplane.",
    )
    group_size: int | None = parameter(
        2000,
        COUNT,
        None,
        doc="Rows admitted at a time in modification 1. One group removes the fewest rows.",
    )
    put_back: bool = parameter(
        False,
        "boolean",
        doc="Afterwards take back each removed row that leaves the set separable (our addition).",
    )
    tol: float = 2e-4
    min_margin: float = parameter(
        1e-6, doc="The thinnest margin that counts as separating, in standard deviations."
    )
    max_steps: int = 5_000_000
    max_removed: int = parameter(2000, COUNT, doc="The cap on rows removed.")
    fit_intercept: bool = fixed(True)

    solver_name = GeneralizedPortrait.solver_name
    references = GeneralizedPortrait.references
    reconstruction = GeneralizedPortrait.reconstruction

    def diagnostics(self) -> dict[str, object]:
        return super().diagnostics() | {"removed_rows": len(self.removed_rows_)}

    def _fit_plane(self, X: np.ndarray, signs: np.ndarray) -> PlaneFit:
        Z, centre, scale = standardised(X)
        separate = self._portrait if self.modification == 1 else self._pairs
        pruning = prune(Z, signs, separate, max_steps=self.max_steps, max_removed=self.max_removed)
        if pruning.plane.outcome == Outcome.CONVERGED and self.put_back:
            pruning = put_back(Z, signs, self._pairs, pruning, max_steps=self.max_steps)
        plane, removed = in_original_units(pruning.plane, centre, scale), pruning.removed
        if plane.outcome != Outcome.CONVERGED:
            fit = self._or_fallback(PlaneFit.of(plane, X, signs), X, signs)
            return fit._replace(removed=removed)

        X, signs = np.delete(X, removed, axis=0), np.delete(signs, removed)
        if np.ptp(signs) > 0:
            widest = self._pairs(X, signs, self.max_steps - plane.steps, self._floor(X)).plane
            steps = plane.steps + widest.steps
            plane = (widest if widest.outcome == Outcome.CONVERGED else plane)._replace(steps=steps)
        return PlaneFit.of(plane, X, signs)._replace(errors=len(removed), removed=removed)

    def _portrait(self, X: np.ndarray, signs: np.ndarray, max_steps: int) -> Portrait:
        return generalized_portrait(
            X,
            signs,
            k=-1.0,
            fit_intercept=True,
            group_size=self.group_size,
            tol=self.tol,
            floor=self.min_margin,
            max_steps=max_steps,
        )

    def _pairs(
        self, X: np.ndarray, signs: np.ndarray, max_steps: int, floor: float | None = None
    ) -> Portrait:
        floor = floor or self.min_margin
        return optimal_hyperplane(X, signs, tol=self.tol, floor=floor, max_steps=max_steps)

    def _store_planes(self, X: np.ndarray, problems: list[Dichotomy], fits: list[PlaneFit]) -> None:
        super()._store_planes(X, problems, fits)
        rows = np.arange(len(X))
        removed = (
            rows[problem.rows][row]
            for problem, fit in zip(problems, fits, strict=True)
            for row in fit.removed
        )
        self.removed_rows_ = np.array(list(dict.fromkeys(removed)), int)
