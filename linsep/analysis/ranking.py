"""How the methods stand on one metric, under one noise setting and one selection."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations
from math import nan
from typing import NamedTuple

import numpy as np

from linsep.analysis import rank_tests
from linsep.analysis.intervals import Estimate, mean_of
from linsep.analysis.results import Results, ScoreKey, Setting
from linsep.metrics import METRICS
from linsep.wording import counted, listed

LEAST_SETS_FOR_FRIEDMAN = 5
LEAST_SETS_FOR_WILCOXON = 6  # with fewer, even a clean sweep has p above 0.05


class Pair(NamedTuple):
    dataset: str  # empty for a comparison over all sets
    first: str
    second: str
    difference: Estimate
    record: tuple[int, int, int]  # wins, ties and losses of `first`: over sets, or over folds
    test: str
    p: float
    p_holm: float = nan


class Standing:
    def __init__(self, results: Results, metric: str, setting: Setting, selection: str) -> None:
        self.results = results
        self.metric, self.setting, self.selection = metric, setting, selection
        self.labels = list(results.methods)
        self.values = {
            name: [results.values(self.cell(name, label), metric) for label in self.labels]
            for name in results.datasets
        }
        means = {name: [folds.mean() for folds in row] for name, row in self.values.items()}
        self.complete = [name for name, row in means.items() if not np.isnan(row).any()]
        self.left_out = [name for name in means if name not in self.complete]
        self.means = np.array([means[name] for name in self.complete]).reshape(-1, len(self.labels))
        self.ranks = rank_tests.ranks_of(self.means) if self.complete else self.means

    def cell(self, dataset: str, label: str) -> ScoreKey:
        return ScoreKey(dataset, label, self.setting, self.selection)

    def trivial(self, dataset: str) -> float:
        """The mean score of the best constant answer on the same test rows."""
        for cell in (self.cell(dataset, label) for label in self.labels):
            matrices = self.results.details(cell, "confusion")
            if matrices and not self.results.failures(cell):
                return float(
                    np.mean(
                        [METRICS[self.metric].of_constant_answer(np.sum(m, 1)) for m in matrices]
                    )
                )
        return nan

    @property
    def overall(self) -> np.ndarray:
        """Each method's mean over the complete sets."""
        return self.means.mean(0) if self.complete else np.full(len(self.labels), nan)

    @property
    def mean_ranks(self) -> np.ndarray:
        return self.ranks.mean(0) if self.complete else np.full(len(self.labels), nan)

    @cached_property
    def repeated(self) -> list[str]:
        """Sets that are the same data, and so no independent evidence."""
        return next((same for same in self.results.sources(self.complete) if len(same) > 1), [])

    def _too_little(self, least_sets: int) -> str:
        if self.repeated:
            return f"{listed(self.repeated)} are the same data, not independent sets"
        if len(self.complete) < least_sets:
            return (
                f"it needs {least_sets} complete data sets, and this run has {len(self.complete)}"
            )
        return ""

    @cached_property
    def why_no_friedman(self) -> str:
        if len(self.labels) < 3:
            return f"it needs three methods, and this run has {counted(len(self.labels), 'method')}"
        if reason := self._too_little(LEAST_SETS_FOR_FRIEDMAN):
            return reason
        return "" if self.ranks.var() else "all methods tie on every set"

    @cached_property
    def why_no_wilcoxon(self) -> str:
        return self._too_little(LEAST_SETS_FOR_WILCOXON)

    @cached_property
    def friedman(self) -> rank_tests.Friedman | None:
        if self.why_no_friedman:
            return None
        correction = rank_tests.tie_correction(self.ranks)
        return rank_tests.friedman(self.mean_ranks, len(self.complete), correction)

    @cached_property
    def critical_difference(self) -> float:
        if self.why_no_friedman:
            return nan
        return rank_tests.critical_difference(len(self.labels), len(self.complete))

    @cached_property
    def pairs_over_sets(self) -> list[Pair]:
        if len(self.complete) < 2 or self.repeated:
            return []
        pairs = []
        for first, second in self._ordered_pairs(self.overall):
            differences = self.means[:, first] - self.means[:, second]
            record = rank_tests.wins_ties_losses(differences)
            if self.why_no_wilcoxon or record[1] == len(differences):
                test, p = f"none: {self.why_no_wilcoxon or 'they tie on every set'}", nan
            else:
                test, p = "Wilcoxon", rank_tests.wilcoxon(differences)
            names = self.labels[first], self.labels[second]
            pairs.append(Pair("", *names, mean_of(differences), record, test, p))
        return _adjusted(pairs)

    @cached_property
    def pairs_within_sets(self) -> list[Pair]:
        """Where there are too few sets to test over them, each set is tested alone."""
        if not self.why_no_wilcoxon:
            return []
        return [pair for name in self.complete for pair in _adjusted(self._pairs_within(name))]

    def _pairs_within(self, dataset: str) -> list[Pair]:
        values = self.values[dataset]
        samples = [
            self.results.sample(self.cell(dataset, label), self.metric) for label in self.labels
        ]
        scheme = self.results.datasets[dataset].scheme
        pairs = []
        for first, second in self._ordered_pairs([folds.mean() for folds in values]):
            difference = self.results.within(dataset, samples[first] - samples[second])
            if scheme == "training":
                test, p = "none: scored on training rows", nan
            elif np.isnan(difference.error):
                test, p = "none: a single split", nan
            else:
                test = "jackknife t" if scheme == "holdout" else "corrected resampled t"
                p = difference.p_value()
            record = rank_tests.wins_ties_losses(values[first] - values[second])
            names = self.labels[first], self.labels[second]
            pairs.append(Pair(dataset, *names, difference, record, test, p))
        return pairs

    @staticmethod
    def _ordered_pairs(means: Sequence[float] | np.ndarray) -> list[tuple[int, int]]:
        """Every pair of methods, the one with the higher mean first."""
        return list(combinations(np.argsort(-np.round(means, 9), kind="stable").tolist(), 2))


def _adjusted(pairs: list[Pair]) -> list[Pair]:
    adjusted = rank_tests.holm(np.array([pair.p for pair in pairs]))
    return [pair._replace(p_holm=float(p)) for pair, p in zip(pairs, adjusted, strict=True)]
