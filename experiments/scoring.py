"""A config's scores, for studies that write a page of their own."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from linsep.api.running import run_in_memory


def scores_of(config: Mapping[str, Any], workers: int | None) -> pd.DataFrame:
    scores = run_in_memory(config, workers).scores
    if failures := set(scores["status"]) - {"ok"}:
        raise RuntimeError(f"tasks failed: {failures}")
    if scores["cells_failed"].any():
        raise RuntimeError("settings of a search failed, which a study's page would not show")
    return scores


def mean_accuracy(config: Mapping[str, Any], workers: int | None) -> pd.DataFrame:
    """In percent: a row for each data set, and a column for each algorithm."""
    scores = scores_of(config, workers)
    return 100 * scores.pivot_table("accuracy", "dataset", "algorithm", sort=False)
