"""A hybrid of Learn++ and AdaBoost."""

from collections.abc import Sequence

import numpy as np

from linsep.algorithms.incremental.loop import BoostedEnsemble
from linsep.algorithms.incremental.votes import Ballot


class LearnPPBoost(BoostedEnsemble):
    """AdaBoost.M1 within each batch, with all batches pooled in one vote.

    The distribution follows the newest hypothesis's errors, not the composite's.

    >>> model = LearnPPBoost(random_state=0).partial_fit([[0], [1], [8], [9]], list("aabb"))
    >>> model.predict([[0], [9]]).tolist()
    ['a', 'b']
    """

    def _composite(self, old: Sequence[Ballot], new: Sequence[Ballot]) -> np.ndarray:
        return new[-1].said
