"""The twin SVMs with a bounded loss."""

import numpy as np

from linsep.algorithms.constraints import NOT_NEGATIVE, StrOptions
from linsep.algorithms.contract import Setting
from linsep.algorithms.estimator import parameter
from linsep.algorithms.parts.training_set import TrainingSet
from linsep.algorithms.twin.base import TwinClassifier
from linsep.algorithms.twin.bounded_loss import Bounded
from linsep.algorithms.twin.problem import PlaneProblem
from linsep.solvers.twin.bounded_descent import LOSSES


class BoundedTSVM(TwinClassifier):
    """Wave-TSVM, GL-TSVM and RoBoTS: twins with a bounded loss, reconstructed from their code.

    With E the plane's own class and F the other, z = (b, w) minimises::

        ½‖Ez‖² + C Σ L(1 + F_j z) + ½ridge‖z‖²

    L levels off, so that a row with a wrong label stops pulling. That is not convex: the fit
    descends from z = 0 to a local minimum.

    Attributes
    ----------
    gradient_norm_ : float
        The largest gradient left, as a share of the one at the start.

    References
    ----------
    Akhtar, Tanveer and Arshad. Their code is in WAVE-SVM, GL-TSVM and RoBoTS, at
    https://github.com/mtanveer1.

    Examples
    --------
    >>> model = BoundedTSVM(loss="roboss").fit([[0], [1], [4], [5]], [0, 0, 1, 1])
    >>> model.predict([[0.5], [4.5]]).tolist(), model.gradient_norm_ < 1e-4
    ([0, 1], True)
    """

    solver_name = "preconditioned conjugate gradients"
    references = ("akhtar2024",)
    reconstruction = (
        "The bounded-loss twins are a reconstruction: their losses are integrated from the "
        "gradients in the authors' code, as the papers were not available. The solver is ours."
    )
    rotation_invariant = True

    loss: str = parameter("wave", StrOptions(set(LOSSES)), doc="L. `Bounded` has the formulas.")
    a: float = parameter(
        1.0,
        NOT_NEGATIVE,
        grid=[0.2, 0.5, 1.0, 2.0, 5.0],
        doc="The larger it is, the sooner the loss levels off. The wave loss also searches 0.",
    )
    lam: float = parameter(
        1.0,
        NOT_NEGATIVE,
        grid=[0.0, 0.5, 1.0, 1.5],
        doc="λ. The wave loss levels off at 1/λ, and RoBoSS at λ. Only the wave loss searches it.",
    )

    _largest_gradient: float = 0.0

    def default_grid(self) -> dict[str, list]:
        grid = super().default_grid()
        if self.loss == "wave":  # At a = λ = 0 it is the square loss. The others vanish at a = 0.
            grid["a"].insert(0, 0.0)
        return grid

    def solve_plane(self, problem: PlaneProblem, C: float) -> np.ndarray:
        plane, norm = Bounded(self.loss, self.a, self.lam).descend(problem, C)
        self.gradient_norm_ = self._largest_gradient = max(self._largest_gradient, norm)
        return plane

    def _resolved(self, data: TrainingSet) -> Setting:
        return super()._resolved(data) | {"_largest_gradient": 0.0}

    def _unused_parameters(self) -> set[str]:
        """RoBoSS's λ only multiplies C."""
        return super()._unused_parameters() | (set() if self.loss == "wave" else {"lam"})
