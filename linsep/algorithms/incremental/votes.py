"""Hypotheses (trained weak learners), their predictions, and ways of counting their votes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

TOLERANCE = 1e-9


@dataclass(frozen=True, eq=False)
class Hypothesis:
    model: Any
    batch: int  # its batch's index in `batch_log_`
    classes: np.ndarray  # the labels among its own training rows
    counts: np.ndarray  # how many of each
    error: float  # ε, clipped
    weight: float  # W
    composite_error: float = 0.5  # E once it had joined, clipped
    extra: Any = None  # what only one variant keeps


class Ballot(NamedTuple):
    """One hypothesis's votes on some rows."""

    hypothesis: Hypothesis
    predicted: np.ndarray  # for each row, a position in `classes_`
    weight: float | np.ndarray  # one for all rows, or one for each


def clipped(error: float, rows: int) -> float:
    """Within [1/2m, ½], so that its odds give a finite weight that is not negative."""
    return float(min(max(error, 1 / (2 * max(rows, 2))), 0.5))


def odds(error: float) -> float:
    return error / (1 - error)


def vote_weight(error: float) -> float:
    return float(np.log(1 / odds(error)))


def weighted_vote(ballots: Sequence[Ballot], n_classes: int) -> np.ndarray:
    """Rows × classes: the weight cast for each class."""
    rows = len(ballots[0].predicted)
    starts = np.arange(rows) * n_classes
    scores = np.zeros(rows * n_classes)
    for ballot in ballots:
        scores[starts + ballot.predicted] += ballot.weight
    return scores.reshape(rows, n_classes)


def leaders(scores: np.ndarray) -> np.ndarray:
    """A mask of each row's best classes. Rounding does not break a tie."""
    return scores >= scores.max(1, keepdims=True) * (1 - TOLERANCE)


def winners(scores: np.ndarray) -> np.ndarray:
    return leaders(scores).argmax(1)


def consulted_vote(ballots: Sequence[Ballot], classes: np.ndarray) -> np.ndarray:
    """The vote of Learn++.MT, in which a hypothesis gives way on classes that it never saw.

    P_c is the share of the weight that votes for c among the hypotheses that know c. Each
    weight is multiplied by 1 − P_c for every class c that its hypothesis does not know.
    """
    by_knowledge: dict[tuple, list[Ballot]] = {}
    for ballot in ballots:
        by_knowledge.setdefault(tuple(ballot.hypothesis.classes), []).append(ballot)
    groups = list(by_knowledge.values())
    knows = [np.isin(classes, group[0].hypothesis.classes) for group in groups]
    votes = [weighted_vote(group, len(classes)) for group in groups]
    plain = np.sum(votes, axis=0)
    informed = sum(vote.sum(1)[:, None] * known for vote, known in zip(votes, knows, strict=True))
    confidence = np.divide(plain, informed, out=np.zeros_like(plain), where=informed > 0)
    doubt = np.where(confidence > 1 - TOLERANCE, 0, 1 - confidence)
    scores = np.zeros_like(plain)
    for vote, known in zip(votes, knows, strict=True):
        scores += vote * doubt[:, ~known].prod(1, keepdims=True)
    no_votes = ~scores.any(1)
    scores[no_votes] = (plain * leaders(confidence))[no_votes]
    return scores
