"""Learn++.MT and Learn++.NC (Muhlbaier, Topalis and Polikar, 2004 and 2009)."""

from collections.abc import Sequence

import numpy as np

from linsep.algorithms.incremental.loop import BoostedEnsemble
from linsep.algorithms.incremental.votes import Ballot, consulted_vote


class LearnPPMT(BoostedEnsemble):
    """Learn++.MT, for new classes: old learners give way where those who know a class agree on it.

    Let P_c be the share of the weight that votes for c, among the learners that were trained on c.
    A learner's weight is multiplied by 1 − P_c for every class c that it never saw. The paper's
    formulas were not available, so this vote is a reconstruction from memory.

    References
    ----------
    Muhlbaier, Topalis and Polikar (2004).

    Examples
    --------
    >>> model = LearnPPMT(random_state=0).partial_fit([[0], [1], [8], [9]], list("aabb"))
    >>> model.predict([[0], [9]]).tolist()
    ['a', 'b']
    """

    references = ("muhlbaier2004",)
    reconstruction = "The vote of Learn++.MT (.NC) is recalled; only the abstracts were available."
    _consults_old_batches = True

    def _vote(self, ballots: Sequence[Ballot]) -> np.ndarray:
        return consulted_vote(ballots, self.classes_)


class LearnPPNC(LearnPPMT):
    """Learn++.NC, which is `LearnPPMT` under its later name.

    References
    ----------
    Muhlbaier, Topalis and Polikar (2009).

    Examples
    --------
    >>> LearnPPNC(random_state=0).partial_fit([[0], [1], [8], [9]], list("aabb")).classes_.tolist()
    ['a', 'b']
    """

    references = ("muhlbaier2009",)
    reconstruction = LearnPPMT.reconstruction
