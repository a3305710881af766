"""The twin SVMs with a bounded loss."""

from typing import Any, ClassVar

import numpy as np

from linsep.algorithms.constraints import StrOptions
from linsep.algorithms.parts.parameters import NOT_NEGATIVE, parameter, with_parameters
from linsep.algorithms.parts.training_set import TrainingSet
from linsep.algorithms.twin.base import TwinClassifier
from linsep.algorithms.twin.bounded_loss import Bounded
from linsep.algorithms.twin.problem import PlaneProblem
from linsep.solvers.twin.bounded_descent import LOSSES


@with_parameters
class BoundedTSVM(TwinClassifier):
    """Wave-TSVM, GL-TSVM and RoBoTS (Akhtar, Tanveer and Arshad), reconstructed from their code.

    Each plane minimises ½|Ez|² + C Σ L(1 + F_j z) + ½ridge|z|², where L levels off, so that a row
    with a wrong label stops pulling. That is not convex: the fit descends from z = 0 to a local
    minimum. `gradient_norm_` is the largest gradient left, as a share of the one at the start.

    >>> model = BoundedTSVM(loss="roboss").fit([[0], [1], [4], [5]], [0, 0, 1, 1])
    >>> model.predict([[0.5], [4.5]]).tolist(), model.gradient_norm_ < 1e-4
    ([0, 1], True)

    Parameters, beyond those of `TwinClassifier`
    ----------
    loss : "wave", "guardian" or "roboss". `Bounded` has the formulas.
    a : the larger it is, the sooner the loss levels off.
    lam : λ. The wave loss levels off at 1/λ and RoBoSS at λ. The guardian loss has none.
    """

    solver_name = "preconditioned conjugate gradients"
    reconstruction = (
        "The bounded-loss twins are a reconstruction: their losses are integrated from the "
        "gradients in the authors' code, as the papers were not available. The solver is ours."
    )
    rotation_invariant: ClassVar[bool] = True

    loss: str = parameter("wave", StrOptions(set(LOSSES)))
    a: float = parameter(1.0, NOT_NEGATIVE, grid=[0.2, 0.5, 1.0, 2.0, 5.0])
    lam: float = parameter(1.0, NOT_NEGATIVE, grid=[0.0, 0.5, 1.0, 1.5])

    def default_grid(self) -> dict[str, list]:
        grid = super().default_grid()
        if self.loss == "wave":  # At a = λ = 0 it is the square loss. The others vanish at a = 0.
            grid["a"].insert(0, 0.0)
        return grid

    def solve_plane(self, problem: PlaneProblem, C: float) -> np.ndarray:
        plane, norm = Bounded(self.loss, self.a, self.lam).descend(problem, C)
        norms = vars(self)["_gradient_norms"]
        norms.append(norm)
        self.gradient_norm_: float = max(norms)
        return plane

    def _settled(self, data: TrainingSet) -> dict[str, Any]:
        return super()._settled(data) | {"_gradient_norms": []}

    def _idle_parameters(self) -> set[str]:
        """RoBoSS's λ only multiplies C."""
        return super()._idle_parameters() | (set() if self.loss == "wave" else {"lam"})
