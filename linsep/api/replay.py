"""Turning a stored run back into a plan, and saying what has changed since."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from linsep.algorithms.registry import BUILT_IN
from linsep.api.data_locations import FILE_KEYS, find_file
from linsep.api.planning import make_plan
from linsep.common.errors import InputError
from linsep.config.checking import checked_config
from linsep.config.source import Source
from linsep.plan.method import Method, arguments_of, is_object_entry, names_within
from linsep.plan.plan import Plan
from linsep.plan.provenance import versions
from linsep.store.format_1 import CHANGED_DEFAULTS
from linsep.store.run import StoredRun


def stored_source(
    run: StoredRun, folder: Path, data: Path | None, only: tuple[str, str] | None = None
) -> Source:
    """The run's config, with its files found. `only` keeps one data set and one algorithm."""
    values = run.info.config.as_written()
    if only is not None:
        dataset, label = only
        entry = next(entry for entry in values["datasets"] if entry["as"] == dataset)
        entry["algorithms"] = {
            k: v for k, v in (entry.get("algorithms") or {}).items() if k == label
        }
        algorithms = [entry for entry in values["algorithms"] if entry["label"] == label]
        values |= {"published": [], "report": {}}
        values["validation"] |= {"repeats": 1}
        values |= {"datasets": [entry], "algorithms": algorithms, "claims": [], "reference": None}
    fingerprints = dict(zip(run.datasets["dataset"], run.datasets["fingerprint"], strict=True))
    problems: list[str] = []
    for entry in values["datasets"]:
        for key in filter(entry.get, FILE_KEYS):
            try:
                entry[key] = str(
                    find_file(entry[key], key, fingerprints[entry["as"]], folder, data)
                )
            except InputError as error:
                problems += error.problems
    if problems:
        raise InputError(*problems)
    return Source(values, str(folder / "run.json"), folder)


def outside_code(source: Source) -> list[str]:
    """What a plan of `source` would import beyond linsep and scikit-learn. This imports nothing."""
    config = checked_config(source)
    tunings = [*config.algorithms, *(t for d in config.datasets for t in d.algorithms.values())]
    names = {entry.name for entry in config.algorithms}
    steps = [step for entry in config.algorithms for step in entry.steps]
    names.update(names_within([{"name": step.name, "params": step.params} for step in steps]))
    names.update(names_within([[tuning.params, tuning.grid] for tuning in tunings]))
    outside = {name for name in names if ":" in name and not _is_library(name, source.folder)}
    # A library's modules also hold what they import, so a bare object could be anything.
    return sorted(outside | set(_objects_within(config.as_written())))


def _objects_within(value: Any) -> Iterator[str]:
    if is_object_entry(value):
        yield str(value["object"])
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _objects_within(item)


def _is_library(name: str, folder: Path) -> bool:
    module = name.rpartition(":")[0]
    top = module.partition(".")[0]
    is_local = module.endswith(".py") or any(folder.glob(f"{top}*"))
    return top in ("sklearn", "linsep") and not is_local


def plan_as_run(run: StoredRun, source: Source) -> Plan:
    """The plan of a run's `stored_source`."""
    plan = make_plan(source)
    plan.schedule = run.info.schedule  # a rerun stops where the run did
    if run.info.format_version == 1:
        plan.methods = {label: _as_inherited_then(each) for label, each in plan.methods.items()}
        for planned in plan.dataset_plans:
            planned.methods = {k: _as_inherited_then(each) for k, each in planned.methods.items()}
    return plan


def _as_inherited_then(method: Method) -> Method:
    """A plug-in may inherit a default that has changed, which shows only once it is loaded."""
    if method.name in BUILT_IN:
        return method
    arguments = arguments_of(method.estimator_class(method.name))
    then = {
        key: old
        for key, (old, new) in CHANGED_DEFAULTS.items()
        if key in arguments and arguments[key].default == new
        if key not in method.grid.values_by_name()
    }
    return replace(method, params=then | method.params)


def changed_data(run: StoredRun, plan: Plan) -> Iterator[str]:
    then = run.datasets.set_index("dataset")
    for dataset in (planned.dataset for planned in plan.dataset_plans):
        before = then.loc[dataset.name]
        if dataset.fingerprint != before["fingerprint"]:
            yield (
                f"{dataset.name}: the data differs. It was {before['rows']} rows × "
                f"{before['features']} features with fingerprint {before['fingerprint']}, and is "
                f"{len(dataset.y)} × {len(dataset.columns)} with {dataset.fingerprint}."
            )


def changed_versions(run: StoredRun) -> Iterator[str]:
    for package, now in versions().items():
        if (then := run.info.versions.get(package)) != now:
            yield f"{package}: the version differs. It was {then}, and is {now}."
