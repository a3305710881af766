"""The training loop of Learn++, which its variants adjust through small hooks.

For each batch of m rows, start from D(i) = 1/m and repeat:

1. Draw training rows according to D, and train a hypothesis h on them.
2. ε is the mass of D on h's errors over the whole batch. Discard h unless ε < ½.
   Its voting weight is ln((1 − ε)/ε).
3. E is the mass of D on the errors of the composite: the vote of h and those before it.
   Discard h if E > ½.
4. Multiply D by E/(1 − E) where the composite is right, and normalise it.

In Learn++ itself the composite holds this batch's hypotheses only. In a variant that consults old
batches it holds all. Step 4 is then first applied to the old ensemble, and step 3 caps E at ½
instead of discarding h.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from numbers import Real
from typing import ClassVar

import numpy as np

from linsep.algorithms.constraints import Interval
from linsep.algorithms.estimator import parameter
from linsep.algorithms.incremental.ensemble import MAX_TRIES, Batch, Ensemble
from linsep.algorithms.incremental.votes import TOLERANCE, Ballot, clipped, odds, winners

LEAST_MASS = 1e-200  # a row that is always right must not underflow to an impossible draw


def reweighted(distribution: np.ndarray, wrong: np.ndarray) -> np.ndarray:
    error = clipped(distribution[wrong].sum(), len(wrong))
    masses = np.maximum(np.where(wrong, distribution, distribution * odds(error)), LEAST_MASS)
    return masses / masses.sum()


class BoostedEnsemble(Ensemble):
    """An ensemble that is grown by that loop."""

    subsample: float = parameter(
        2 / 3,
        Interval(Real, 0, 1, closed="right"),
        kw_only=True,
        doc="The share of a batch that is drawn for each learner.",
    )
    bootstrap: bool = parameter(False, "boolean", kw_only=True, doc="Draw with replacement.")

    _consults_old_batches: ClassVar[bool] = False
    _discards: ClassVar[bool] = True

    def _grow(self, batch: Batch) -> int:
        rows = len(batch.y)
        distribution = np.full(rows, 1 / rows)
        old = self._ballots(batch.X) if self._consults_old_batches else []
        if old:
            distribution = reweighted(distribution, winners(self._vote(old)) != batch.codes)
        new: list[Ballot] = []
        discarded = in_a_row = 0
        while len(new) < self.n_estimators and in_a_row < MAX_TRIES:
            ballot = self._candidate(batch, distribution, new)
            wrong = self._composite(old, [*new, ballot]) != batch.codes
            error = distribution[wrong].sum()
            too_weak = ballot.hypothesis.error > 0.5 - TOLERANCE
            harmful = error > 0.5 + TOLERANCE and not self._consults_old_batches
            if self._discards and (too_weak or harmful):
                discarded, in_a_row = discarded + 1, in_a_row + 1
                continue
            kept = replace(ballot.hypothesis, composite_error=clipped(error, rows))
            new.append(ballot._replace(hypothesis=kept))
            distribution, in_a_row = reweighted(distribution, wrong), 0
        if not new:
            raise ValueError(
                f"None of {MAX_TRIES} weak learners got its weighted error on this batch below "
                "1/2, so nothing was learned. Use a stronger `estimator`, or LearnPPH."
            )
        self.hypotheses_ = (*self.hypotheses_, *(ballot.hypothesis for ballot in new))
        self._update_memory(batch, distribution, new)
        return discarded

    def _draw(self, distribution: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        size = ceil(self.subsample * len(distribution) * (1 - TOLERANCE))
        if self.bootstrap:
            return rng.choice(len(distribution), size, p=distribution)
        # Sorting exponential variates with rates D gives draws from D without replacement.
        return np.argsort(rng.exponential(size=len(distribution)) / distribution)[:size]

    def _candidate(self, batch: Batch, distribution: np.ndarray, new: Sequence[Ballot]) -> Ballot:
        rows = self._draw(distribution, batch.rng)
        model = self._trained(batch.X[rows], batch.y[rows], batch.rng)
        return self._ballot_of(model, rows, batch, distribution, self._summary(batch, rows))

    def _summary(self, batch: Batch, rows: np.ndarray) -> object:
        """What a hypothesis keeps about its training rows, as its `extra`."""

    def _composite(self, old: Sequence[Ballot], new: Sequence[Ballot]) -> np.ndarray:
        return winners(self._vote([*old, *new]))

    def _update_memory(self, batch: Batch, distribution: np.ndarray, new: Sequence[Ballot]) -> None:
        """Keep a few rows, in the two variants that have a memory."""
