"""Putting the jobs' outcomes together as a `StoredRun`."""

import math
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import pandas as pd

from linsep.data.prepare.noise import disturbed_columns
from linsep.evaluate.folds import fold_count, fold_of_rows, scheme_of
from linsep.execute.runner import Progress
from linsep.execute.task_result import TaskResult
from linsep.metrics import METRIC_TITLES
from linsep.plan.jobs import Job, tasks_of
from linsep.plan.method import Method
from linsep.plan.planner import DatasetPlan, Plan
from linsep.plan.provenance import versions
from linsep.plan.resolved_config import plugins_of, resolved_config
from linsep.store.run import FORMAT_VERSION, KEY_COLUMNS, StoredRun

_COUNTS = ["cells_tried", "cells_total", "cells_failed", "train_rows", "test_rows"]


def collect(
    plan: Plan,
    jobs: Sequence[Job],
    outcomes: Mapping[str, TaskResult],
    progress: Progress,
    seconds: float,
    out: Path,
) -> StoredRun:
    rows = [row for job in jobs for row in _rows(job, outcomes[job.key])]
    scores = pd.DataFrame([columns for columns, _ in rows])
    first = [*KEY_COLUMNS, *plan.config.metrics, "fit_seconds", "params", "converged", "status"]
    first += [*_COUNTS, "machine"]
    others = [name for name in scores if name not in first and name not in METRIC_TITLES]
    info = {
        "format_version": FORMAT_VERSION,
        "name": plan.name,
        "created": datetime.now(UTC).isoformat(timespec="seconds"),
        "seconds": round(seconds, 1),
        "config": resolved_config(plan, out),
        "algorithms": [_about_method(label, method) for label, method in plan.methods.items()],
        "datasets": [_about_subject(plan, subject) for subject in plan.subjects],
        "versions": versions(),
        "hardware": {done.machine: done.hardware for done in outcomes.values() if done.machine},
        "tasks": {"total": progress.total, "reused": progress.reused, "failed": progress.failed},
        "plugins": [
            f"{home}/{name}" for home, plugin in plugins_of(plan).items() for name in plugin.sources
        ],
    }
    return StoredRun(
        info,
        scores.reindex(columns=[*first, *others]),
        pd.DataFrame(map(_dataset_row, plan.subjects)),
        [details for _, details in rows],
        {subject.dataset.name: _splits(plan, subject) for subject in plan.subjects},
    )


def failure_log(jobs: Sequence[Job], outcomes: Mapping[str, TaskResult]) -> str:
    """Each distinct failure once, under the tasks that it stopped."""
    stopped: dict[str, list[str]] = {}
    for job in jobs:
        if (outcome := outcomes[job.key]).status != "ok":
            task = job.task
            fold = "" if task.fold is None else f", fold {task.fold}"
            stopped.setdefault(outcome.traceback or outcome.status, []).append(
                f"{job.label} on {job.dataset.name}, {job.noise.share:.0%} noise, "
                f"{task.selection}, repeat {task.repeat}{fold}"
            )
    return "".join("\n".join([*tasks, "", cause, "", ""]) for cause, tasks in stopped.items())


def _rows(job: Job, outcome: TaskResult) -> Iterator[tuple[dict[str, Any], dict[str, Any]]]:
    shared = {
        "dataset": job.dataset.name,
        "algorithm": job.label,
        **{f"noise_{name}": value for name, value in vars(job.noise).items()},
        "repeat": job.task.repeat,
        "selection": job.task.selection,
        "status": outcome.status,
        "machine": outcome.machine or math.nan,
    }
    if outcome.status != "ok":
        for fold, batch in job.places:
            yield shared | {"fold": fold, "batch": batch, "converged": False}, {}
    for record in outcome.records:
        place = {"fold": record["fold"], "batch": record["batch"]}
        yield shared | place | record["columns"], record["details"]


def _dataset_row(subject: DatasetPlan) -> dict[str, Any]:
    dataset = subject.dataset
    return {
        "dataset": dataset.name,
        "rows": len(dataset.y),
        "features": len(dataset.columns),
        "classes": len(dataset.classes),
        "missing": dataset.missing_cells,
        "fingerprint": dataset.fingerprint,
        "imbalance": round(dataset.class_counts.max() / dataset.class_counts.min(), 3),
    }


def _splits(plan: Plan, subject: DatasetPlan) -> dict[str, Any]:
    by_repeat = {task.repeat: task for _, task in tasks_of(plan, subject) if task.batches is None}
    return {
        "labels": subject.dataset.y.tolist(),
        "folds": [fold_of_rows(task, subject.dataset).tolist() for task in by_repeat.values()],
    }


def _about_method(label: str, method: Method) -> dict[str, Any]:
    estimator = method.estimator(0)
    return {
        "label": label,
        "name": Path(method.name).name,
        "solver": getattr(estimator, "solver_name", None),
        "reconstruction": getattr(estimator, "reconstruction", None),
        "grid": method.grid.values_by_name(),
        "cells": method.grid.size,
    }


def _about_subject(plan: Plan, subject: DatasetPlan) -> dict[str, Any]:
    dataset, in_batches = subject.dataset, subject.batches is not None
    return {
        "name": dataset.name,
        "label": dataset.label,
        "classes": list(dataset.classes),
        "class_counts": dataset.class_counts.tolist(),
        "positive": dataset.classes[1] if len(dataset.classes) == 2 else None,
        "columns": [column.name for column in dataset.columns],
        "notes": list(dataset.notes),
        "disturbed_columns": max(
            disturbed_columns(noise, dataset) for noise in plan.config.noise_settings()
        ),
        "scheme": "batches" if in_batches else scheme_of(dataset),
        "folds": 1 if in_batches else fold_count(dataset, subject.folds.folds),
        "repeats": subject.folds.repeats,
        "train_rows": subject.folds.train_rows,
        "grids": {
            label: subject.methods[label].grid.values_by_name()
            for label in subject.entry.algorithms
        },
    }
