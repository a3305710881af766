"""Learn++ (Polikar, Udpa, Udpa and Honavar, 2001)."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, ClassVar

import numpy as np

from linsep.algorithms.constraints import StrOptions
from linsep.algorithms.incremental.loop import BoostedEnsemble
from linsep.algorithms.incremental.votes import Ballot, vote_weight, winners


class LearnPP(BoostedEnsemble):
    """Boost a few weak learners on each batch, and let those of all batches vote.

    With `vote="composites"` the voters are each round's composite, weighted by ln((1 − E)/E).

    >>> model = LearnPP(random_state=0).partial_fit([[0], [1], [8], [9]], list("aabb"))
    >>> model.predict([[0], [9]]).tolist()
    ['a', 'b']
    """

    _parameter_constraints: ClassVar[dict] = {
        **BoostedEnsemble._parameter_constraints,
        "vote": [StrOptions({"hypotheses", "composites"})],
    }

    def __init__(
        self,
        estimator: Any = None,
        n_estimators: int = 10,
        *,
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
        self.vote = vote

    def _final_vote(self, ballots: Sequence[Ballot]) -> np.ndarray:
        if self.vote == "hypotheses":
            return self._vote(ballots)
        composites = []
        for _, of_batch in groupby(ballots, lambda ballot: ballot.hypothesis.batch):
            scores = np.zeros((len(ballots[0].said), len(self.classes_)))
            for ballot in of_batch:
                scores += self._vote([ballot])
                weight = vote_weight(ballot.hypothesis.composite_error)
                composites.append(Ballot(ballot.hypothesis, winners(scores), weight))
        return self._vote(composites)
