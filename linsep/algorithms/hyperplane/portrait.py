"""Vapnik's generalized portrait."""

from numbers import Real
from typing import ClassVar

import numpy as np

from linsep.algorithms.constraints import Interval
from linsep.algorithms.hyperplane.base import COUNT
from linsep.algorithms.hyperplane.widest import WidestMarginClassifier
from linsep.solvers.hyperplane.plane import Plane
from linsep.solvers.hyperplane.portrait import generalized_portrait


class GeneralizedPortrait(WidestMarginClassifier):
    """Algorithm 11-1, modification 1 (Vapnik, 1979): the shortest ψ with x·ψ ≥ 1 and x̄·ψ ≤ k.

    The plane is x·ψ = (1 + k) / 2. With `fit_intercept` a constant 1 is appended to the rows,
    and a portrait exists exactly when the classes are separable; it is not their widest gap.
    Without, its existence depends on k and on the origin, and k = −1 gives the widest margin
    through the origin.

    Parameters
    ----------
    k : the bound on the negative class, under 1.
    group_size : rows admitted at a time; None admits all at once.
    tol : how far a constraint may be broken, as a share of (1 − k) / 2.
    min_margin : the thinnest margin of interest, as a share of the narrowest column's deviation.
    max_steps : the cap on steps of conjugate gradients, and of the exact method if they stall.
    fallback_C : of the soft margin that stands in if the search fails; None for none.

    Examples
    --------
    >>> X, y = [[2, 1], [3, 3], [0, 1], [-1, 0]], [1, 1, 0, 0]
    >>> GeneralizedPortrait(k=0.5, fit_intercept=False).fit(X, y).coef_.round(6).tolist()
    [[0.4, 0.2]]
    """

    solver_name = "conjugate gradients"
    reconstruction = "The control flow is Vapnik's; his formulas were not available."
    _parameter_constraints: ClassVar[dict[str, list]] = {
        **WidestMarginClassifier._parameter_constraints,
        "k": [Interval(Real, None, 1, closed="neither")],
        "group_size": [COUNT, None],
        "fit_intercept": ["boolean"],
    }

    def __init__(
        self,
        k: float = -1.0,
        group_size: int | None = 200,
        tol: float = 1e-4,
        min_margin: float = 1e-6,
        max_steps: int = 5_000_000,
        fit_intercept: bool = True,
        fallback_C: float | None = 1.0,
    ) -> None:
        self.k = k
        self.group_size = group_size
        self.tol = tol
        self.min_margin = min_margin
        self.max_steps = max_steps
        self.fit_intercept = fit_intercept
        self.fallback_C = fallback_C

    def _search(self, X: np.ndarray, signs: np.ndarray) -> Plane:
        return generalized_portrait(
            X,
            signs,
            k=self.k,
            fit_intercept=self.fit_intercept,
            group_size=self.group_size,
            tol=self.tol,
            floor=self._floor(X),
            max_steps=self.max_steps,
        ).plane
