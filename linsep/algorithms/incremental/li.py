"""A reconstruction of Li's improved Learn++ (2008)."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from sklearn.cluster import KMeans

from linsep.algorithms.constraints import StrOptions
from linsep.algorithms.incremental.base import SEEDS, Rows, joined
from linsep.algorithms.incremental.ensemble import AT_LEAST_ONE, Batch
from linsep.algorithms.incremental.loop import BoostedEnsemble
from linsep.algorithms.incremental.votes import Ballot, consulted_vote


class LearnPPLi(BoostedEnsemble):
    """Learn++ that rehearses `memory_size` old rows of each class with every batch.

    A reconstruction: only the paper's aims were known (batches that are small, hold one class
    or are not representative). The memory is a random sample or, with `memory="kmeans"`, the
    rows nearest to cluster centres. `vote="mt"` predicts with the vote of Learn++.MT.

    >>> model = LearnPPLi(random_state=0).partial_fit([[0], [1], [8], [9]], list("aabb"))
    >>> model.predict([[0], [9]]).tolist()
    ['a', 'b']
    """

    reconstruction = "Li's variant is rebuilt from its stated aims; the paper was not available."
    _parameter_constraints: ClassVar[dict] = {
        **BoostedEnsemble._parameter_constraints,
        "memory_size": [AT_LEAST_ONE],
        "memory": [StrOptions({"random", "kmeans"})],
        "vote": [StrOptions({"hypotheses", "mt"})],
    }

    def __init__(
        self,
        estimator: Any = None,
        n_estimators: int = 10,
        *,
        memory_size: int = 10,
        memory: str = "random",
        vote: str = "hypotheses",
        n_batches: int = 3,
        subsample: float = 2 / 3,
        bootstrap: bool = False,
        one_class: str = "hold",
        random_state: Any = None,
    ) -> None:
        super().__init__(
            estimator,
            n_estimators,
            n_batches=n_batches,
            subsample=subsample,
            bootstrap=bootstrap,
            one_class=one_class,
            random_state=random_state,
        )
        self.memory_size = memory_size
        self.memory = memory
        self.vote = vote

    def _start(self) -> None:
        super()._start()
        self.memory_: Rows | None = None

    def _with_memory(self, arrived: Rows) -> Rows:
        return joined(self.memory_, arrived)

    def _remember(self, batch: Batch, distribution: np.ndarray, new: Sequence[Ballot]) -> None:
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
