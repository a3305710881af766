"""Intuitionistic fuzzy scores: low for a row far from its class's mean or among the other class.

All distances are in the kernel's space. Time is square in the rows, and memory linear.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from linsep.algorithms.parts.kernels import BLOCK_ENTRIES, Kernel, Linear, row_blocks
from linsep.algorithms.parts.neighbour_weights import ones_for_a_class_of_zeros
from linsep.algorithms.parts.training_pair import TrainingPair

_RADIUS_SLACK = 1e-4


@dataclass(frozen=True)
class IntuitionisticScores:
    """Row weights for `Parts`: s = μ if ν = 0; else 0 if μ ≤ ν; else (1 − ν)/(2 − μ − ν).

    μ = 1 − d/(r + 10⁻⁴), for a row at d from its class's mean, and r the class's largest d.
    ν = (1 − μ)ρ, where ρ is the other class's share of the rows nearer than the larger r.

    Parameters
    ----------
    kernel : Kernel
        Distances are measured in its space: `Linear()` or `Gaussian(sigma)` of
        `linsep.algorithms.parts.kernels`, say.
    power : int, default=1
        The weight is s to this power.
    """

    kernel: Kernel
    power: int = 1

    def __call__(self, pair: TrainingPair) -> np.ndarray:
        return pair.shared(_scores, self.kernel, keep=pair.kernels_kept) ** self.power


def _scores(pair: TrainingPair, kernel: Kernel) -> np.ndarray:
    count, sides = len(pair.X), pair.positive.astype(int)
    own, products = (np.arange(count), sides), _products(pair, kernel)
    weights = np.zeros((count, 2))
    weights[own] = 1.0 if pair.sample_weight is None else pair.sample_weight
    shares = weights / weights.sum(axis=0)

    squares, with_means = np.empty(count), np.empty((count, 2))
    for block in row_blocks(count, count):
        K = products(block)
        squares[block], with_means[block] = K.diagonal(block.start), K @ shares
    of_means = (shares * with_means).sum(axis=0)
    from_mean = np.sqrt(np.maximum(squares - 2 * with_means[own] + of_means[sides], 0))
    radii = np.array([from_mean[rows].max() for rows in pair.members])
    membership = 1 - from_mean / (radii[sides] + _RADIUS_SLACK)

    nearby, least = np.empty((count, 2)), (squares - radii.max() ** 2) / 2
    for block in row_blocks(count, count):
        is_near = products(block) - squares / 2 > least[block, None]
        np.fill_diagonal(is_near[:, block], True)
        nearby[block] = is_near @ weights
    doubt = (1 - membership) * (1 - nearby[own] / nearby.sum(axis=1))

    mixed = np.where(membership > doubt, (1 - doubt) / (2 - membership - doubt), 0.0)
    return ones_for_a_class_of_zeros(pair, np.where(doubt == 0, membership, mixed))


def _products(pair: TrainingPair, kernel: Kernel) -> Callable[[slice], np.ndarray]:
    """Some rows of the kernel matrix, or of another that gives the same distances."""
    is_small = len(pair.X) ** 2 <= BLOCK_ENTRIES
    if is_small and kernel == Linear():
        return (pair.distances / -2).__getitem__
    if kernel.is_explicit:
        features = kernel.features(pair.X)
        centred = features - features.mean(axis=0)
        return lambda block: centred[block] @ centred.T
    if is_small:
        return pair.kernel_matrix(kernel).__getitem__
    with_all = kernel.against(pair.X)
    return lambda block: with_all(pair.X[block])
