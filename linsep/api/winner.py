"""Choosing a method of a finished run, and fitting it for use on new rows."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from linsep.api.fitting import fitted_model
from linsep.api.models import Approve, approval
from linsep.api.replay import changed_data, outside_code, plan_as_run, stored_source
from linsep.common.errors import InputError, suggest
from linsep.common.metrics import METRICS
from linsep.plan.plan import DatasetPlan
from linsep.plan.plugins import plugin_at
from linsep.store.model_file import ModelScore
from linsep.store.publish import open_run
from linsep.store.run import NOISE_COLUMNS, StoredRun


class Winner(NamedTuple):
    planned: DatasetPlan  # of that method alone
    estimate: ModelScore | None
    account: str  # which method this is, and why


def fit_winner(
    folder: str | Path | StoredRun,
    dataset: str | None = None,
    algorithm: str | None = None,
    *,
    data: str | Path | None = None,
    trust_code: bool = False,
) -> Pipeline:
    """Tune and refit a method of a finished run on all training rows of one of its data sets.

    Parameters
    ----------
    folder : str, pathlib.Path or StoredRun
        The run's folder, or what `linsep.run` or `linsep.load_results` returned.
    dataset : str, optional
        The data set's name, if the run has several.
    algorithm : str, optional
        A method's label. The default is the best by nested score, under the least noise.
    data : str or pathlib.Path, optional
        The folder that holds the run's data files, if they have moved.
    trust_code : bool, default=False
        Allow plug-in code that never ran on this machine.

    Returns
    -------
    sklearn.pipeline.Pipeline
        As `linsep.load_model` gives: it takes raw data frames, and has `predict_proba`.
    """
    place = folder.folder if isinstance(folder, StoredRun) else folder
    if place is None:
        raise InputError("This run was not stored. Make it with linsep.run, which stores it.")
    if not isinstance(place, str | Path):
        raise InputError(f"fit_winner takes a run or its folder, not a {type(place).__name__}.")
    moved = Path(data) if data else None
    winner = winner_of(Path(place), dataset, algorithm, moved, approval(place, trust_code))
    return fitted_model(winner.planned, winner.estimate)


def winner_of(
    folder: Path, dataset: str | None, algorithm: str | None, data: Path | None, approve: Approve
) -> Winner:
    run = open_run(folder)
    dataset = _chosen_dataset(run, dataset, folder)
    labels, metric = [about.label for about in run.info.algorithms], run.info.config.metrics[0]
    measure, means = METRICS[metric], _nested_means(run, dataset)
    is_noisy = run.scores["noise_share"].min() > 0
    source = "on the run's test rows" + (", under its least noise" if is_noisy else "")
    if algorithm is None and means.empty:
        raise InputError(f"{folder}: no method has nested scores on {dataset}. Pass --algorithm.")
    if algorithm is None:
        algorithm = str((measure.sign * means).idxmax())
        reason = f"the best by nested {measure.title}, {measure.text(means[algorithm])}"
        if len(means) > 1:
            source += f", and a little optimistic as the best of {len(means)} methods"
    elif algorithm in labels:
        reason = "as asked"
    else:
        raise InputError(
            f"{folder}: it has no algorithm '{algorithm}'. {suggest(algorithm, labels)}"
        )
    if algorithm in _run_elsewhere(run):
        raise InputError(f"{folder}: {algorithm} was run elsewhere. Name another with --algorithm.")
    config = stored_source(run, folder, data, only=(dataset, algorithm))
    if code := [name for name in outside_code(config) if not _was_run_here(name, folder)]:
        approve(code)
    plan = plan_as_run(run, config)
    if changes := list(changed_data(run, plan)):
        raise InputError(f"{changes[0]} Restore the file, or run the experiment again.")
    (planned,) = plan.dataset_plans
    estimate = None
    if algorithm in means:
        y, tested = planned.dataset.y, planned.dataset.test_rows
        counts = np.bincount(y if tested is None else y[tested], minlength=y.max() + 1)
        constant = measure.of_constant_answer(counts)
        estimate = ModelScore(
            metric=metric, score=means[algorithm], constant_answer=constant, source=source
        )
    return Winner(planned, estimate, f"{algorithm} on {dataset} ({reason})")


def _chosen_dataset(run: StoredRun, name: str | None, folder: Path) -> str:
    names = list(run.datasets["dataset"])
    if name is None and len(names) > 1:
        raise InputError(
            f"{folder}: it has several data sets. Name one with --dataset. {suggest('', names)}"
        )
    if name is not None and name not in names:
        raise InputError(f"{folder}: it has no data set '{name}'. {suggest(name, names)}")
    return name or names[0]


def _nested_means(run: StoredRun, dataset: str) -> "pd.Series[float]":
    """Of the first metric, under the least noise that was run, for methods that never failed."""
    scores = run.scores[(run.scores["dataset"] == dataset) & (run.scores["selection"] == "nested")]
    scores = scores[~scores["algorithm"].isin(_run_elsewhere(run))]
    if not scores.empty:
        least = scores.loc[scores["noise_share"].idxmin(), NOISE_COLUMNS]
        scores = scores[(scores[NOISE_COLUMNS] == least).all(axis=1)]
        scores = scores[scores["batch"] == scores["batch"].max()]
    by_method = scores.groupby("algorithm", sort=False)[run.info.config.metrics[0]]
    return by_method.mean(skipna=False).dropna()


def _run_elsewhere(run: StoredRun) -> list[str]:
    return [entry.shown_name for entry in run.info.config.algorithms if entry.predictions]


def _was_run_here(name: str, folder: Path) -> bool:
    try:
        plugin = plugin_at(name.rpartition(":")[0], folder)
    except (OSError, SyntaxError, ValueError):
        return False
    return plugin is not None and plugin.unpacked.exists()
