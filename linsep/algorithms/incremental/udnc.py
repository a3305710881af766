"""Learn++.UDNC (Ditzler, Muhlbaier and Polikar, 2010)."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from linsep.algorithms.incremental.mt2 import LearnPPMT2
from linsep.algorithms.incremental.votes import Ballot, weighted_vote, winners


class LearnPPUDNC(LearnPPMT2):
    """Learn++.UDNC, for new and rare classes: each batch's learners vote as one body.

    Let P_kc be the share of batch k's weight for class c that votes for c, and N_kc the rows of c
    in that batch. The class scores::

        Σ_k P_kc^λ · N_kc / Σ_j N_jc,   where λ = N_kc / min_c N_kc

    so a common class needs near unanimity to beat a rare one.

    References
    ----------
    Ditzler, Muhlbaier and Polikar (2010). Incremental Learning of New Classes in Unbalanced
    Datasets: Learn++.UDNC.

    Examples
    --------
    >>> model = LearnPPUDNC(random_state=0).partial_fit([[0], [1], [8], [9]], list("aabb"))
    >>> model.predict([[0], [9]]).tolist()
    ['a', 'b']
    """

    references = ("ditzler2010",)

    def _composite(self, old: Sequence[Ballot], new: Sequence[Ballot]) -> np.ndarray:
        return winners(self._vote(new))

    def _vote(self, ballots: Sequence[Ballot]) -> np.ndarray:
        scores = np.zeros((len(ballots[0].predicted), len(self.classes_)))
        for place, members in groupby(ballots, lambda ballot: ballot.hypothesis.batch):
            body, log = list(members), self.batch_log_[place]
            whole = np.sum([self._class_weights(ballot.hypothesis) for ballot in body], axis=0)
            confidence = weighted_vote(body, len(self.classes_)) / np.where(whole > 0, whole, 1)
            power = self._per_class(log.classes, log.counts) / log.counts.min()
            scores += confidence**power * self._share_of_all_seen(log.classes, log.counts)
        return scores
