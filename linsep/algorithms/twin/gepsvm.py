"""The proximal SVM by generalised eigenvalues."""

from typing import Any, ClassVar

import numpy as np
from scipy.linalg import eigh

from linsep.algorithms.twin.base import DEFAULT_RIDGE, TwinClassifier
from linsep.algorithms.twin.problem import PlaneProblem


class GEPSVM(TwinClassifier):
    """The generalised eigenvalue proximal SVM (Mangasarian and Wild 2006).

    With E the plane's own class and F the other, z minimises (|Ez|² + ridge|z|²) / |Fz|². The other
    class may lie on both sides, so the planes can follow classes that cross. There is no C, and
    the default grid tunes `ridge` in its place. Nor are there class weights: in this ratio they
    would only rescale the ridge.

    >>> X, y = [[1, 1], [2, 2], [-1, -1], [1, -1], [2, -2], [-1, 1]], [0, 0, 0, 1, 1, 1]
    >>> GEPSVM(kernel="linear").fit(X, y).predict([[-3, -3], [-3, 3]]).tolist()
    [0, 1]
    """

    solver_name = "symmetric eigenproblem"
    rotation_invariant: ClassVar[bool] = True
    _holds_features: ClassVar[bool] = False
    C, C2, class_weight = 1.0, None, None

    def __init__(
        self,
        kernel: str = "rbf",
        sigma: float = 1.0,
        ridge: float = DEFAULT_RIDGE,
        decision: str = "distance",
        n_centers: int | None = None,
        random_state: Any = 0,
    ) -> None:
        self.kernel = kernel
        self.sigma = sigma
        self.ridge = ridge
        self.decision = decision
        self.n_centers = n_centers
        self.random_state = random_state

    def default_grid(self) -> dict[str, list]:
        grid = super().default_grid()
        grid["ridge"] = grid.pop("C")
        return grid

    def solve_plane(self, problem: PlaneProblem, C: float) -> np.ndarray:
        # FᵀF is singular with a kernel, so maximise the reciprocal.
        other = problem.other_rows
        whitened = problem.factor.whiten_square(other.gram)
        last = len(whitened) - 1
        (spread,), vector = eigh(whitened, subset_by_index=(last, last), check_finite=False)
        plane = problem.factor.unwhiten(vector[:, 0]) * np.sqrt(other.count / spread)
        return -plane if other.gram[0] @ plane > 0 else plane
