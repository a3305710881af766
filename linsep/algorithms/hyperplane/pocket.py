"""The pocket algorithms."""

from typing import Any, ClassVar

import numpy as np

from linsep.algorithms.constraints import StrOptions
from linsep.algorithms.hyperplane.base import COUNT, PlaneClassifier
from linsep.solvers.hyperplane.plane import OUTCOMES, Plane, plane_of, signed_patterns
from linsep.solvers.hyperplane.pocket import best_so_far, gallant


class Pocket(PlaneClassifier):
    """Run the perceptron rule, and keep its best weights aside (Gallant, 1990).

    Parameters
    ----------
    variant : "ratchet" keeps weights that both last longer and err less than those kept before;
        "gallant" asks only that they last longer; "best_so_far" takes the rows in order and
        counts the errors after every update.
    max_steps : the cap on rows presented. The search ends sooner only with no errors left.

    Examples
    --------
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    >>> Pocket(random_state=0).fit(X, y).score(X, y)
    0.75
    """

    solver_name = "pocket"
    reconstruction = "Gallant's paper was not available; his two variants are reconstructed."
    _parameter_constraints: ClassVar[dict[str, list]] = {
        "variant": [StrOptions({"ratchet", "gallant", "best_so_far"})],
        "max_steps": [COUNT],
        "fit_intercept": ["boolean"],
        "random_state": ["random_state"],
    }

    def __init__(
        self,
        variant: str = "ratchet",
        max_steps: int = 200_000,
        fit_intercept: bool = True,
        random_state: Any = None,
    ) -> None:
        self.variant = variant
        self.max_steps = max_steps
        self.fit_intercept = fit_intercept
        self.random_state = random_state

    def _search(self, X: np.ndarray, signs: np.ndarray) -> Plane:
        Z = signed_patterns(X, signs, self.fit_intercept)
        if self.variant == "best_so_far":
            w, steps, code = best_so_far(Z, signs > 0, self.max_steps)
        else:
            w, steps, code = gallant(
                Z, self.variant == "ratchet", self.max_steps, self._generator()
            )
        return plane_of(w, self.fit_intercept, steps, OUTCOMES[code])
