"""Putting the jobs' results together as a `StoredRun`."""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from linsep.algorithms.checking import checking_of
from linsep.common.metrics import METRICS
from linsep.data.dataset import Dataset
from linsep.data.overlap import sources_of
from linsep.data.prepare.noise import disturbed_columns
from linsep.evaluate.scoring import FOR_POOLING, pooled
from linsep.execute.cache import TaskResult
from linsep.execute.runner import Progress, TaskResults
from linsep.plan.jobs import Job
from linsep.plan.method import Method
from linsep.plan.plan import DatasetPlan, Given, Plan
from linsep.plan.provenance import fixed_parameters, references_of, versions_for
from linsep.plan.resolved_config import plugins_of, resolved_config
from linsep.plan.task import Layout, Record
from linsep.store.info import DatasetInfo, MethodInfo, RunInfo, TaskCounts
from linsep.store.run import KEY_COLUMNS, TIME_COLUMNS, StoredRun, noise_columns

_AFTER_THE_METRICS = (  # columns of scores.csv
    *(*TIME_COLUMNS, "params", "converged", "collapsed", "status"),
    *("cells_tried", "cells_total", "cells_failed", "train_rows", "test_rows", "machine"),
)


class Computed(NamedTuple):
    """The first arguments of `collect`."""

    plan: Plan
    jobs: list[Job]
    results: TaskResults
    progress: Progress


def collect(
    plan: Plan,
    jobs: Sequence[Job],
    results: Mapping[str, TaskResult],
    progress: Progress,
    seconds: float = 0.0,
    out: Path = Path(),
) -> StoredRun:
    given = {job.key: plan.given[job.key] for job in jobs if job.key in plan.given}
    results = dict(results) | {
        key: TaskResult(list(map(vars, each.records)), each.machine, each.hardware)
        for key, each in given.items()
    }
    rows = [row for repeat in _by_repeat(jobs) for row in _rows(repeat, results)]
    layouts = [_layouts(planned) for planned in plan.dataset_plans]
    sources = sources_of([planned.dataset for planned in plan.dataset_plans])
    scores = pd.DataFrame([columns for columns, _ in rows])
    first = [*KEY_COLUMNS, *plan.config.metrics, *_AFTER_THE_METRICS]
    others = [name for name in scores if name not in first and name not in METRICS]
    info = RunInfo(
        name=plan.name,
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        seconds=round(seconds, 1),
        config=resolved_config(plan, out),
        algorithms=[
            _about_method(
                label, method, [given[j.key] for j in jobs if j.label == label and j.key in given]
            )
            for label, method in plan.methods.items()
        ],
        datasets=list(map(partial(_about_dataset, plan), plan.dataset_plans, layouts, sources)),
        schedule=plan.schedule,
        work_seconds=round(sum(done.seconds for done in results.values()), 1),
        inputs=sorted(plan.inputs),
        versions=versions_for(plan.methods.values()),
        hardware={done.machine: done.hardware for done in results.values() if done.machine},
        tasks=TaskCounts(total=progress.total, reused=progress.reused, failed=progress.failed),
        plugins=[
            f"{home}/{name}" for home, plugin in plugins_of(plan).items() for name in plugin.sources
        ],
    )
    return StoredRun(
        info,
        scores.reindex(columns=[*first, *others]),
        pd.DataFrame(map(_dataset_row, plan.dataset_plans)),
        [details for _, details in rows],
        {
            s.dataset.name: _splits(s.dataset, each)
            for s, each in zip(plan.dataset_plans, layouts, strict=True)
        },
    )


def failure_log(jobs: Sequence[Job], results: Mapping[str, TaskResult]) -> str:
    """Each distinct failure once, under the tasks that it stopped."""
    stopped: dict[str, list[str]] = {}
    for job in jobs:
        if (result := results.get(job.key)) and result.status != "ok":
            task = job.task
            fold = f", fold {job.places[0][0]}" if len(job.places) == 1 else ""
            stopped.setdefault(result.traceback or result.status, []).append(
                f"{job.label} on {job.dataset.name}, {job.noise.share:.0%} noise, "
                f"{task.protocol.selection}, repeat {task.repeat}{fold}"
            )
    return "".join("\n".join([*tasks, "", cause, "", ""]) for cause, tasks in stopped.items())


