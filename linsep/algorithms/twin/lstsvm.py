"""The least squares twin SVM."""

from typing import ClassVar

import numpy as np

from linsep.algorithms.twin.base import TwinClassifier
from linsep.algorithms.twin.problem import PlaneProblem
from linsep.solvers.linalg.cholesky import Cholesky
from linsep.solvers.linalg.pencil import Pencil

# A pencil costs about as much as this many Cholesky factors; small ones cost only their calls.
_SOLVES_WORTH_A_PENCIL = 7
_WIDTH_WORTH_A_PENCIL = 100


class LSTSVM(TwinClassifier):
    """The least squares twin SVM (Kumar and Gopal 2009): one linear system for each plane.

    With E the plane's own class and F the other, z minimises ½|Ez|² + ½C|Fz + 1|² + ½ridge|z|².
    That needs only EᵀE and FᵀF, which are summed block by block, so the linear and reduced forms
    take any number of rows. The parameters are those of `TwinClassifier`.

    >>> model = LSTSVM(kernel="linear").fit([[0], [1], [4], [5]], [0, 0, 1, 1])
    >>> model.predict([[0.5], [6]]).tolist()
    [0, 1]
    """

    solver_name = "Cholesky"
    rotation_invariant: ClassVar[bool] = True
    _holds_features: ClassVar[bool] = False

    def solve_plane(self, problem: PlaneProblem, C: float) -> np.ndarray:
        push, other = C * problem.other_weight, problem.other_rows.gram
        if problem.expected_solves < _SOLVES_WORTH_A_PENCIL or len(other) < _WIDTH_WORTH_A_PENCIL:
            return normal_equations(problem, C).solve(-push * other[0])
        pencil = problem.remember("pencil", None, lambda: Pencil(problem.factor, other))
        sums = problem.remember("reduced sums", None, lambda: pencil.reduce(other[:1])[0])
        return pencil.solve(push, -push * sums)


def normal_equations(problem: PlaneProblem, C: float) -> Cholesky:
    """The factor of EᵀE + C·FᵀF + ridge·I, with class weights."""
    matrix = C * problem.other_weight * problem.other_rows.gram
    matrix += problem.own_weight * problem.own_rows.gram
    return Cholesky(matrix, problem.ridge)
