"""A reconstruction of Learn++.H (Yang and Luo, 2005)."""

from collections.abc import Sequence

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils.validation import has_fit_parameter

from linsep.algorithms.incremental.base import Constant, Rows, joined
from linsep.algorithms.incremental.committee import Committee
from linsep.algorithms.incremental.ensemble import Batch
from linsep.algorithms.incremental.loop import BoostedEnsemble
from linsep.algorithms.incremental.votes import TOLERANCE, Ballot, Hypothesis

NEGATIVES_PER_CLASS = 10
LEAST_DISCREPANCY = 0.01
MAX_REDRAWS = 5


class LearnPPH(BoostedEnsemble):
    """Learn++.H, which repairs a poor learner instead of discarding it.

    It is a reconstruction: the abstract names four changes, and every formula here is ours.

    - A learner with a weighted error of ½ or more grows into a committee, cut where its errors lie.
    - Ten rows of each class are kept, and joined to any later batch of one class.
    - A vote is scaled down by the error rate of the committee's leaf that casts it.
    - A learner that nearly repeats an earlier one is drawn again.

    References
    ----------
    Yang and Luo (2005).

    Examples
    --------
    >>> model = LearnPPH(random_state=0).partial_fit([[0], [1], [8], [9]], list("aabb"))
    >>> model.predict([[0], [9]]).tolist()
    ['a', 'b']
    """

    references = ("yang2005",)
    reconstruction = "Learn++.H is rebuilt from its abstract; the formulas are not the paper's."
    _discards = False

    def _start(self) -> None:
        super()._start()
        self.memory_: Rows | None = None

    def _with_memory(self, arrived: Rows) -> Rows:
        labels = np.unique(arrived[1])
        return joined(self._memory_without(labels), arrived) if len(labels) == 1 else arrived

    def _memory_without(self, labels: np.ndarray) -> Rows | None:
        if self.memory_ is None:
            return None
        X, y = self.memory_
        others = ~np.isin(y, labels)
        return X[others], y[others]

    def _candidate(self, batch: Batch, distribution: np.ndarray, new: Sequence[Ballot]) -> Ballot:
        best, widest = None, -1.0
        for _ in range(1 + MAX_REDRAWS):
            ballot = self._committee(batch, distribution)
            gap = min(
                (distribution[ballot.predicted != other.predicted].sum() for other in new),
                default=1,
            )
            if gap > widest + TOLERANCE:
                best, widest = ballot, gap
            if widest >= LEAST_DISCREPANCY - TOLERANCE:
                break
        assert best is not None
        return best

    def _committee(self, batch: Batch, distribution: np.ndarray) -> Ballot:
        def train(side: np.ndarray) -> BaseEstimator | Constant:
            masses = distribution[side] / distribution[side].sum()
            if has_fit_parameter(self.estimator, "sample_weight"):
                weights = masses * len(side)
                return self._trained(batch.X[side], batch.y[side], batch.rng, sample_weight=weights)
            drawn = batch.rng.choice(side, len(side), p=masses)
            return self._trained(batch.X[drawn], batch.y[drawn], batch.rng)

        rows = self._draw(distribution, batch.rng)
        committee = Committee(self._trained(batch.X[rows], batch.y[rows], batch.rng))
        committee.grow(batch.X, batch.y, distribution, train)
        return self._ballot_of(committee, rows, batch, distribution)

    def _weight(self, hypothesis: Hypothesis, X: np.ndarray, predicted: np.ndarray) -> np.ndarray:
        committee = hypothesis.model
        return hypothesis.weight * (1 - committee.leaf_errors[committee.leaves(X)])

    def _update_memory(self, batch: Batch, distribution: np.ndarray, new: Sequence[Ballot]) -> None:
        """Keep the rows nearest to a cut or, if there was none, the hardest."""
        cuts = [cut for ballot in new for cut in ballot.hypothesis.model.cuts]
        rank = np.min([abs(cut.heights(batch.X)) for cut in cuts], 0) if cuts else -distribution
        order, labels = np.argsort(rank, kind="stable"), np.unique(batch.y)
        kept = np.concatenate([order[batch.y[order] == y][:NEGATIVES_PER_CLASS] for y in labels])
        self.memory_ = joined(self._memory_without(labels), (batch.X[kept], batch.y[kept]))
