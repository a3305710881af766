"""TPMSVM's planes. Each is the SVM's dual, with the other class's coefficients held fixed."""

import numpy as np

from linsep.algorithms.parts.kernels import Kernel
from linsep.algorithms.parts.pair_model import PairModel
from linsep.algorithms.parts.training_pair import TrainingPair
from linsep.algorithms.svm.dual import Machine, SVMDual

# Of the longest that a normal could be. A shorter one is rounding error.
_SHORTEST_NORMAL = 1e-6


def bisector(pair: TrainingPair, kernel: Kernel, ratio: float, tau: float) -> PairModel:
    """f₁/|w₁| − f₀/|w₀|, where f_k is positive on class k's side, and `ratio` is ν/C.

    If the other class's mean lies deep inside a class, that class has w = 0 and is left out.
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
