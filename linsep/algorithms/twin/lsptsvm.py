"""The least squares projection twin SVM."""

import numpy as np

from linsep.algorithms.twin.problem import PlaneProblem
from linsep.algorithms.twin.projection import Projection, ProjectionTwin
from linsep.solvers.linalg.cholesky import Cholesky


class LSPTSVM(ProjectionTwin):
    """The least squares projection twin SVM.

    It is `PTSVM` with a squared loss, so each direction is one linear system::

        w = (S + C·PᵀP + ridge·I)⁻¹ C·Pᵀ1

    References
    ----------
    Shao, Deng and Yang (2012).

    Examples
    --------
    >>> LSPTSVM().fit([[0], [1], [4], [5]], [0, 0, 1, 1]).predict([[0.5], [4.5]]).tolist()
    [0, 1]
    """

    solver_name = "Cholesky"
    references = ("shao2012",)
    rotation_invariant = True

    def _direction(self, problem: PlaneProblem, rows: Projection, C: float) -> np.ndarray:
        factor = Cholesky(rows.scatter + C * rows.other_scatter, self.ridge)
        return factor.solve(C * rows.other_weights @ rows.other)
