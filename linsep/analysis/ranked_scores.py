"""Ranks and rank tests for a table of scores, with data sets in rows and methods in columns."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations
from math import nan
from typing import NamedTuple

import numpy as np

from linsep.analysis import rank_tests
from linsep.analysis.intervals import ALPHA, DIGITS, Estimate, Probabilities, mean_of, mean_of_sets
from linsep.common.wording import counted

MIN_SETS_FOR_FRIEDMAN = 5
MIN_SETS_FOR_WILCOXON = 6  # with fewer, even winning on every set has p above 0.05
ALL_TIED = "they tie on every set"


class Pair(NamedTuple):
    """One method against another. Positive differences favour `first`."""

    dataset: str  # empty for a comparison over all sets
    first: str
    second: str
    difference: Estimate
    record: tuple[int, int, int]  # wins, ties and losses: over sets, or over folds
    test: str
    p: float
    p_holm: float = nan
    median: float = nan  # of the differences over sets
    rank_sums: tuple[float, float] = (nan, nan)  # Wilcoxon's R+ and R−

    def probabilities(self, margin: float) -> Probabilities:
        """NaN if all sets tie, since the interval is then only a bound from their number."""
        all_tie = not self.dataset and self.record[1] == sum(self.record)
        return (Estimate(0.0) if all_tie else self.difference).probabilities(margin)

    def winner(self, alpha: float) -> str | None:
        """The method that the test favours, if it is significant after correction."""
        if not self.p_holm < alpha:
            return None
        lead = self.difference.mean if self.dataset else self.rank_sums[0] - self.rank_sums[1]
        return self.first if lead > 0 else self.second


class RankedScores:
    """Rows with the same source count once, by their mean.

    `merits` are what is ranked, if not the scores themselves: higher is better, and ties are exact.
    With a `reference`, only that method is tested against the others. `span` is the width of the
    scores' scale, where it is known.
    """

    def __init__(
        self,
        labels: Sequence[str],
        scores: np.ndarray,
        sources: Sequence[str],
        alpha: float = ALPHA,
        *,
        merits: np.ndarray | None = None,
        reference: str | None = None,
        span: float | None = None,
    ) -> None:
        self.alpha, self.reference, self.span = alpha, reference, span
        self.labels, self.scores, self.sources = list(labels), scores, list(sources)
        self.merits = scores if merits is None else merits
        self.independent_sets = len(set(sources))

    def by_source(self, rows: np.ndarray) -> np.ndarray:
        """The mean of each source's rows."""
        names, places = np.unique(self.sources, return_inverse=True)
        totals = np.zeros((len(names), rows.shape[1]))
        np.add.at(totals, places, rows)
        return totals / np.bincount(places)[:, None]

    @cached_property
    def ranks(self) -> np.ndarray:
        """A row for each source. Ranks are averaged, and not scores, whose scales may differ."""
        return self.by_source(rank_tests.ranks_of(self.merits)) if self.sources else self.scores

    @property
    def mean_scores(self) -> np.ndarray:
        return self.scores.mean(0) if self.sources else np.full(len(self.labels), nan)

    @property
    def mean_merits(self) -> np.ndarray:
        return self.merits.mean(0) if self.sources else np.full(len(self.labels), nan)

    @property
    def mean_ranks(self) -> np.ndarray:
        return self.ranks.mean(0) if self.sources else np.full(len(self.labels), nan)

    def differences(self, first: int, second: int) -> np.ndarray:
        return self._source_merits[:, first] - self._source_merits[:, second]

    @cached_property
    def _source_merits(self) -> np.ndarray:
        return self.by_source(self.merits)

    def _too_few_sets(self, needed: int) -> str:
        if self.independent_sets >= needed:
            return ""
        kind = "complete" if self.independent_sets == len(self.sources) else "independent"
        return f"it needs {needed} {kind} data sets, not {self.independent_sets}"

    @cached_property
    def why_no_friedman(self) -> str:
        if len(self.labels) < 3:
            return f"it needs three methods, not {len(self.labels)}"
        if reason := self._too_few_sets(MIN_SETS_FOR_FRIEDMAN):
            return reason
        return "" if round(self.ranks.var(), DIGITS) else "all methods tie on every set"

    @property
    def why_no_wilcoxon(self) -> str:
        return self._too_few_sets(MIN_SETS_FOR_WILCOXON)

    @cached_property
    def friedman(self) -> rank_tests.Friedman | None:
        if self.why_no_friedman:
            return None
        # The correction for ties also allows for the smaller spread of averaged ranks.
        correction = rank_tests.tie_correction(self.ranks)
        return rank_tests.friedman(self.mean_ranks, self.independent_sets, correction)

    @property
    def critical_difference(self) -> float:
        if self.why_no_friedman:
            return nan
        return rank_tests.critical_difference(len(self.labels), self.independent_sets, self.alpha)

    def pairs_to_test(self, merits: np.ndarray) -> list[tuple[int, int]]:
        """The reference against each rival, the strongest first; without one, every pair."""
        order = np.argsort(-merits.round(DIGITS), kind="stable").tolist()
        if self.reference is None:
            return list(combinations(order, 2))
        reference = self.labels.index(self.reference)
        return [(reference, rival) for rival in order if rival != reference]

    @cached_property
    def pairs_over_sets(self) -> list[Pair]:
        if self.independent_sets < 2:
            return []
        places = self.pairs_to_test(self._source_merits.mean(0))
        return with_holm([self._pair(first, second) for first, second in places])

    def _pair(self, first: int, second: int) -> Pair:
        differences = self.differences(first, second)
        record = rank_tests.wins_ties_losses(differences)
        if self.why_no_wilcoxon or record[1] == len(differences):
            test, p = f"none: {self.why_no_wilcoxon or ALL_TIED}", nan
        else:
            test, p = "Wilcoxon", rank_tests.wilcoxon(differences)
        mean = mean_of(differences) if self.span is None else mean_of_sets(differences, self.span)
        return Pair(
            *("", self.labels[first], self.labels[second], mean, record, test, p),
            median=float(np.median(differences)),
            rank_sums=rank_tests.rank_sums(differences),
        )

    @property
    def why_never_significant(self) -> str:
        """Empty if a method that won on every set would pass Wilcoxon's test and Holm's step."""
        tests, sets = sum(pair.p >= 0 for pair in self.pairs_over_sets), self.independent_sets
        if (least := rank_tests.least_p(sets, tests)) < self.alpha:
            return ""
        return (
            f"with {counted(tests, 'test')} on {sets} data sets, winning on every set gives "
            f"p = {least:.3f} after Holm's correction; p < {self.alpha:g} needs "
            f"{rank_tests.sets_needed(tests, self.alpha)} sets, or fewer methods"
        )


def pooled(tables: Sequence[RankedScores]) -> RankedScores:
    """The same methods under several conditions. A set still counts once in the tests."""
    first = tables[0]
    return RankedScores(
        first.labels,
        np.vstack([table.scores for table in tables]),
        [source for table in tables for source in table.sources],
        first.alpha,
        merits=np.vstack([table.merits for table in tables]),
        reference=first.reference,
        span=first.span,
    )


def with_holm(pairs: list[Pair]) -> list[Pair]:
    adjusted = rank_tests.holm(np.array([pair.p for pair in pairs]))
    return [pair._replace(p_holm=float(p)) for pair, p in zip(pairs, adjusted, strict=True)]
