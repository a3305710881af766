"""MinOver."""

import numpy as np

from linsep.algorithms.constraints import POSITIVE
from linsep.algorithms.estimator import parameter
from linsep.algorithms.hyperplane.base import WidestMarginClassifier
from linsep.solvers.hyperplane.minover import minover
from linsep.solvers.hyperplane.plane import Plane


class MinOver(WidestMarginClassifier):
    """Always learn the worst-placed row, which nears the widest margin. A reconstruction.

    Each step adds to w the signed row z with the least overlap w·z. With a bias, it adds the
    difference between the worst rows of the two classes.

    References
    ----------
    Krauth and Mézard (1987).

    Examples
    --------
    >>> model = MinOver().fit([[2, 1], [3, 3], [0, 1], [-1, 0]], [1, 1, 0, 0])
    >>> round(model.margin_, 1), model.converged_
    (1.0, True)
    """

    tol: float = 0.01
    c: float | None = parameter(
        None, POSITIVE, None, doc="Also stop, as the original does, once every overlap is this."
    )
    min_margin: float = 1e-4
    max_steps: int = parameter(200_000, doc="The cap on updates. Each reads all the rows.")

    solver_name = "MinOver"
    references = ("krauth1987",)
    reconstruction = "Krauth and Mézard's paper was not available; the steps are reconstructed."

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
