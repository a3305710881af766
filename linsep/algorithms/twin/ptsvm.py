"""The projection twin SVM."""

import numpy as np

from linsep.algorithms.twin.problem import PlaneProblem
from linsep.algorithms.twin.projection import Projection, ProjectionTwin


class PTSVM(ProjectionTwin):
    """The projection twin SVM, reconstructed without its paper.

    With μ and S a class's mean and scatter, and P the other class's rows minus μ, w minimises::

        ½wᵀSw + C Σ max(0, 1 − P_j w) + ½ridge‖w‖²

    Each further direction is found after the earlier ones are projected out. With W a class's
    directions, a row goes to the class with the smaller ‖Wᵀ(x − μ)‖.

    References
    ----------
    Chen, Yang, Ye and Liang (2011).

    Examples
    --------
    >>> PTSVM().fit([[0], [1], [4], [5]], [0, 0, 1, 1]).predict([[0.5], [4.5]]).tolist()
    [0, 1]
    """

    solver_name = "coordinate descent and active set"
    references = ("chen2011",)
    reconstruction = (
        "The projection twin SVM's programme and its further directions are a reconstruction: "
        "the original paper was not available."
    )
    rotation_invariant = True

    def _direction(self, problem: PlaneProblem, rows: Projection, C: float) -> np.ndarray:
        solution = rows.dual.solve_box(1.0, 0.0, C * rows.other_weights)
        problem.converged &= solution.converged
        earlier = 0.0 if problem.multipliers is None else problem.multipliers
        problem.multipliers = earlier + solution.alpha
        return rows.dual.planes_of([solution])[:, 0]
