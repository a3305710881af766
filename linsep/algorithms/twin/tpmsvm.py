"""The twin parametric-margin SVM."""

from collections.abc import Sequence
from typing import Self

from linsep.algorithms.parts.pair_model import PairModel
from linsep.algorithms.parts.pairwise import ClassWeight, RandomFeatureClassifier
from linsep.algorithms.parts.parameters import POSITIVE, SHARE, fixed, parameter, with_parameters
from linsep.algorithms.parts.training_pair import TrainingPair
from linsep.algorithms.twin.margin_planes import bisector


@with_parameters
class TPMSVM(RandomFeatureClassifier):
    """The twin parametric-margin SVM (Peng 2011), reconstructed without the paper.

    For each class A, with B the other, f = w·φ(x) + b minimises
    ½|w|² + ν·mean_B f + C·mean_A max(−f, τf), and so runs along the edge of A that faces B.
    A row goes to the class with the larger f/|w|, which makes the model a single plane.

    >>> TPMSVM().fit([[0], [1], [4], [5]], [0, 0, 1, 1]).predict([[0.5], [4.5]]).tolist()
    [0, 1]

    Parameters, beyond those of `RandomFeatureClassifier`
    ----------
    nu : ν, at most C. Only ν/C matters, so the default grid leaves C alone. With τ = 0, at most
        that share of a class lies beyond its plane.
    tau : τ. Above 0 it gives the pinball form, Pin-TSVM (Xu, Yang and Pan 2017).
    """

    solver_name = "SMO and active set"
    reconstruction = (
        "TPMSVM is a reconstruction: the papers were not available. Its problem and its pinball "
        "form are recalled, and its dual comes from an implementation by others."
    )

    nu: float = parameter(0.5, POSITIVE)
    tau: float = parameter(0.0, SHARE)
    class_weight: ClassWeight = fixed(None)  # The means weigh both classes alike.

    def default_grid(self) -> dict[str, list]:
        axes = {name: axis for name, axis in super().default_grid().items() if name != "C"}
        return axes | {"nu": [self.C * tenths / 10 for tenths in range(1, 10)]}

    def _fit_pair(self, pair: TrainingPair, path: Sequence[Self]) -> list[PairModel]:
        if self.nu > path[0].C:
            raise ValueError(
                f"TPMSVM has no solution with nu={self.nu:g} above C={path[0].C:g}. "
                "Lower nu or raise C: only their ratio matters."
            )
        return [bisector(pair, self._kernel(), self.nu / each.C, self.tau) for each in path]
