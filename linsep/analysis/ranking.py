"""How a run's methods rank on one metric, under one noise setting and one selection."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from math import nan
from typing import Any

import numpy as np

from linsep.analysis import rank_tests
from linsep.analysis.intervals import Estimate, mean_of_sets
from linsep.analysis.ranked_scores import Pair, RankedScores, pooled, with_holm
from linsep.analysis.results import NoiseSetting, Results, ScoreKey
from linsep.analysis.within_set import needs_jackknife, on_new_rows, sample_of
from linsep.common.metrics import METRICS, TRUE, tally_in


class Ranking(RankedScores):
    """Methods that lack the metric are not ranked, nor are sets on which another has no score."""

    def __init__(
        self, results: Results, metric: str, setting: NoiseSetting, selection: str
    ) -> None:
        self.results = results
        self.metric, self.setting, self.selection = metric, setting, selection
        self.sign, self.scale = METRICS[metric].sign, METRICS[metric].scale
        self.lacking = results.lacking(metric)
        self.labels = [label for label in results.methods if label not in self.lacking]
        keys = {name: [self.key(name, x) for x in self.labels] for name in results.datasets}
        self.values = {
            name: [results.values(key, metric) for key in row] for name, row in keys.items()
        }
        self.means = {name: [folds.mean() for folds in row] for name, row in self.values.items()}
        self.merits_by_set = {
            name: self.sign * results.compared(row, metric) for name, row in keys.items()
        }
        self.complete = [name for name, row in self.means.items() if not np.isnan(row).any()]
        self.left_out = [name for name in self.means if name not in self.complete]
        super().__init__(**self._table_of(self.complete))

    def key(self, dataset: str, label: str) -> ScoreKey:
        return ScoreKey(dataset, label, self.setting, self.selection)

    def scores_on(self, datasets: Sequence[str]) -> np.ndarray:
        rows = [self.means[name] for name in datasets]
        return np.reshape(rows, (len(rows), len(self.labels)))

    def on(self, datasets: Sequence[str]) -> RankedScores:
        return RankedScores(**self._table_of(datasets))

    def _table_of(self, datasets: Sequence[str]) -> dict[str, Any]:
        results, scores = self.results, self.scores_on(datasets)
        return {
            "labels": self.labels,
            "scores": scores,
            "sources": [results.datasets[name].source for name in datasets],
            "alpha": results.alpha,
            "merits": np.reshape([self.merits_by_set[name] for name in datasets], scores.shape),
            "reference": results.reference if results.reference in self.labels else None,
            "span": 1.0,
        }

    def sample(self, dataset: str, label: str) -> np.ndarray:
        return sample_of(self.results, self.key(dataset, label), self.metric)

    def estimate(self, dataset: str, label: str) -> Estimate:
        """The mean score as it is shown, with its error."""
        return on_new_rows(self.results, dataset, self.scale * self.sample(dataset, label))

    def constant_answer(self, dataset: str) -> float:
        """The mean score of the best constant answer on the same test rows."""
        about = self.results.datasets[dataset]
        for key in (self.key(dataset, label) for label in self.labels):
            fits = (self.results.run.details[row] for row in self.results.last_rows(key))
            counts = np.array([tally[TRUE] for tally in map(tally_in, fits) if tally is not None])
            if len(counts) and not self.results.failures(key):
                if about.pooled:  # every repeat tests the same rows
                    counts = counts.sum(0, keepdims=True)
                return float(np.mean([_constant(self.metric, *each) for each in counts.tolist()]))
        return nan

    @cached_property
    def pairs_within_sets(self) -> list[Pair]:
        """Where there are too few sets to test over them, each set is tested alone."""
        if not self.why_no_wilcoxon:
            return []
        return [pair for name in self.complete for pair in with_holm(self._pairs_within(name))]

    def _pairs_within(self, dataset: str) -> list[Pair]:
        about, values = self.results.datasets[dataset], self.values[dataset]
        if about.pooled:  # a repeat's folds all hold the same score
            values = [folds[:: about.folds] for folds in values]
        samples = [self.sign * self.sample(dataset, label) for label in self.labels]
        pairs = []
        for first, second in self.pairs_to_test(self.merits_by_set[dataset]):
            difference = on_new_rows(self.results, dataset, samples[first] - samples[second])
            if about.scheme == "training":
                test, p = "none: scored on training rows", nan
            elif np.isnan(difference.error):
                test, p = "none: no interval", nan
            else:
                test = "jackknife t" if needs_jackknife(about) else "corrected resampled t"
                p = difference.p_value()
            record = rank_tests.wins_ties_losses(self.sign * (values[first] - values[second]))
            names = self.labels[first], self.labels[second]
            pairs.append(Pair(dataset, *names, difference, record, test, p))
        return pairs


@lru_cache(4096)
def _constant(metric: str, *class_counts: int) -> float:
    return METRICS[metric].of_constant_answer(np.array(class_counts))


class NoiseRankings:
    """One metric under several noise settings, on the sets that are complete under them all."""

    def __init__(self, rankings: Sequence[Ranking]) -> None:
        self.rankings, self.first = list(rankings), rankings[0]
        self.sets = [n for n in self.first.complete if all(n in r.complete for r in rankings)]
        self.left_out = [name for name in self.first.values if name not in self.sets]
        self.levels = [ranking.on(self.sets) for ranking in rankings]
        self.pooled = pooled(self.levels)

    @property
    def best_first(self) -> list[int]:
        return list(np.argsort(self.pooled.mean_ranks, kind="stable").tolist())

    def losses(self, level: int) -> list[Estimate]:
        """For each method, how much worse it scores under this setting than under the first."""
        first, other = self.first, self.rankings[level]
        factor = first.sign * first.scale
        if len(self.sets) == 1:
            (name,) = self.sets
            lost = [first.sample(name, label) - other.sample(name, label) for label in first.labels]
            return [on_new_rows(first.results, name, factor * sample) for sample in lost]
        clean = self.levels[0]
        by_set = factor * clean.by_source(clean.scores - self.levels[level].scores)
        return [mean_of_sets(lost, first.scale) for lost in by_set.T]
