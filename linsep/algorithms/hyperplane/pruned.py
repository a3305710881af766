"""Vapnik's algorithm 11-2, for classes that overlap."""

from numbers import Integral
from typing import Any, ClassVar

import numpy as np

from linsep.algorithms.constraints import Options
from linsep.algorithms.hyperplane.base import COUNT, PlaneFit, Problem
from linsep.algorithms.hyperplane.portrait import GeneralizedPortrait
from linsep.algorithms.hyperplane.widest import WidestMarginClassifier
from linsep.solvers.hyperplane.optimal_hyperplane import optimal_hyperplane
from linsep.solvers.hyperplane.plane import Outcome, in_original_units, standardised
from linsep.solvers.hyperplane.portrait import Portrait, generalized_portrait
from linsep.solvers.hyperplane.pruning import prune, put_back


class PrunedHyperplane(WidestMarginClassifier):
    """Algorithm 11-2 (Vapnik, 1979): remove the most obstructive row until the rest is separable.

    Rows are chosen on standardised columns, so units do not move the choice. The model is the
    optimal hyperplane of the rows that stay, and `margin_` is theirs. `removed_rows_` lists the
    others, counted from 0, in the order of removal.

    Parameters
    ----------
    modification : of algorithm 11-1: 1, the portrait with k = −1, or 2, the pairs.
    group_size : rows admitted at a time in modification 1. One group removes the fewest rows.
    put_back : afterwards take back each removed row that leaves the set separable (our addition).
    tol : the final margin is at least 1 − tol times the widest.
    min_margin : the thinnest margin that counts as separating, in standard deviations.
    max_steps, max_removed : the caps on steps of conjugate gradients and on rows removed.
    fallback_C : of the soft margin that stands in if a cap is reached; None for none.

    Examples
    --------
    >>> X, y = [[0], [1], [2], [3], [4], [7], [8], [9]], [1, 0, 0, 0, 0, 1, 1, 1]
    >>> PrunedHyperplane().fit(X, y).removed_rows_.tolist()
    [0]
    """

    solver_name = GeneralizedPortrait.solver_name
    reconstruction = GeneralizedPortrait.reconstruction
    _parameter_constraints: ClassVar[dict[str, list]] = {
        **WidestMarginClassifier._parameter_constraints,
        "modification": [Options(Integral, {1, 2})],
        "group_size": [COUNT, None],
        "put_back": ["boolean"],
        "max_removed": [COUNT],
    }

    def __init__(
        self,
        modification: int = 1,
        group_size: int | None = 2000,
        put_back: bool = False,
        tol: float = 2e-4,
        min_margin: float = 1e-6,
        max_steps: int = 5_000_000,
        max_removed: int = 2000,
        fallback_C: float | None = 1.0,
    ) -> None:
        self.modification = modification
        self.group_size = group_size
        self.put_back = put_back
        self.tol = tol
        self.min_margin = min_margin
        self.max_steps = max_steps
        self.max_removed = max_removed
        self.fallback_C = fallback_C

    def diagnostics(self) -> dict[str, Any]:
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

    def _keep(self, X: np.ndarray, problems: list[Problem], fits: list[PlaneFit]) -> None:
        super()._keep(X, problems, fits)
        rows = np.arange(len(X))
        removed = (
            rows[problem.rows][row]
            for problem, fit in zip(problems, fits, strict=True)
            for row in fit.removed
        )
        self.removed_rows_ = np.array(list(dict.fromkeys(removed)), int)
