"""The base class of twin SVMs."""

from collections.abc import Sequence
from typing import Any, ClassVar, Self

import numpy as np

from linsep.algorithms.constraints import StrOptions
from linsep.algorithms.parts.feature_rows import Weights
from linsep.algorithms.parts.features import (
    ExactKernel,
    Explicit,
    Features,
    FeatureSpace,
    MergedRows,
    ReducedKernel,
)
from linsep.algorithms.parts.kernels import check_memory
from linsep.algorithms.parts.pair_model import PairModel
from linsep.algorithms.parts.pairwise import RandomFeatureClassifier
from linsep.algorithms.parts.parameters import (
    COUNT,
    NOT_NEGATIVE,
    POSITIVE,
    parameter,
    with_parameters,
)
from linsep.algorithms.parts.training_pair import TrainingPair
from linsep.algorithms.twin.parts import Parts, RowWeights
from linsep.algorithms.twin.planes import Planes, twin_models
from linsep.algorithms.twin.problem import PlaneProblem

DEFAULT_RIDGE = 2.0**-7


@with_parameters
class TwinClassifier(RandomFeatureClassifier):
    """Fits a plane near each class, and gives a row to the class whose plane is nearer.

    A new variant picks its `parts`, or overrides `solve_plane`. Kernels, labels, one-against-one
    voting, the decision rule and the sharing of work across a grid come from here.

    >>> class HalfMargin(TwinClassifier):
    ...     def solve_plane(self, problem, C):
    ...         return problem.solve_dual(upper=C * problem.other_weight, margin=0.5)
    >>> HalfMargin().fit([[0], [1], [4], [5]], ["a", "a", "b", "b"]).predict([[4.5]]).tolist()
    ['b']

    Parameters
    ----------
    C : the weight on pushing the other class away from the plane of `classes_[1]`.
    C2 : the same for the plane of `classes_[0]`; by default C.
    kernel : "rbf", exp(−|x − x′|²/2σ²); "poly", (x·x′/2σ² + coef0)^degree; "linear"; or "random",
        which adds the outputs of `n_hidden` random nodes with this `activation` to each row.
    sigma : σ. "scale" is √(features · variance / 2) over all training rows, and "2*scale" twice
        that. The number used is kept as `sigma_`.
    ridge : the penalty on |w|² + b².
    decision : compare the planes' absolute values ("value"), or divide them by |w| ("distance").
    n_centers : use this many random training rows as the kernel's centres, and not all.
    class_weight : "balanced", or a weight for each class, on its rows' loss in both planes.
    random_state : picks the centres, and the random nodes' weights.
    probability : whether `fit` also prepares `predict_proba`, which takes six more fits.
    """

    C2: float | None = parameter(None, POSITIVE, None)
    ridge: float = parameter(DEFAULT_RIDGE, NOT_NEGATIVE)
    decision: str = parameter("value", StrOptions({"value", "distance"}))
    n_centers: int | None = parameter(None, COUNT, None)

    # True if rotating the features only rotates the planes. Wide features are then replaced by
    # their few directions that the ridge does not silence. A subclass does not inherit it.
    rotation_invariant: ClassVar[bool] = False
    # With a larger share of directions left, changing to them costs more than it saves.
    _share_worth_a_basis: ClassVar[float] = 0.4
    _holds_features: ClassVar[bool] = True
    _square_matrices_held: ClassVar[int] = 12

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.rotation_invariant = vars(cls).get("rotation_invariant", False)

    def parts(self) -> Parts:
        """This method's loss, rows and row weights, given its parameters other than C and C2."""
        return Parts()

    def solve_plane(self, problem: PlaneProblem, C: float) -> np.ndarray:
        """The plane z = (b, w) with `problem.own @ z` near 0 and `problem.other @ z` near −1.

        It is called for each class in turn. Use the C given, which is C2 for the negative class.
        """
        loss = self.parts().loss
        if loss is None:
            name = type(self).__name__
            raise NotImplementedError(f"{name} must define solve_plane(problem, C), or a loss")
        return loss.solve(problem, C)

    def check_size(self, rows: int, features: int) -> None:
        if self.kernel in ("linear", "random"):
            width = features + (self.n_hidden if self.kernel == "random" else 0)
            fix = "Use fewer features, or the rbf kernel with n_centers."
        else:
            width = min(rows, self.n_centers or rows)
            fix = "Set n_centers, to 500 say, for a reduced kernel on that many of the rows."
        side = min(rows, width) if self.rotation_invariant else width
        check_memory(side, side, self._square_matrices_held, fix)
        if self._holds_features:
            check_memory(rows, side, 4, fix)

    def _penalties(self) -> tuple[float, float]:
        """C for the negative class's plane, then for the positive's."""
        return float(self.C if self.C2 is None else self.C2), float(self.C)

    def _fit_pair(self, pair: TrainingPair, path: Sequence[Self]) -> list[PairModel]:
        problems = self._problems(self._rows(pair))
        sides, places = [], []
        of_sides = zip(*[variant._penalties() for variant in path], strict=True)
        for problem, penalties in zip(problems, of_sides, strict=True):
            distinct = {C: place for place, C in enumerate(sorted(set(penalties)))}
            sides.append(self._solve_planes(problem, np.array(list(distinct))))
            places.append([distinct[C] for C in penalties])
            if not pair.in_a_grid:
                problem.space.forget()
        return twin_models(problems[0], sides, list(zip(*places, strict=True)), self.decision)

    def _solve_planes(self, problem: PlaneProblem, penalties: np.ndarray) -> Planes:
        """One side's plane for each C, in rising order."""
        if (loss := self._loss_with_a_path()) is not None:
            return loss.solve_path(problem, penalties)
        problems = [problem.afresh() for _ in penalties]
        planes = list(map(self.solve_plane, problems, penalties.tolist()))
        return Planes.of_problems(planes, problems)

    def _loss_with_a_path(self) -> Any:
        """None if an inherited `solve_path` would bypass a subclass's own way to solve."""
        loss = self.parts().loss
        is_inherited = type(self).solve_plane is TwinClassifier.solve_plane
        return loss if is_inherited and "solve_path" in vars(type(loss)) else None

    def _may_merge_rows(self, pair: TrainingPair) -> bool:
        """Whether rows that the kernel cannot tell apart are sure to be treated alike."""
        parts = self.parts()
        by_row = (parts.own_weights, parts.other_weights, pair.sample_weight, pair.margins)
        is_plain = all(each is None for each in by_row)
        return is_plain and self.rotation_invariant and self._loss_with_a_path() is not None

    def _rows(self, pair: TrainingPair) -> TrainingPair:
        rows = self.parts().rows
        return pair if rows is None else pair.shared(rows, keep=pair.kernels_kept)

    def _features(self, pair: TrainingPair) -> Features:
        kernel = self._kernel()
        if kernel.is_explicit:
            return Explicit(kernel, in_span=self.rotation_invariant)
        if self.n_centers is not None and self.n_centers < len(pair.X):
            return ReducedKernel(kernel, self.n_centers, self.random_state)
        # Leaving out a direction of size s moves the planes' values by about s²/ridge.
        negligible = 1e-6 * min(self.ridge, DEFAULT_RIDGE) ** 0.5 if self.rotation_invariant else 0
        return ExactKernel(pair.canonical(kernel), negligible, self._share_worth_a_basis)

    def _problems(self, pair: TrainingPair) -> list[PlaneProblem]:
        """The negative class's, then the positive's."""
        parts, kernel = self.parts(), self._kernel()
        features = self._features(pair)
        if isinstance(features, ExactKernel) and self._may_merge_rows(pair):
            features = MergedRows(features)
        space = pair.shared(features, keep=pair.kernels_kept)
        own, other = (
            self._weights(pair, space, part) for part in (parts.own_weights, parts.other_weights)
        )
        margins = [1.0 if pair.margins is None else pair.margins[rows] for rows in pair.members]
        return [
            PlaneProblem(pair, kernel, space, s, own[s], other[1 - s], margins[1 - s], self.ridge)
            for s in (0, 1)
        ]

    def _weights(
        self, pair: TrainingPair, space: FeatureSpace, part: RowWeights | None
    ) -> list[Weights]:
        """For each class, the product of its class weight, its sample weights and the part's."""
        if space.groups is not None:
            sizes = map(np.bincount, space.groups)
            return [w * size for w, size in zip(self._class_weights(pair), sizes, strict=True)]
        of_rows = pair.sample_weight
        if part is not None:
            of_rows = pair.shared(part) if of_rows is None else pair.shared(part) * of_rows
        return [
            weight if of_rows is None else weight * of_rows[rows]
            for weight, rows in zip(self._class_weights(pair), pair.members, strict=True)
        ]
