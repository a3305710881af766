"""A reconstruction of Li's improved Learn++ (2008)."""

from collections.abc import Sequence

import numpy as np
from sklearn.cluster import KMeans

from linsep.algorithms.constraints import COUNT, StrOptions
from linsep.algorithms.estimator import parameter
from linsep.algorithms.incremental.base import SEEDS, Rows, joined
from linsep.algorithms.incremental.ensemble import Batch
from linsep.algorithms.incremental.loop import BoostedEnsemble
from linsep.algorithms.incremental.votes import Ballot, consulted_vote


class LearnPPLi(BoostedEnsemble):
    """Learn++ that rehearses a few old rows of each class with every batch.

    It is a reconstruction. Only the paper's aims were known: to learn from batches that are small,
    hold one class, or are not representative.

    References
    ----------
    Li (2008).

    Examples
    --------
    >>> model = LearnPPLi(random_state=0).partial_fit([[0], [1], [8], [9]], list("aabb"))
    >>> model.predict([[0], [9]]).tolist()
    ['a', 'b']
    """

    memory_size: int = parameter(10, COUNT, kw_only=True, doc="The rows kept of each class.")
    memory: str = parameter(
        "random",
        StrOptions({"random", "kmeans"}),
        kw_only=True,
        doc="Keep a random sample, or the rows nearest to cluster centres.",
    )
    vote: str = parameter(
        "hypotheses",
        StrOptions({"hypotheses", "mt"}),
        kw_only=True,
        doc="'mt' predicts with the vote of `LearnPPMT`.",
    )

    references = ("li2008",)
    reconstruction = "Li's variant is rebuilt from its stated aims; the paper was not available."

    def _start(self) -> None:
        super()._start()
        self.memory_: Rows | None = None

    def _with_memory(self, arrived: Rows) -> Rows:
        return joined(self.memory_, arrived)

    def _update_memory(self, batch: Batch, distribution: np.ndarray, new: Sequence[Ballot]) -> None:
        by_class = (np.flatnonzero(batch.codes == code) for code in np.unique(batch.codes))
        kept = np.concatenate([rows[self._chosen(batch.X[rows], batch.rng)] for rows in by_class])
        self.memory_ = batch.X[kept], batch.y[kept]

    def _chosen(self, X: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        if self.memory == "random":
            return rng.permutation(len(X))[: self.memory_size]
        count = min(self.memory_size, len(np.unique(X, axis=0)))
        clusters = KMeans(count, random_state=int(rng.integers(SEEDS)))
        return np.unique(clusters.fit_transform(X).argmin(0))

    def _final_vote(self, ballots: Sequence[Ballot]) -> np.ndarray:
        return consulted_vote(ballots, self.classes_) if self.vote == "mt" else self._vote(ballots)
