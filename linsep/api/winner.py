"""Choosing a method of a finished run, and fitting it for use on new rows."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from sklearn.pipeline import Pipeline

from linsep.api.replay import changed_data, outside_code, plan_as_run, stored_source
from linsep.common.errors import InputError, suggest
from linsep.common.metrics import METRICS
from linsep.evaluate.refit import refit
from linsep.plan.method_lookup import MethodProblem, plugin_at
from linsep.plan.plan import DatasetPlan
from linsep.store.publish import open_run
from linsep.store.run import NOISE_COLUMNS, StoredRun


class Winner(NamedTuple):
    pipeline: Pipeline
    planned: DatasetPlan
    account: str  # which method this is, and why


def fit_winner(
    folder: str | Path,
    dataset: str | None = None,
    algorithm: str | None = None,
    *,
    data: str | Path | None = None,
    trust_code: bool = False,
) -> Pipeline:
    """Tune and refit a method of a finished run on all training rows of one of its data sets.

    `algorithm` is a label, by default the best by nested score. `data` is the folder that holds
    the run's data files, if they have moved. Plug-in code that was never run on this machine
    needs `trust_code=True`. The pipeline takes raw data frames, and matches columns by name.
    """

    def approve(code: list[str]) -> None:
        if not trust_code:
            raise InputError(f"{folder}: this would run {', '.join(code)}. Pass trust_code=True.")

    return winner_of(
        Path(folder), dataset, algorithm, Path(data) if data else None, approve
    ).pipeline


def winner_of(
    folder: Path,
    dataset: str | None,
    algorithm: str | None,
    data: Path | None,
    approve: Callable[[list[str]], None],
) -> Winner:
    run = open_run(folder)
    dataset = _chosen_dataset(run, dataset, folder)
    labels = [about.label for about in run.info.algorithms]
    if algorithm is None:
        algorithm, reason = _best(run, dataset, folder)
    elif algorithm in labels:
        reason = "as asked"
    else:
        raise InputError(
            f"{folder}: it has no algorithm '{algorithm}'. {suggest(algorithm, labels)}"
        )
    if algorithm in _run_elsewhere(run):
        raise InputError(f"{folder}: {algorithm} was run elsewhere. Name another with --algorithm.")
    source = stored_source(run, folder, data, only=(dataset, algorithm))
    if code := [name for name in outside_code(source) if not _was_run_here(name, folder)]:
        approve(code)
    plan = plan_as_run(run, source)
    if changes := list(changed_data(run, plan)):
        raise InputError(f"{changes[0]} Restore the file, or run the experiment again.")
    pipeline, cell, rows = refit(plan)
    tuned = ", ".join(f"{name} = {value}" for name, value in cell.items()) or "its fixed parameters"
    account = f"{algorithm} on {dataset} ({reason}), refitted on {rows:,} rows with {tuned}."
    return Winner(pipeline, plan.dataset_plans[0], account)


def _chosen_dataset(run: StoredRun, name: str | None, folder: Path) -> str:
    names = list(run.datasets["dataset"])
    if name is None and len(names) > 1:
        raise InputError(
            f"{folder}: it has several data sets. Name one with --dataset. {suggest('', names)}"
        )
    if name is not None and name not in names:
        raise InputError(f"{folder}: it has no data set '{name}'. {suggest(name, names)}")
    return name or names[0]


def _best(run: StoredRun, dataset: str, folder: Path) -> tuple[str, str]:
    """By the first metric, under the least noise that was run, among methods that never failed."""
    metric = run.info.config.metrics[0]
    scores = run.scores[(run.scores["dataset"] == dataset) & (run.scores["selection"] == "nested")]
    scores = scores[~scores["algorithm"].isin(_run_elsewhere(run))]
    if not scores.empty:
        least = scores.loc[scores["noise_share"].idxmin(), NOISE_COLUMNS]
        scores = scores[(scores[NOISE_COLUMNS] == least).all(axis=1)]
        scores = scores[scores["batch"] == scores["batch"].max()]
    means = scores.groupby("algorithm", sort=False)[metric].mean(skipna=False).dropna()
    if means.empty:
        raise InputError(f"{folder}: no method has nested scores on {dataset}. Pass --algorithm.")
    return str(means.idxmax()), f"the best by nested {METRICS[metric].title}, {means.max():.1%}"


def _run_elsewhere(run: StoredRun) -> list[str]:
    return [entry.shown_name for entry in run.info.config.algorithms if entry.predictions]


def _was_run_here(name: str, folder: Path) -> bool:
    try:
        plugin = plugin_at(name.rpartition(":")[0], folder)
    except (MethodProblem, SyntaxError, ValueError):
        return False
    return plugin is not None and plugin.unpacked.exists()
