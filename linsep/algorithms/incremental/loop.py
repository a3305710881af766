"""The training loop of Learn++, which its variants adjust through small hooks.

For each batch of m rows, start from D(i) = 1/m and repeat:

1. Draw training rows according to D, and train a hypothesis h on them.
2. ε is the mass of D on h's errors over the whole batch. Discard h unless ε < ½.
   Its voting weight is ln((1 − ε)/ε).
3. E is the mass of D on the errors of the composite: the vote of h and those before it.
   Discard h if E > ½.
4. Multiply D by E/(1 − E) where the composite is right, and normalise it.

In a cold loop the composite holds this batch's hypotheses only. In a warm loop it holds all,
step 4 is first applied to the old ensemble, and step 3 caps E at ½ instead of discarding.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from numbers import Real
from typing import Any, ClassVar

import numpy as np

from linsep.algorithms.constraints import Interval
from linsep.algorithms.incremental.ensemble import MAX_TRIES, Batch, Ensemble
from linsep.algorithms.incremental.votes import TOLERANCE, Ballot, clipped, odds, winners

LEAST_MASS = 1e-200  # a row that is always right must not underflow to an impossible draw


def reweighted(distribution: np.ndarray, wrong: np.ndarray) -> np.ndarray:
    error = clipped(distribution[wrong].sum(), len(wrong))
    masses = np.maximum(np.where(wrong, distribution, distribution * odds(error)), LEAST_MASS)
    return masses / masses.sum()


class BoostedEnsemble(Ensemble):
    _warm = False
    _discards = True
    _parameter_constraints: ClassVar[dict] = {
        **Ensemble._parameter_constraints,
        "subsample": [Interval(Real, 0, 1, closed="right")],
        "bootstrap": ["boolean"],
    }

    def __init__(
        self,
        estimator: Any = None,
        n_estimators: int = 10,
        *,
        n_batches: int = 3,
        subsample: float = 2 / 3,
        bootstrap: bool = False,
        one_class: str = "hold",
        random_state: Any = None,
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.n_batches = n_batches
        self.subsample = subsample
        self.bootstrap = bootstrap
        self.one_class = one_class
        self.random_state = random_state

    def _grow(self, batch: Batch) -> int:
        rows = len(batch.y)
        distribution = np.full(rows, 1 / rows)
        old = self._ballots(batch.X) if self._warm else []
        if old:
            distribution = reweighted(distribution, winners(self._vote(old)) != batch.codes)
        new: list[Ballot] = []
        discarded = in_a_row = 0
        while len(new) < self.n_estimators and in_a_row < MAX_TRIES:
            ballot = self._candidate(batch, distribution, new)
            wrong = self._composite(old, [*new, ballot]) != batch.codes
            error = distribution[wrong].sum()
            too_weak = ballot.hypothesis.error > 0.5 - TOLERANCE
            harmful = error > 0.5 + TOLERANCE and not self._warm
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
        self._remember(batch, distribution, new)
        return discarded

    def _draw(self, distribution: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        size = ceil(self.subsample * len(distribution) * (1 - TOLERANCE))
        if self.bootstrap:
            return rng.choice(len(distribution), size, p=distribution)
        # The first to ring of exponential clocks with rates D are successive draws from D.
        return np.argsort(rng.exponential(size=len(distribution)) / distribution)[:size]

    def _candidate(self, batch: Batch, distribution: np.ndarray, new: Sequence[Ballot]) -> Ballot:
        rows = self._draw(distribution, batch.rng)
        model = self._trained(batch.X[rows], batch.y[rows], batch.rng)
        return self._judged(model, rows, batch, distribution, self._summary(batch, rows))

    def _summary(self, batch: Batch, rows: np.ndarray) -> Any:
        """What a hypothesis keeps about its training rows, as its `extra`."""

    def _composite(self, old: Sequence[Ballot], new: Sequence[Ballot]) -> np.ndarray:
        return winners(self._vote([*old, *new]))

    def _remember(self, batch: Batch, distribution: np.ndarray, new: Sequence[Ballot]) -> None:
        """Keep a few rows, in the two variants that have a memory."""
