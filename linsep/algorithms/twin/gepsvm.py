"""The proximal SVM by generalised eigenvalues."""

import numpy as np
from scipy.linalg import eigh

from linsep.algorithms.estimator import fixed, parameter, powers_of_two
from linsep.algorithms.parts.pairwise import ClassWeight
from linsep.algorithms.twin.base import DEFAULT_RIDGE, TwinClassifier
from linsep.algorithms.twin.problem import PlaneProblem


class GEPSVM(TwinClassifier):
    """The generalised eigenvalue proximal SVM.

    With E the plane's own class and F the other, z = (b, w) minimises::

        (‖Ez‖² + ridge‖z‖²) / ‖Fz‖²

    The other class may lie on both sides, so the planes can follow classes that cross. There is no
    C, and the default grid tunes `ridge` in its place. Nor are there class weights: in this ratio
    they would only rescale the ridge.

    References
    ----------
    Mangasarian and Wild (2006).

    Examples
    --------
    >>> X, y = [[1, 1], [2, 2], [-1, -1], [1, -1], [2, -2], [-1, 1]], [0, 0, 0, 1, 1, 1]
    >>> GEPSVM(kernel="linear").fit(X, y).predict([[-3, -3], [-3, 3]]).tolist()
    [0, 1]
    """

    solver_name = "symmetric eigenproblem"
    references = ("mangasarian2006",)
    rotation_invariant = True
    _holds_features = False

    C: float = fixed(1.0)
    C2: float | None = fixed(None)
    class_weight: ClassWeight = fixed(None)
    ridge: float = parameter(DEFAULT_RIDGE, grid=powers_of_two(-7, 7))
    decision: str = "distance"

    def solve_plane(self, problem: PlaneProblem, C: float) -> np.ndarray:
        # FᵀF is singular with a kernel, so maximise the reciprocal.
        other = problem.space.classes[1 - problem.side].weighted_gram(problem.other_weight)
        whitened = problem.factor.whiten_square(other)
        last = len(whitened) - 1
        (spread,), vector = eigh(whitened, subset_by_index=(last, last), check_finite=False)
        plane = problem.factor.unwhiten(vector[:, 0]) * np.sqrt(other[0, 0] / spread)
        return -plane if other[0] @ plane > 0 else plane

    def _margin_levels(self) -> tuple[tuple[float, ...], ...]:
        return (), ()
