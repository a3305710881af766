"""Ranks and rank tests for a table of scores, with data sets in rows and methods in columns."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations
from math import nan
from typing import NamedTuple

import numpy as np

from linsep.analysis import rank_tests
from linsep.analysis.intervals import ALPHA, DIGITS, Estimate, mean_of

MIN_SETS_FOR_FRIEDMAN = 5
MIN_SETS_FOR_WILCOXON = 6  # with fewer, even winning on every set has p above 0.05


class Pair(NamedTuple):
    dataset: str  # empty for a comparison over all sets
    first: str
    second: str
    difference: Estimate
    record: tuple[int, int, int]  # wins, ties and losses of `first`: over sets, or over folds
    test: str
    p: float
    p_holm: float = nan


class RankedScores:
    """Higher scores are better. Rows with the same source count once, by their mean."""

    def __init__(
        self,
        labels: Sequence[str],
        scores: np.ndarray,
        sources: Sequence[str],
        alpha: float = ALPHA,
    ) -> None:
        self.alpha = alpha
        self.labels, self.scores, self.sources = list(labels), scores, list(sources)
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
        return self.by_source(rank_tests.ranks_of(self.scores)) if self.sources else self.scores

    @property
    def mean_scores(self) -> np.ndarray:
        return self.scores.mean(0) if self.sources else np.full(len(self.labels), nan)

    @property
    def mean_ranks(self) -> np.ndarray:
        return self.ranks.mean(0) if self.sources else np.full(len(self.labels), nan)

    def differences(self, first: int, second: int) -> np.ndarray:
        return self._source_scores[:, first] - self._source_scores[:, second]

    @cached_property
    def _source_scores(self) -> np.ndarray:
        return self.by_source(self.scores)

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

    @cached_property
    def pairs_over_sets(self) -> list[Pair]:
        if self.independent_sets < 2:
            return []
        pairs = []
        for first, second in ordered_pairs(self._source_scores.mean(0)):
            differences = self.differences(first, second)
            record = rank_tests.wins_ties_losses(differences)
            if self.why_no_wilcoxon or record[1] == len(differences):
                test, p = f"none: {self.why_no_wilcoxon or 'they tie on every set'}", nan
            else:
                test, p = "Wilcoxon", rank_tests.wilcoxon(differences)
            names = self.labels[first], self.labels[second]
            pairs.append(Pair("", *names, mean_of(differences), record, test, p))
        return with_holm(pairs)


def pooled(tables: Sequence[RankedScores]) -> RankedScores:
    """The same methods under several conditions. A set still counts once in the tests."""
    scores = np.vstack([table.scores for table in tables])
    sources = [source for table in tables for source in table.sources]
    return RankedScores(tables[0].labels, scores, sources, tables[0].alpha)


def ordered_pairs(means: Sequence[float] | np.ndarray) -> list[tuple[int, int]]:
    """Every pair of methods, the one with the higher mean first."""
    return list(combinations(np.argsort(-np.round(means, DIGITS), kind="stable").tolist(), 2))


def with_holm(pairs: list[Pair]) -> list[Pair]:
    adjusted = rank_tests.holm(np.array([pair.p for pair in pairs]))
    return [pair._replace(p_holm=float(p)) for pair, p in zip(pairs, adjusted, strict=True)]
