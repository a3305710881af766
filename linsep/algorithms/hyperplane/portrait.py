"""Vapnik's generalized portrait."""

from numbers import Real

import numpy as np

from linsep.algorithms.constraints import COUNT, Interval
from linsep.algorithms.estimator import parameter
from linsep.algorithms.hyperplane.base import WidestMarginClassifier
from linsep.solvers.hyperplane.plane import Plane
from linsep.solvers.hyperplane.portrait import generalized_portrait


class GeneralizedPortrait(WidestMarginClassifier):
    """Vapnik's algorithm 11-1, modification 1: the shortest ψ with x·ψ ≥ 1 and x̄·ψ ≤ k.

    x are the positive rows and x̄ the negative, and the plane is x·ψ = (1 + k)/2. With
    `fit_intercept` a constant 1 is appended to the rows. A portrait then exists exactly when the
    classes are separable, but it is not their widest gap. Without, its existence depends on k and
    on the origin, and k = −1 gives the widest margin through the origin. The formulas are a
    reconstruction.

    References
    ----------
    Vapnik (1979). Восстановление зависимостей по эмпирическим данным, chapter XI.

    Examples
    --------
    >>> X, y = [[2, 1], [3, 3], [0, 1], [-1, 0]], [1, 1, 0, 0]
    >>> GeneralizedPortrait(k=0.5, fit_intercept=False).fit(X, y).coef_.round(6).tolist()
    [[0.4, 0.2]]
    """

    k: float = parameter(
        -1.0, Interval(Real, None, 1, closed="neither"), doc="The bound on the negative class."
    )
    group_size: int | None = parameter(
        200, COUNT, None, doc="Rows admitted at a time. None admits all at once."
    )
    tol: float = parameter(1e-4, doc="How far a constraint may be broken, as a share of (1 − k)/2.")
    min_margin: float = 1e-6
    max_steps: int = 5_000_000

    solver_name = "conjugate gradients"
    references = ("vapnik1979",)
    reconstruction = "The control flow is Vapnik's; his formulas were not available."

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
