"""The twin parametric-margin SVM."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from linsep.algorithms.constraints import POSITIVE, SHARE
from linsep.algorithms.estimator import fixed, parameter
from linsep.algorithms.parts.kernels import Kernel
from linsep.algorithms.parts.pair_model import PairModel
from linsep.algorithms.parts.pairwise import ClassWeight, RandomFeatureClassifier
from linsep.algorithms.parts.training_pair import TrainingPair
from linsep.algorithms.svm.dual import Machine, SVMDual

# A normal below this share of its greatest possible length is rounding error.
_SHORTEST_NORMAL = 1e-6


class TPMSVM(RandomFeatureClassifier):
    """The twin parametric-margin SVM, reconstructed without its paper.

    For each class A, with B the other, f = w·φ(x) + b minimises::

        ½‖w‖² + ν·mean_B f + C·mean_A max(−f, τf)

    and so runs along the edge of A that faces B. A row goes to the class with the larger f/‖w‖,
    which makes the model a single plane.

    References
    ----------
    Peng (2011).

    Xu, Yang and Pan (2017), for the pinball form.

    Examples
    --------
    >>> TPMSVM().fit([[0], [1], [4], [5]], [0, 0, 1, 1]).predict([[0.5], [4.5]]).tolist()
    [0, 1]
    """

    solver_name = "SMO and active set"
    references = ("peng2011", "xu2017pin")
    reconstruction = (
        "TPMSVM is a reconstruction: the papers were not available. Its problem and its pinball "
        "form are recalled, and its dual comes from an implementation by others."
    )

    C: float = parameter(1.0, grid=[])
    nu: float = parameter(
        0.5,
        POSITIVE,
        doc="ν, at most C. With τ = 0, at most the share ν/C of a class lies beyond its plane. "
        "Only ν/C matters, so the default grid takes it from 0.1 to 0.9 and leaves C alone.",
    )
    tau: float = parameter(0.0, SHARE, doc="τ. Above 0 it gives the pinball form, Pin-TSVM.")
    class_weight: ClassWeight = fixed(None)  # The means weigh both classes alike.

    def default_grid(self) -> dict[str, list]:
        return super().default_grid() | {"nu": [self.C * tenths / 10 for tenths in range(1, 10)]}

    def _margin_levels(self) -> tuple[tuple[float, ...], ...]:
        return ((),)

    def _fit_pair(self, pair: TrainingPair, path: Sequence[Self]) -> list[PairModel]:
        if self.nu > path[0].C:
            raise ValueError(
                f"TPMSVM has no solution with nu={self.nu:g} above C={path[0].C:g}. "
                "Lower nu or raise C: only their ratio matters."
            )
        return [_bisector(pair, self._kernel(), self.nu / each.C, self.tau) for each in path]


def _bisector(pair: TrainingPair, kernel: Kernel, ratio: float, tau: float) -> PairModel:
    """f₁/|w₁| − f₀/|w₀|, where f_k is positive on class k's side, and `ratio` is ν/C.

    Each f is the SVM's dual, with the other class's coefficients held fixed. If that class's mean
    lies deep inside a class, the plane has w = 0 and is left out.
    """
    count = len(pair.X)
    dual = pair.shared(SVMDual, kernel, keep=pair.kernels_kept)
    # C is the number of rows, so that the bounds are near 1, as the solvers' tolerances assume.
    costs = count * pair.shared(_shares_of_class)
    shortest = _SHORTEST_NORMAL * ratio * count * pair.shared(_extent, kernel)
    coefficients, bias, converged = np.zeros(count), 0.0, True
    is_support = np.zeros(count, bool)
    for sign, is_own in [(-1, ~pair.positive), (1, pair.positive)]:
        bounds = np.where(is_own, [-tau * costs, costs], -ratio * costs)
        plane = dual.solve(bounds, targets=np.zeros(count))
        converged &= plane.converged
        is_support |= is_own & (plane.coefficients != 0)
        if (length := _length(plane)) > shortest:
            coefficients += sign / length * plane.coefficients
            bias += sign / length * plane.bias
    model = pair.expansion(kernel, coefficients, bias, converged)
    model.support = pair.training_rows(np.flatnonzero(is_support))
    return model


def _length(plane: Machine) -> float:
    if plane.weights is not None:
        return float(np.linalg.norm(plane.weights))
    return abs(2 * plane.objective) ** 0.5


def _shares_of_class(pair: TrainingPair) -> np.ndarray:
    weights = np.ones(len(pair.X)) if pair.sample_weight is None else pair.sample_weight
    sides = pair.positive.astype(int)
    return weights / np.bincount(sides, weights)[sides]


def _extent(pair: TrainingPair, kernel: Kernel) -> float:
    """About how far apart rows can lie in the kernel's space."""
    if kernel.is_explicit:
        return float(np.ptp(kernel.features(pair.X), axis=0).max())
    farthest = pair.X[[np.einsum("ij,ij->i", pair.X, pair.X).argmax()]]
    return float(kernel.matrix(farthest, farthest)[0, 0] ** 0.5)
