"""A config's scores, for studies that write a page of their own."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from linsep.api.collect import collect
from linsep.api.planning import make_plan
from linsep.config.source import Source
from linsep.execute.runner import run_jobs
from linsep.plan.jobs import list_jobs


def scores_of(config: Mapping[str, Any], workers: int | None) -> pd.DataFrame:
    plan = make_plan(Source.of(config))
    jobs = list_jobs(plan)
    outcomes, progress = run_jobs(jobs, workers=workers)
    scores = collect(plan, jobs, outcomes, progress, 0.0, Path()).scores
    if progress.failed:
        raise RuntimeError(f"tasks failed: {set(scores['status']) - {'ok'}}")
    if scores["cells_failed"].any():
        raise RuntimeError("cells of a search failed, which a study's page would not show")
    return scores


def mean_accuracy(config: Mapping[str, Any], workers: int | None) -> pd.DataFrame:
    """In percent: a row for each data set, and a column for each algorithm."""
    scores = scores_of(config, workers)
    return 100 * scores.pivot_table("accuracy", "dataset", "algorithm", sort=False)
