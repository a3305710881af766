"""Turning a stored run back into a plan, and saying what has changed since."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from linsep.api.data_locations import FILE_KEYS, find_file
from linsep.api.planning import make_plan
from linsep.common.errors import InputError
from linsep.common.wording import sentences
from linsep.config.checking import checked_config
from linsep.config.source import Source
from linsep.plan.file_terms import ROLES, grid_with_class_names, with_class_names
from linsep.plan.method import Method, is_object_entry, names_within
from linsep.plan.plan import Plan
from linsep.plan.provenance import fixed_parameters, versions_for
from linsep.store.info import FORMAT_VERSION, MethodInfo, RunInfo
from linsep.store.run import StoredRun

_OTHER_READER = "If the file is unchanged, this linsep reads it differently: see `linsep inspect`."


def stored_source(
    run: StoredRun, folder: Path, data: Path | None, only: tuple[str, str] | None = None
) -> Source:
    """The run's config, with its files found. `only` keeps one data set and one algorithm."""
    values = run.info.config.as_written()
    _name_the_classes(values, run.info)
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


def _name_the_classes(config: dict[str, Any], info: RunInfo) -> None:
    """Before format 3, a config spoke of classes by their codes."""
    classes = {about.name: about.classes for about in info.datasets}
    first = info.datasets[0].classes
    shared = first if all(each == first for each in classes.values()) else ROLES
    by_codes = {about.label for about in info.algorithms if about.params is None}
    entries = [(entry["label"], entry, shared) for entry in config["algorithms"]]
    for data in config["datasets"]:
        own = (data.get("algorithms") or {}).items()
        entries += [(label, entry, classes[data["as"]]) for label, entry in own]
    for label, entry, names in entries:
        if label in by_codes:
            for key in entry.keys() & {"params", "steps"}:
                entry[key] = with_class_names(key, entry[key], names)
            if entry.get("grid"):
                entry["grid"] = grid_with_class_names(entry["grid"], names)


def outside_code(source: Source) -> list[str]:
    """What a plan of `source` would import beyond linsep and scikit-learn. This imports nothing."""
    config = checked_config(source)
    tunings = [*config.algorithms, *(t for d in config.datasets for t in d.algorithms.values())]
    names = {entry.name for entry in config.algorithms}
    steps = [step for entry in config.algorithms for step in entry.steps]
    names.update(names_within([{"name": step.name, "params": step.params} for step in steps]))
    names.update(names_within([[tuning.params, tuning.grid] for tuning in tunings]))
    outside = {name for name in names if ":" in name and not _is_library(name, source.folder)}
    # `{object: …}` can reach anything that a library's module imports, so it always counts.
    return sorted(outside | set(_objects_within(config.as_written())))


def _objects_within(value: object) -> Iterator[str]:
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
    return plan


def changed_data(run: StoredRun, plan: Plan) -> Iterator[str]:
    """Those data sets that are not as they were."""
    then = run.datasets.set_index("dataset")
    for dataset in (planned.dataset for planned in plan.dataset_plans):
        before = then.loc[dataset.name]
        if dataset.fingerprint != before["fingerprint"]:
            yield sentences(
                f"{dataset.name}: the data differs. It was {before['rows']} rows × "
                f"{before['features']} features with fingerprint {before['fingerprint']}, and is "
                f"{len(dataset.y)} × {len(dataset.columns)} with {dataset.fingerprint}.",
                _OTHER_READER if run.info.format_version < FORMAT_VERSION else "",
            )


def changes_since(run: StoredRun, plan: Plan) -> Iterator[str]:
    """All that may make a rerun's scores differ."""
    yield from changed_data(run, plan)
    for about in run.info.algorithms:
        if method := plan.methods.get(about.label):
            yield from _changed_defaults(about, method, run.info.format_version)
    for package, now in versions_for(plan.methods.values()).items():
        if (then := run.info.versions.get(package, now)) != now:
            yield f"{package}: the version differs. It was {then}, and is {now}."


def _changed_defaults(about: MethodInfo, method: Method, format_version: int) -> Iterator[str]:
    now, then = fixed_parameters(method), about.params or {}
    # Format 1 is migrated with the defaults of built-in methods, but not those a plug-in inherits.
    if format_version == 1 and now.get("sigma") == "scale" and "sigma" not in method.params:
        then = {"sigma": 1.0}
    for key in then.keys() & now.keys():
        if then[key] != now[key]:
            yield (
                f"{about.label}: the default of {key} differs. It was {then[key]}, and is "
                f"{now[key]}."
            )
    if about.params is None and any(
        key.endswith("categorical_features") and now[key] for key in now if now[key] != "from_dtype"
    ):
        yield f"{about.label}: categorical_features now counts the file's own columns."
