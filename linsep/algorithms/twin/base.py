"""The base class of twin SVMs."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any, ClassVar, Self

import numpy as np

from linsep.algorithms.constraints import Interval, StrOptions
from linsep.algorithms.parts.features import FeatureSpace, TrainingPair
from linsep.algorithms.parts.kernels import check_memory
from linsep.algorithms.parts.pair_model import TIE_TOLERANCE, PairModel
from linsep.algorithms.parts.pairwise import NOT_NEGATIVE, POSITIVE, ClassWeight, PairwiseClassifier
from linsep.algorithms.twin.problem import PlaneProblem

DEFAULT_RIDGE = 2.0**-7
_SQUARE_MATRICES_HELD = 12


class TwinClassifier(PairwiseClassifier):
    """Fits a plane near each class, and gives a row to the class whose plane is nearer.

    A new variant overrides `solve_plane`. Kernels, labels, one-against-one voting, the decision
    rule and the sharing of work across a grid come from here.

    >>> class HalfMargin(TwinClassifier):
    ...     def solve_plane(self, problem, C):
    ...         return problem.solve_dual(upper=C * problem.other_weight, margin=0.5)
    >>> HalfMargin().fit([[0], [1], [4], [5]], ["a", "a", "b", "b"]).predict([[4.5]]).tolist()
    ['b']

    Parameters
    ----------
    C : the weight on pushing the other class away from the plane of `classes_[1]`.
    C2 : the same for the plane of `classes_[0]`; by default C.
    kernel : "rbf", exp(−|x − x′|²/2σ²), or "linear".
    sigma : the kernel's width σ.
    ridge : the penalty on |w|² + b².
    decision : compare the planes' absolute values ("value"), or divide them by |w| ("distance").
    n_centers : use this many random training rows as the kernel's centres, and not all.
    class_weight : "balanced", or a weight for each class, on its rows' loss in both planes.
    random_state : picks the centres.
    """

    _parameter_constraints: ClassVar[dict[str, list]] = {
        **PairwiseClassifier._parameter_constraints,
        "C2": [POSITIVE, None],
        "ridge": [NOT_NEGATIVE],
        "decision": [StrOptions({"value", "distance"})],
        "n_centers": [Interval(Integral, 1, None, closed="left"), None],
        "random_state": ["random_state"],
    }
    # True if rotating the features only rotates the planes. A wide kernel's features are then
    # replaced by their few directions that the ridge does not silence.
    rotation_invariant: ClassVar[bool] = False
    # With a larger share of directions left, changing to them costs more than it saves.
    _share_worth_a_basis: ClassVar[float] = 0.7
    _holds_features: ClassVar[bool] = True

    def __init__(
        self,
        C: float = 1.0,
        C2: float | None = None,
        kernel: str = "rbf",
        sigma: float = 1.0,
        ridge: float = DEFAULT_RIDGE,
        decision: str = "value",
        n_centers: int | None = None,
        class_weight: ClassWeight = None,
        random_state: Any = 0,
    ) -> None:
        self.C = C
        self.C2 = C2
        self.kernel = kernel
        self.sigma = sigma
        self.ridge = ridge
        self.decision = decision
        self.n_centers = n_centers
        self.class_weight = class_weight
        self.random_state = random_state

    def solve_plane(self, problem: PlaneProblem, C: float) -> np.ndarray:
        """The plane z = (b, w) with `problem.own @ z` near 0 and `problem.other @ z` near −1.

        It is called for each class in turn. Use the C given, which is C2 for the negative class.
        """
        raise NotImplementedError(f"{type(self).__name__} must define solve_plane(problem, C)")

    def check_size(self, rows: int, features: int) -> None:
        if self.kernel == "linear":
            width, mend = features, "Use fewer features, or the rbf kernel with n_centers."
        else:
            width = min(rows, self.n_centers or rows)
            mend = "Set n_centers, to 500 say, for a reduced kernel on that many of the rows."
        check_memory(width, width, _SQUARE_MATRICES_HELD, mend)
        if self._holds_features:
            check_memory(rows, width, 4, mend)

    def _penalties(self) -> tuple[float, float]:
        """C for the negative class's plane, then for the positive's."""
        return float(self.C if self.C2 is None else self.C2), float(self.C)

    def _space(self, pair: TrainingPair) -> FeatureSpace:
        if self.kernel == "linear":
            return pair.linear_space
        if self.n_centers is not None and self.n_centers < len(pair.X):
            return pair.reduced_space(self.sigma, self.n_centers, self.random_state)
        # Leaving out a direction of size s moves the planes' values by about s²/ridge.
        negligible = 1e-6 * self.ridge**0.5 * self.rotation_invariant
        return pair.exact_space(self.sigma, negligible, self._share_worth_a_basis)

    def _problems(self, pair: TrainingPair, weights: tuple[float, float]) -> list[PlaneProblem]:
        space = self._space(pair)

        def pose() -> list[PlaneProblem]:
            return [PlaneProblem(space, side, weights, self.ridge) for side in (0, 1)]

        # Kept by the space, they would form a cycle, and their matrices would outlive the fit.
        return pair.remember("problems", (space, weights, self.ridge), pose)

    def _fit_path(
        self, pair: TrainingPair, weights: tuple[float, float], path: Sequence[Self]
    ) -> list[PairModel]:
        problems = self._problems(pair, weights)
        space = problems[0].space
        penalties = [variant._penalties() for variant in path]
        planes, converged = {}, {}
        for side, problem in enumerate(problems):
            distinct = sorted({both[side] for both in penalties})
            problem.expected_solves = len(distinct)
            for C in distinct:
                problem.converged = True
                plane = np.asarray(self.solve_plane(problem, C), dtype=float)
                # By convention the positive class lies at +1 from the negative class's plane.
                planes[side, C] = space.on_centres(
                    (plane if side else -plane).reshape(len(plane), -1)
                )
                converged[side, C] = bool(problem.converged)
        return [
            self._model(
                pair,
                space,
                np.hstack([planes[0, negative], planes[1, positive]]),
                converged[0, negative] and converged[1, positive],
            )
            for negative, positive in penalties
        ]

    def _model(
        self, pair: TrainingPair, space: FeatureSpace, planes: np.ndarray, converged: bool
    ) -> PairModel:
        if not np.isfinite(planes).all():
            raise ValueError(f"{type(self).__name__} found a plane that is not finite")
        model = PairModel(planes, space.centres, self.sigma, pair.larger_class, converged)
        if self.decision == "distance":
            normals = planes[1:]
            images = normals if space.kernel is None else space.kernel @ normals
            lengths = np.sqrt(np.abs((normals * images).sum(axis=0)))
            # A normal counts as zero if it cannot move the plane's value by more than a tie.
            reach = np.ptp(pair.X) if space.kernel is None else 1.0
            has_normal = lengths * reach > TIE_TOLERANCE
            if has_normal.reshape(2, -1).any(axis=1).all():
                model.scales = np.divide(1, lengths, out=np.zeros_like(lengths), where=has_normal)
        return model
