"""Learn++.MT and Learn++.NC (Muhlbaier, Topalis and Polikar, 2004 and 2009)."""

from collections.abc import Sequence

import numpy as np

from linsep.algorithms.incremental.loop import BoostedEnsemble
from linsep.algorithms.incremental.votes import Ballot, consulted_vote


class LearnPPMT(BoostedEnsemble):
    """Learn++ for new classes: old hypotheses give way where those who know a class agree on it.

    The papers' formulas were not available, so the vote is a reconstruction from memory.

    >>> model = LearnPPMT(random_state=0).partial_fit([[0], [1], [8], [9]], list("aabb"))
    >>> model.predict([[0], [9]]).tolist()
    ['a', 'b']
    """

    reconstruction = "The vote of Learn++.MT (.NC) is recalled; only the abstracts were available."
    _warm = True

    def _vote(self, ballots: Sequence[Ballot]) -> np.ndarray:
        return consulted_vote(ballots, self.classes_)


class LearnPPNC(LearnPPMT):
    """Learn++.MT under its later name.

    >>> LearnPPNC(random_state=0).partial_fit([[0], [1], [8], [9]], list("aabb")).classes_.tolist()
    ['a', 'b']
    """
