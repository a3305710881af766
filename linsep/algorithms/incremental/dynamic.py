"""Learn++ with dynamically weighted voting (Gangardiwala and Polikar, 2005)."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import solve_triangular

from linsep.algorithms.incremental.ensemble import Batch
from linsep.algorithms.incremental.loop import BoostedEnsemble
from linsep.algorithms.incremental.votes import Hypothesis

SHRINKAGE = 0.1
LEAST_DISTANCE = 1e-12
_FEATURES_WORTH_A_SPAN = 100


class Cloud(NamedTuple):
    """The mean and covariance of one class of a hypothesis's training rows."""

    mean: np.ndarray
    whitener: np.ndarray  # L⁻¹, where LLᵀ is the covariance

    def squared_distances(self, X: np.ndarray) -> np.ndarray:
        whitened = (X - self.mean) @ self.whitener.T
        return np.einsum("ij,ij->i", whitened, whitened)


class FlatCloud(NamedTuple):
    """A `Cloud` of far fewer rows than features. Outside their span, its variance is `floor`."""

    mean: np.ndarray
    axes: np.ndarray  # orthonormal rows
    variances: np.ndarray  # along the axes
    floor: float

    def squared_distances(self, X: np.ndarray) -> np.ndarray:
        centred = X - self.mean
        along = np.square(centred @ self.axes.T)
        across = np.einsum("ij,ij->i", centred, centred) - along.sum(axis=1)
        return along @ (1 / self.variances) + across / self.floor


def cloud_of(members: np.ndarray, floor: float) -> Cloud | FlatCloud:
    (rows, features), mean = members.shape, members.mean(0)
    if features > max(4 * rows, _FEATURES_WORTH_A_SPAN):
        _, sizes, axes = np.linalg.svd(members - mean, full_matrices=False)
        return FlatCloud(mean, axes, (1 - SHRINKAGE) * sizes**2 / rows + floor, floor)
    identity = np.eye(features)
    covariance = (1 - SHRINKAGE) * np.cov(members, rowvar=False, bias=True) + floor * identity
    return Cloud(mean, solve_triangular(np.linalg.cholesky(covariance), identity, lower=True))


class LearnPPDynamic(BoostedEnsemble):
    """Learn++ in which a learner counts for more on rows near the data that it was trained on.

    Its weight is 1 over the least squared Mahalanobis distance to one of its classes. Each
    covariance is shrunk by a tenth towards the batch's mean variance, since it is often
    singular. The paper's formulas were not available, so this is a reconstruction from memory.

    References
    ----------
    Gangardiwala and Polikar (2005).

    Examples
    --------
    >>> model = LearnPPDynamic(random_state=0).partial_fit([[0], [1], [8], [9]], list("aabb"))
    >>> model.predict([[0], [9]]).tolist()
    ['a', 'b']
    """

    references = ("gangardiwala2005",)
    reconstruction = "The Mahalanobis weights are recalled; only the abstract was available."
    _consults_old_batches = True

    def _summary(self, batch: Batch, rows: np.ndarray) -> list[Cloud | FlatCloud]:
        floor, codes = SHRINKAGE * (batch.X.var(0).mean() or 1), batch.codes[rows]
        return [cloud_of(batch.X[rows[codes == code]], floor) for code in np.unique(codes)]

    def _weight(self, hypothesis: Hypothesis, X: np.ndarray, predicted: np.ndarray) -> np.ndarray:
        nearest = np.min([cloud.squared_distances(X) for cloud in hypothesis.extra], axis=0)
        return 1 / np.maximum(nearest, LEAST_DISTANCE)
