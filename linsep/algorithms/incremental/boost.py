"""A hybrid of Learn++ and AdaBoost."""

from collections.abc import Sequence

import numpy as np

from linsep.algorithms.incremental.loop import BoostedEnsemble
from linsep.algorithms.incremental.votes import Ballot


class LearnPPBoost(BoostedEnsemble):
    """AdaBoost.M1 within each batch, with all batches pooled in one vote as in Learn++.

    The rows are reweighted by the newest learner's errors, not by those of the joint vote.

    References
    ----------
    Polikar, Udpa, Udpa and Honavar (2001), for Learn++.

    Examples
    --------
    >>> model = LearnPPBoost(random_state=0).partial_fit([[0], [1], [8], [9]], list("aabb"))
    >>> model.predict([[0], [9]]).tolist()
    ['a', 'b']
    """

    references = ("polikar2001",)

    def _composite(self, old: Sequence[Ballot], new: Sequence[Ballot]) -> np.ndarray:
        return new[-1].predicted
