"""The projection twin SVM."""

from typing import ClassVar

import numpy as np

from linsep.algorithms.twin.problem import PlaneProblem
from linsep.algorithms.twin.projection import Projection, ProjectionTwin


class PTSVM(ProjectionTwin):
    """The projection twin SVM (Chen, Yang, Ye and Liang 2011), reconstructed without the paper.

    With μ and S a class's mean and scatter, and P the other class's rows less μ, w minimises
    ½wᵀSw + ½ridge|w|² + CΣξ subject to Pw ≥ 1 − ξ. Up to `n_directions` are found, each after the
    earlier ones are projected out. A row goes to the class with the smaller |Wᵀ(x − μ)|.

    >>> PTSVM().fit([[0], [1], [4], [5]], [0, 0, 1, 1]).predict([[0.5], [4.5]]).tolist()
    [0, 1]
    """

    solver_name = "coordinate descent and active set"
    reconstruction = (
        "The projection twin SVM's programme and its further directions are a reconstruction: "
        "the original paper was not available."
    )
    rotation_invariant: ClassVar[bool] = True

    def _direction(self, problem: PlaneProblem, rows: Projection, C: float) -> np.ndarray:
        solution = rows.dual.solve_box(1.0, 0.0, C * rows.other_weights)
        problem.converged &= solution.converged
        earlier = 0.0 if problem.multipliers is None else problem.multipliers
        problem.multipliers = earlier + solution.alpha
        return rows.dual.planes_of([solution])[:, 0]
