"""Learn++ (Polikar, Udpa, Udpa and Honavar, 2001)."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from linsep.algorithms.constraints import StrOptions
from linsep.algorithms.estimator import parameter
from linsep.algorithms.incremental.loop import BoostedEnsemble
from linsep.algorithms.incremental.votes import Ballot, vote_weight, winners


class LearnPP(BoostedEnsemble):
    """Learn++: boost a few weak learners on each batch, and let those of all batches vote.

    Each learner is trained on rows drawn to stress those that the batch's earlier learners, voting
    together, get wrong. With ε its weighted error, it votes with the weight ln((1 − ε)/ε).

    References
    ----------
    Polikar, Udpa, Udpa and Honavar (2001).

    Examples
    --------
    >>> model = LearnPP(random_state=0).partial_fit([[0], [1], [8], [9]], list("aabb"))
    >>> model.predict([[0], [9]]).tolist()
    ['a', 'b']
    """

    vote: str = parameter(
        "hypotheses",
        StrOptions({"hypotheses", "composites"}),
        kw_only=True,
        doc="With 'composites' the voters are each round's joint vote, weighted by its own error.",
    )

    references = ("polikar2001",)

    def _final_vote(self, ballots: Sequence[Ballot]) -> np.ndarray:
        if self.vote == "hypotheses":
            return self._vote(ballots)
        composites = []
        for _, of_batch in groupby(ballots, lambda ballot: ballot.hypothesis.batch):
            scores = np.zeros((len(ballots[0].predicted), len(self.classes_)))
            for ballot in of_batch:
                scores += self._vote([ballot])
                weight = vote_weight(ballot.hypothesis.composite_error)
                composites.append(Ballot(ballot.hypothesis, winners(scores), weight))
        return self._vote(composites)
