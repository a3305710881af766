"""Learn++.NSE (Elwell and Polikar, 2011), as restated by Ditzler and Polikar."""

from dataclasses import replace
from numbers import Real
from typing import NamedTuple

import numpy as np
from scipy.special import log_expit

from linsep.algorithms.constraints import COUNT, NOT_NEGATIVE, Interval, StrOptions
from linsep.algorithms.estimator import parameter
from linsep.algorithms.incremental.ensemble import MAX_TRIES, Batch, Ensemble
from linsep.algorithms.incremental.votes import (
    TOLERANCE,
    Ballot,
    Hypothesis,
    clipped,
    odds,
    winners,
)


class History(NamedTuple):
    """A hypothesis's past odds β, as their mean under the sigmoid σ and the log of Σσ."""

    mean_odds: float = 0.0
    log_mass: float = -np.inf


class LearnPPNSE(Ensemble):
    """Learn++.NSE, for concept drift: every learner is weighted by its recent errors.

    Each batch adds a learner and scores all of them, stressing the rows that the ensemble got
    wrong. A weight is ln(1/β̄), where β̄ averages the odds ε/(1 − ε) over the learner's life with the
    factors::

        1/(1 + exp(−slope·(age − midpoint)))

    A learner that no longer fits gets the weight 0, and regains weight if its concept returns.

    References
    ----------
    Elwell and Polikar (2011), as restated by Ditzler and Polikar.

    Examples
    --------
    >>> model = LearnPPNSE(random_state=0).partial_fit([[0], [1], [8], [9]], list("aabb"))
    >>> model.predict([[0], [9]]).tolist()
    ['a', 'b']
    """

    n_estimators: int = parameter(
        1, doc="The learners added for each batch. All but the first get bootstrap samples."
    )
    slope: float = parameter(0.5, NOT_NEGATIVE, kw_only=True, doc="The slope of that sigmoid.")
    midpoint: float = parameter(
        10,
        Interval(Real, None, None, closed="neither"),
        kw_only=True,
        doc="The age, in batches, at which that sigmoid is ½.",
    )
    max_estimators: int | None = parameter(
        None, COUNT, None, kw_only=True, doc="The most learners that are kept."
    )
    drop: str = parameter(
        "oldest",
        StrOptions({"oldest", "worst"}),
        kw_only=True,
        doc="Which learner goes when there are too many. 'worst' has the lowest weight.",
    )

    references = ("elwell2011",)
    _rows_are_in_time_order = True

    def _grow(self, batch: Batch) -> int:
        size = len(batch.y)
        ballots = self._ballots(batch.X)
        distribution = np.ones(size)
        if ballots:
            right = winners(self._decision(ballots)) == batch.codes
            distribution[right] = max(1 - right.mean(), 1 / (2 * size))
        distribution /= distribution.sum()
        discarded = 0
        for member in range(self.n_estimators):
            for attempt in range(MAX_TRIES):
                # A deterministic learner would only repeat itself on the same rows.
                rows = batch.rng.integers(size, size=size) if member or attempt else np.arange(size)
                model = self._trained(batch.X[rows], batch.y[rows], batch.rng)
                ballot = self._ballot_of(model, rows, batch, distribution, History())
                if _error(ballot, batch, distribution) <= 0.5 + TOLERANCE:
                    break
            ballots.append(ballot)
            discarded += attempt
        kept = [
            self._rescored(ballot.hypothesis, clipped(_error(ballot, batch, distribution), size))
            for ballot in ballots
        ]
        while len(kept) > (self.max_estimators or len(kept)):
            kept.pop(0 if self.drop == "oldest" else np.argmin([each.weight for each in kept]))
        self.hypotheses_ = tuple(kept)
        return discarded

    def _rescored(self, hypothesis: Hypothesis, error: float) -> Hypothesis:
        age = len(self.batch_log_) - 1 - hypothesis.batch
        log_factor = log_expit(self.slope * (age - self.midpoint))
        mean, log_mass = hypothesis.extra
        log_mass = np.logaddexp(log_mass, log_factor)
        mean += np.exp(log_factor - log_mass) * (odds(error) - mean)
        weight = float(-np.log(mean)) if mean < 1 - TOLERANCE else 0.0
        history = History(float(mean), float(log_mass))
        return replace(hypothesis, error=error, weight=weight, extra=history)


def _error(ballot: Ballot, batch: Batch, distribution: np.ndarray) -> float:
    return float(distribution[ballot.predicted != batch.codes].sum())
