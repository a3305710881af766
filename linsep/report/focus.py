"""The one noise setting and selection that the figures of detail show."""

from linsep.analysis.results import Results, ScoreKey
from linsep.wording import SELECTION_TITLES


def focus_cell(results: Results, dataset: str, label: str) -> ScoreKey:
    """The middle setting of a sweep; of a clean and a noisy one, the noisy."""
    return ScoreKey(dataset, label, results.settings[len(results.settings) // 2], results.headline)


def focus_text(results: Results) -> str:
    _, _, setting, selection = focus_cell(results, "", "")
    noise = f" with {setting.title}" * (len(results.settings) > 1)
    batch = " after the last batch" * results.has_batches
    return noise + batch + f", {SELECTION_TITLES[selection]}" * (selection != "nested")
