"""A run as the report's sections see it: its rankings, its settings, and what to call things."""

from collections.abc import Callable
from functools import cache, cached_property, partial

import numpy as np

from linsep.analysis.ranking import NoiseRankings, Ranking
from linsep.analysis.results import NoiseSetting, Results, ScoreKey
from linsep.common.wording import SELECTION_TITLES, fixed
from linsep.config.report import ReportSettings
from linsep.report.protocols import protocol_of

_SCHEME_NOTES = {"training": " (scored on training rows)", "holdout": " (fixed test rows)"}


class RunView:
    def __init__(self, results: Results) -> None:
        self.results = results
        self.options: ReportSettings = results.run.info.config.report
        self.protocol = protocol_of(results)
        self.metric = results.metrics[0]
        self.ranking: Callable[[str, NoiseSetting, str], Ranking] = cache(partial(Ranking, results))
        # The middle setting of a sweep; of a clean and a noisy one, the noisy.
        self.detail_setting = results.settings[len(results.settings) // 2]

    def by_noise(self, metric: str | None = None, selection: str | None = None) -> NoiseRankings:
        """By default the first metric, under nested selection if the run has it."""
        metric, selection = metric or self.metric, selection or self.results.headline
        return NoiseRankings([self.ranking(metric, s, selection) for s in self.results.settings])

    def leading(self, most: int) -> list[str]:
        """The methods with the best mean ranks, in the run's order."""
        labels = list(self.results.methods)
        return [labels[place] for place in sorted(self.by_noise().best_first[:most])]

    def detail_key(self, dataset: str, label: str) -> ScoreKey:
        """The one noise setting and selection that the figures of detail show."""
        return ScoreKey(dataset, label, self.detail_setting, self.results.headline)

    @property
    def detail_conditions(self) -> str:
        results, text = self.results, self.protocol.scored_when
        if len(results.settings) > 1:
            text = f" with {self.detail_setting.title}{text}"
        if results.headline != "nested":
            text += f", {SELECTION_TITLES[results.headline]}"
        return text

    @property
    def shows_each_setting(self) -> bool:
        """False for a sweep, whose tables put the noise settings together."""
        names = list(self.results.datasets)
        mostly_the_same_data = 2 * len(self.results.sources(names)) <= len(names)
        return len(self.results.settings) <= 2 or mostly_the_same_data

    def points(self, score: float, signed: bool = False) -> str:
        """A score from 0 to 1, in percent."""
        return fixed(100 * score, self.options.decimals, signed)

    def set_title(self, dataset: str) -> str:
        about = self.results.datasets[dataset]
        return dataset + _SCHEME_NOTES.get(about.scheme, " (pooled)" if about.pooled else "")

    @cached_property
    def method_titles(self) -> list[str]:
        """The labels. If some methods were tuned, the others say that they were not."""
        scores = self.results.run.scores
        most = scores.reindex(columns=["cells_tried", "fit_seconds"]).astype(float)
        most = most.groupby(scores["algorithm"]).max().reindex(list(self.results.methods))
        untuned = (most["cells_tried"] == 1) & ~np.isnan(most["fit_seconds"])  # else made elsewhere
        if not (most["cells_tried"] > 1).any():
            return list(self.results.methods)
        return [f"{label} (untuned)" if marked else label for label, marked in untuned.items()]


def conditions(ranking: Ranking, with_noise: bool = True) -> str:
    """What a number was measured under, as the end of a caption."""
    results, text = ranking.results, ""
    if with_noise and (ranking.setting.share or len(results.settings) > 1):
        text = f" with {ranking.setting.title}"
    text += protocol_of(results).scored_when
    if ranking.selection == "best_on_test":
        return f"{text}, best on test (optimistic: parameters chosen on the test folds)"
    return f"{text}, nested selection" if results.is_tuned else text
