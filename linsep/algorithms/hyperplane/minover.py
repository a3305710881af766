"""MinOver."""

from typing import ClassVar

import numpy as np

from linsep.algorithms.hyperplane.base import POSITIVE
from linsep.algorithms.hyperplane.widest import WidestMarginClassifier
from linsep.solvers.hyperplane.minover import minover
from linsep.solvers.hyperplane.plane import Plane


class MinOver(WidestMarginClassifier):
    """Always learn the worst-placed row (Krauth and Mézard, 1987); this nears the widest margin.

    With a bias it learns the difference between the worst rows of the two classes.

    Parameters
    ----------
    tol : stop when the margin is proved to be within this share of the widest.
    c : also stop, as the original does, when every overlap w·z has reached this.
    min_margin : the thinnest margin of interest, as a share of the narrowest column's deviation.
    max_steps : the cap on updates. Each reads all the rows.
    fallback_C : of the soft margin that stands in if the search fails; None for none.

    Examples
    --------
    >>> model = MinOver().fit([[2, 1], [3, 3], [0, 1], [-1, 0]], [1, 1, 0, 0])
    >>> round(model.margin_, 1), model.converged_
    (1.0, True)
    """

    solver_name = "MinOver"
    reconstruction = "Krauth and Mézard's paper was not available; the steps are reconstructed."
    _parameter_constraints: ClassVar[dict[str, list]] = {
        **WidestMarginClassifier._parameter_constraints,
        "c": [POSITIVE, None],
        "fit_intercept": ["boolean"],
    }

    def __init__(
        self,
        tol: float = 0.01,
        c: float | None = None,
        min_margin: float = 1e-4,
        max_steps: int = 200_000,
        fit_intercept: bool = True,
        fallback_C: float | None = 1.0,
    ) -> None:
        self.tol = tol
        self.c = c
        self.min_margin = min_margin
        self.max_steps = max_steps
        self.fit_intercept = fit_intercept
        self.fallback_C = fallback_C

    def _search(self, X: np.ndarray, signs: np.ndarray) -> Plane:
        return minover(
            X,
            signs,
            fit_intercept=self.fit_intercept,
            tol=self.tol,
            floor=self._floor(X),
            max_steps=self.max_steps,
            c=float(self.c or np.inf),
        )
