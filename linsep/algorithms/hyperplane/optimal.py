"""Vapnik's optimal hyperplane."""

import numpy as np

from linsep.algorithms.constraints import COUNT
from linsep.algorithms.estimator import fixed, parameter
from linsep.algorithms.hyperplane.base import WidestMarginClassifier
from linsep.algorithms.hyperplane.portrait import GeneralizedPortrait
from linsep.solvers.hyperplane.optimal_hyperplane import optimal_hyperplane
from linsep.solvers.hyperplane.plane import Plane


class OptimalHyperplane(WidestMarginClassifier):
    """Vapnik's algorithm 11-1, modification 2: the plane in the middle of the widest gap.

    It finds the shortest ψ with (x − x̄)·ψ ≥ 1 for every row x of one class and x̄ of the other.
    `coef_` is ψ, whose length is one over the gap: half the weights of a hard-margin SVM. The
    formulas are a reconstruction.

    References
    ----------
    Vapnik (1979). Восстановление зависимостей по эмпирическим данным, chapter XI.

    Examples
    --------
    >>> model = OptimalHyperplane().fit([[2, 1], [3, 3], [0, 1], [-1, 0]], [1, 1, 0, 0])
    >>> round(model.margin_, 6), model.outcome_
    (1.0, 'converged')
    """

    tol: float = 2e-4
    pairs_per_round: int = parameter(
        20, COUNT, doc="The worst pairs added after each scan of the rows. Vapnik adds one."
    )
    min_margin: float = 1e-6
    max_steps: int = 5_000_000
    fit_intercept: bool = fixed(True)

    solver_name = GeneralizedPortrait.solver_name
    references = GeneralizedPortrait.references
    reconstruction = GeneralizedPortrait.reconstruction

    def _search(self, X: np.ndarray, signs: np.ndarray) -> Plane:
        return optimal_hyperplane(
            X,
            signs,
            tol=self.tol,
            floor=self._floor(X),
            max_steps=self.max_steps,
            pairs_per_round=self.pairs_per_round,
        ).plane
