"""For a config that extends a shipped one: the rivals' scores, from the results that ship too."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from linsep.common.metrics import METRICS
from linsep.common.wording import counted, listed
from linsep.config.schema import Config
from linsep.plan.jobs import Job, all_jobs
from linsep.plan.plan import DatasetPlan, Given, Plan
from linsep.plan.resolved_config import resolved_config
from linsep.plan.task import Record
from linsep.store.conditions import conditions_of, differences
from linsep.store.run import KEY_COLUMNS, StoredRun, noise_columns


def take_shipped_scores(plan: Plan, name: str, shipped: StoredRun) -> None:
    """Whatever was run there on the same data, in the same way, need not be run again."""
    config = resolved_config(plan, Path())
    rows = shipped.scores.to_dict("records")
    positions = {tuple(row[key] for key in KEY_COLUMNS): at for at, row in enumerate(rows)}
    origin = f"the shipped results of {name}"
    unlike: dict[str, list[str]] = {}
    usable = set()
    for planned in plan.dataset_plans:
        if reason := next(_why_unlike(planned, config, shipped), None):
            unlike.setdefault(reason, []).append(planned.dataset.name)
        else:
            usable.add(planned.dataset.name)
    labels = {}
    for (dataset, label), jobs in groupby(all_jobs(plan), lambda j: (j.dataset.name, j.label)):
        if dataset not in usable or _definition(config, dataset, label) != _definition(
            shipped.info.config, dataset, label
        ):
            continue
        for job in jobs:
            found = [positions.get(key) for key in _keys(job)]
            if all(at is not None and rows[at]["status"] == "ok" for at in found):
                places = [at for at in found if at is not None]
                records = [_record(rows[at], shipped.details[at]) for at in places]
                machine = rows[places[0]]["machine"]
                plan.given[job.key] = Given(
                    records, origin, machine, shipped.info.hardware[machine]
                )
                labels[label] = True
    if labels:
        plan.notes.append(
            f"The scores of {counted(len(labels), 'method')} are taken from {origin}, which had "
            f"the same data and protocol: {listed(labels, 6)}."
        )
    plan.notes += [
        f"Every method is run on {listed(names, 6)}, since {origin} differ in {reason}."
        for reason, names in unlike.items()
    ]


def _why_unlike(planned: DatasetPlan, config: Config, shipped: StoredRun) -> Iterator[str]:
    dataset = planned.dataset
    names = [about.name for about in shipped.info.datasets]
    if dataset.name not in names:
        yield "their data sets"
        return
    about = shipped.info.datasets[at := names.index(dataset.name)]
    fingerprint = shipped.datasets.set_index("dataset")["fingerprint"][dataset.name]
    if (fingerprint, about.classes) != (dataset.fingerprint, list(dataset.classes)):
        yield "the data"
    entry = next(entry for entry in config.datasets if entry.shown_name == dataset.name)
    theirs = conditions_of(shipped.info.config, shipped.info.config.datasets[at])
    yield from differences(theirs, conditions_of(config, entry))
    task = planned.tasks[0]
    for repeat, folds in enumerate(shipped.splits[dataset.name]["folds"][: planned.repeats]):
        layout = task.protocol.layout(replace(task, repeat=repeat), dataset)
        if not np.array_equal(np.asarray(layout.fold_of_rows), folds):
            yield "the folds"
        if layout.pooled != about.pooled:
            yield "validation.pooled"
    for metric in config.metrics:
        if metric not in shipped.scores and (about.pooled or METRICS[metric].needs_scores):
            yield f"their metrics, which lack {metric}"


def _definition(config: Config, dataset: str, label: str) -> Any:
    method = next((entry for entry in config.algorithms if entry.shown_name == label), None)
    entry = next(entry for entry in config.datasets if entry.shown_name == dataset)
    return method and (method.model_dump(), entry.algorithms.get(label))


def _keys(job: Job) -> Iterator[tuple[Any, ...]]:
    noise, task = noise_columns(job.noise).values(), job.task
    for fold, batch in job.places:
        yield job.dataset.name, job.label, *noise, task.repeat, fold, batch, task.protocol.selection


def _record(row: dict[Any, Any], details: dict[str, Any]) -> Record:
    confusion = np.array(details["confusion"])
    columns = {
        name: float(metric.of_confusion(confusion))
        for name, metric in METRICS.items()
        if metric.of_confusion and name not in row
    }
    columns |= {key: value for key, value in row.items() if key not in KEY_COLUMNS}
    return Record(row["fold"], row["batch"], columns, details)