def _by_repeat(jobs: Sequence[Job]) -> Iterator[list[Job]]:
    def repeat_of(job: Job) -> tuple[Hashable, ...]:
        return job.dataset.name, job.label, job.noise, job.task.protocol.selection, job.task.repeat

    return (list(group) for _, group in groupby(jobs, repeat_of))


def _rows(
    jobs: list[Job], results: Mapping[str, TaskResult]
) -> Iterator[tuple[dict[str, object], dict[str, object]]]:
    """The columns and details of each row that one method's repeat adds to the scores."""
    own = [results[job.key] for job in jobs]
    records = [Record(**record) for result in own for record in result.records]
    if records and FOR_POOLING in records[0].details:
        task, dataset = jobs[0].task, jobs[0].dataset
        records = pooled(records, len(records) == task.protocol.layout(task, dataset).folds)
    waiting = iter(records)
    for job, result in zip(jobs, own, strict=True):
        shared = {
            "dataset": job.dataset.name,
            "algorithm": job.label,
            **noise_columns(job.noise),
            "repeat": job.task.repeat,
            "selection": job.task.protocol.selection,
            "status": result.status,
            "machine": result.machine or math.nan,
        }
        if result.status != "ok":
            for fold, batch in job.places:
                yield (
                    shared | {"fold": fold, "batch": batch, "converged": False, "collapsed": False},
                    {},
                )
        for record in islice(waiting, len(result.records)):
            place = {"fold": record.fold, "batch": record.batch}
            yield shared | place | record.columns, record.details


def _dataset_row(planned: DatasetPlan) -> dict[str, object]:
    dataset = planned.dataset
    return {
        "dataset": dataset.name,
        "rows": len(dataset.y),
        "features": len(dataset.columns),
        "classes": len(dataset.classes),
        "missing": dataset.missing_cells,
        "fingerprint": dataset.fingerprint,
        "imbalance": round(dataset.class_counts.max() / dataset.class_counts.min(), 3),
    }


def _layouts(planned: DatasetPlan) -> list[Layout]:
    task = planned.tasks[0]
    repeats = (replace(task, repeat=repeat) for repeat in range(planned.repeats))
    return [task.protocol.layout(repeat, planned.dataset) for repeat in repeats]


def _splits(dataset: Dataset, layouts: list[Layout]) -> dict[str, list]:
    return {
        "labels": dataset.y.tolist(),
        "folds": [each.fold_of_rows.tolist() for each in layouts if each.fold_of_rows is not None],
    }


def _about_method(label: str, method: Method, given: list[Given]) -> MethodInfo:
    estimator = method.estimator(0) if method.predictions is None else None
    checked, check_note = checking_of(estimator) or (None, None)
    return MethodInfo(
        label=label,
        name=Path(method.name).name,
        solver=getattr(estimator, "solver_name", None),
        reconstruction=getattr(estimator, "reconstruction", None),
        checked=checked,
        check_note=check_note,
        references=references_of(method),
        params=fixed_parameters(method),
        grid=method.grid.values_by_name(),
        cells=method.grid.size,
        taken_from=given[-1].origin if given else None,
        versions={each.machine: each.versions for each in given if each.versions},
    )


def _about_dataset(
    plan: Plan, planned: DatasetPlan, layouts: list[Layout], source: str
) -> DatasetInfo:
    dataset = planned.dataset
    return DatasetInfo(
        name=dataset.name,
        source=source,
        label=dataset.label,
        classes=list(dataset.classes),
        class_counts=dataset.class_counts.tolist(),
        positive=dataset.classes[1] if len(dataset.classes) == 2 else None,
        columns=[column.name for column in dataset.columns],
        notes=list(dataset.notes),
        repeated_rows=dataset.repeated_rows,
        disturbed_columns=max(
            disturbed_columns(noise, dataset) for noise in plan.config.noise_settings()
        ),
        scheme=layouts[0].scheme,
        pooled=any(layout.pooled for layout in layouts),
        folds=layouts[0].folds,
        repeats=planned.repeats,
        train_rows=planned.tasks[0].train_rows,
        grids={
            label: planned.methods[label].grid.values_by_name()
            for label in planned.entry.algorithms
        },
        params={
            label: fixed_parameters(planned.methods[label]) for label in planned.entry.algorithms
        },
    )
