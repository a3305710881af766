"""Learn++ with dynamically weighted voting (Gangardiwala and Polikar, 2005)."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import solve_triangular

from linsep.algorithms.incremental.ensemble import Batch
from linsep.algorithms.incremental.loop import BoostedEnsemble
from linsep.algorithms.incremental.votes import Hypothesis

SHRINKAGE = 0.1
LEAST_DISTANCE = 1e-12


class Cloud(NamedTuple):
    """One class of a hypothesis's training rows."""

    mean: np.ndarray
    whitener: np.ndarray  # L⁻¹, where LLᵀ is the covariance

    def squared_distances(self, X: np.ndarray) -> np.ndarray:
        whitened = (X - self.mean) @ self.whitener.T
        return np.einsum("ij,ij->i", whitened, whitened)


class LearnPPDynamic(BoostedEnsemble):
    """A hypothesis counts for more on rows that lie near the data it was trained on.

    Its weight is 1 over the least squared Mahalanobis distance to one of its classes. Each
    covariance is shrunk by a tenth towards the batch's mean variance, since it is often
    singular. The paper's formulas were not available, so this is a reconstruction from memory.

    >>> model = LearnPPDynamic(random_state=0).partial_fit([[0], [1], [8], [9]], list("aabb"))
    >>> model.predict([[0], [9]]).tolist()
    ['a', 'b']
    """

    reconstruction = "The Mahalanobis weights are recalled; only the abstract was available."
    _warm = True

    def _summary(self, batch: Batch, rows: np.ndarray) -> list[Cloud]:
        identity = np.eye(batch.X.shape[1])
        floor = SHRINKAGE * (batch.X.var(0).mean() or 1) * identity
        clouds = []
        for code in np.unique(batch.codes[rows]):
            members = batch.X[rows[batch.codes[rows] == code]]
            covariance = (1 - SHRINKAGE) * np.cov(members, rowvar=False, bias=True) + floor
            whitener = solve_triangular(np.linalg.cholesky(covariance), identity, lower=True)
            clouds.append(Cloud(members.mean(0), whitener))
        return clouds

    def _weight(self, hypothesis: Hypothesis, X: np.ndarray, said: np.ndarray) -> np.ndarray:
        nearest = np.min([cloud.squared_distances(X) for cloud in hypothesis.extra], axis=0)
        return 1 / np.maximum(nearest, LEAST_DISTANCE)
