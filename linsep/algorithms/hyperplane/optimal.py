"""Vapnik's optimal hyperplane."""

from typing import ClassVar

import numpy as np

from linsep.algorithms.hyperplane.base import COUNT
from linsep.algorithms.hyperplane.portrait import GeneralizedPortrait
from linsep.algorithms.hyperplane.widest import WidestMarginClassifier
from linsep.solvers.hyperplane.optimal_hyperplane import optimal_hyperplane
from linsep.solvers.hyperplane.plane import Plane


class OptimalHyperplane(WidestMarginClassifier):
    """Algorithm 11-1, modification 2 (Vapnik, 1979): the plane in the middle of the widest gap.

    `coef_` is Vapnik's ψ, whose length is one over the gap: half the weights of a hard-margin SVM.

    Parameters
    ----------
    tol : the margin is at least 1 − tol times the widest.
    pairs_per_round : the worst pairs added after each scan of the rows. Vapnik adds one.
    min_margin : the thinnest margin of interest, as a share of the narrowest column's deviation.
    max_steps : the cap on steps of conjugate gradients, and of the exact method if they stall.
    fallback_C : of the soft margin that stands in if the search fails; None for none.

    Examples
    --------
    >>> model = OptimalHyperplane().fit([[2, 1], [3, 3], [0, 1], [-1, 0]], [1, 1, 0, 0])
    >>> round(model.margin_, 6), model.outcome_
    (1.0, 'converged')
    """

    solver_name = GeneralizedPortrait.solver_name
    reconstruction = GeneralizedPortrait.reconstruction
    _parameter_constraints: ClassVar[dict[str, list]] = {
        **WidestMarginClassifier._parameter_constraints,
        "pairs_per_round": [COUNT],
    }

    def __init__(
        self,
        tol: float = 2e-4,
        pairs_per_round: int = 20,
        min_margin: float = 1e-6,
        max_steps: int = 5_000_000,
        fallback_C: float | None = 1.0,
    ) -> None:
        self.tol = tol
        self.pairs_per_round = pairs_per_round
        self.min_margin = min_margin
        self.max_steps = max_steps
        self.fallback_C = fallback_C

    def _search(self, X: np.ndarray, signs: np.ndarray) -> Plane:
        return optimal_hyperplane(
            X,
            signs,
            tol=self.tol,
            floor=self._floor(X),
            max_steps=self.max_steps,
            pairs_per_round=self.pairs_per_round,
        ).plane
