"""The pocket algorithms."""

from typing import Any

import numpy as np

from linsep.algorithms.constraints import COUNT, StrOptions
from linsep.algorithms.estimator import parameter
from linsep.algorithms.hyperplane.base import SEED, PlaneClassifier, generator
from linsep.solvers.hyperplane.plane import OUTCOMES, Plane, plane_of, signed_patterns
from linsep.solvers.hyperplane.pocket import best_so_far, gallant


class Pocket(PlaneClassifier):
    """Run the perceptron rule, and keep its best weights aside. A reconstruction.

    It seeks the plane with the fewest training errors, on classes that may overlap.

    References
    ----------
    Gallant (1990).

    Examples
    --------
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    >>> Pocket(random_state=0).fit(X, y).score(X, y)
    0.75
    """

    variant: str = parameter(
        "ratchet",
        StrOptions({"ratchet", "gallant", "best_so_far"}),
        doc="'gallant' keeps weights that have a longer run of right answers than the last kept. "
        "'ratchet' also asks that they make fewer errors. 'best_so_far' takes the rows in order, "
        "and counts the errors after every update.",
    )
    max_steps: int = parameter(
        200_000, COUNT, doc="The cap on rows presented. It stops sooner only with no errors left."
    )
    random_state: Any = SEED

    solver_name = "pocket"
    references = ("gallant1990",)
    reconstruction = "Gallant's paper was not available; his two variants are reconstructed."

    def _search(self, X: np.ndarray, signs: np.ndarray) -> Plane:
        Z = signed_patterns(X, signs, self.fit_intercept)
        if self.variant == "best_so_far":
            w, steps, code = best_so_far(Z, signs > 0, self.max_steps)
        else:
            w, steps, code = gallant(
                Z, self.variant == "ratchet", self.max_steps, generator(self.random_state)
            )
        return plane_of(w, self.fit_intercept, steps, OUTCOMES[code])
