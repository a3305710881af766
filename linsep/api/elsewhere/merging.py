"""Joining runs that share their data and folds into one."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from linsep.api.elsewhere.conditions import Conditions, conditions_of_run, unlike_sets
from linsep.api.running import write_run
from linsep.common.errors import InputError
from linsep.common.metrics import METRICS
from linsep.common.wording import listed
from linsep.config.schema import Config, Data
from linsep.data.spec import FILE_KEYS
from linsep.plan.resolved_config import seen_from
from linsep.store.info import FORMAT_VERSION, MethodInfo, TaskCounts
from linsep.store.publish import Maker, open_run
from linsep.store.run import FAILURE_LOG, KEY_COLUMNS, NOISE_COLUMNS, StoredRun


def merge(folders: Sequence[Path], out: Path, replace_other: bool = False) -> StoredRun:
    """The first run gives the merged one its reference method and its report's settings."""
    if any(out.resolve() == folder.resolve() for folder in folders):
        raise InputError(f"--out {out}: that is one of the runs to merge. Choose a new folder.")
    runs = [open_run(folder) for folder in folders]
    merged = runs[0]
    for folder, run in zip(folders[1:], runs[1:], strict=True):
        if problems := list(_obstacles(merged, run)):
            raise InputError(*(f"{folders[0]} and {folder} {problem}" for problem in problems))
        merged = _joined(merged, run)
    name = out.resolve().name
    own_files = {
        file: folder / file
        for folder, run in reversed(list(zip(folders, runs, strict=True)))
        for file in [*run.info.plugins, *run.info.inputs]
    }
    entries = [_moved(entry, folders[0], out, own_files) for entry in merged.info.config.datasets]
    config = merged.info.config.model_copy(update={"name": name, "datasets": entries})
    changes = {"name": name, "config": config, "format_version": FORMAT_VERSION}
    merged = replace(merged, info=merged.info.model_copy(update=changes), folder=out.resolve())
    logs = [folder / FAILURE_LOG for folder in folders if (folder / FAILURE_LOG).is_file()]

    def add_files(staging: Path) -> None:
        for file, source in own_files.items():
            if (staging / file).resolve().is_relative_to(staging.resolve()) and source.is_file():
                (staging / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, staging / file)
        if logs:
            (staging / FAILURE_LOG).write_bytes(b"".join(log.read_bytes() for log in logs))

    write_run(merged, out, add_files, replace_other, Maker.of_run(merged.info, "merge"))
    return merged


def _obstacles(first: StoredRun, second: StoredRun) -> Iterator[str]:
    ours, theirs = _conditions(first), _conditions(second)
    if lone := sorted(ours.keys() ^ theirs.keys()):
        yield f"differ in their data sets: only one has {listed(lone)}. Run both on the same."
    elif unlike := unlike_sets(ours, theirs):
        for what, names in unlike.items():
            yield (
                f"differ in {what}, on {listed(names)}. Their scores cannot be compared fold by "
                "fold: run both methods alike."
            )
    else:
        for label in filter(_labels(second).__contains__, _labels(first)):
            if not _scores_of(first, label).equals(_scores_of(second, label)):
                yield (
                    f"both have a method '{label}', with different scores. "
                    "Give one another `label`."
                )


def _conditions(run: StoredRun) -> dict[str, Conditions]:
    """Runs that are merged must also cover the same repeats, selections and noise."""
    found, noise = conditions_of_run(run), run.scores[NOISE_COLUMNS].drop_duplicates()
    for about in run.info.datasets:
        found[about.name] |= {
            "validation.repeats": about.repeats,
            "validation.selection": listed(sorted(set(run.scores["selection"]))),
            "the noise": sorted(noise.to_numpy().tolist()),
        }
    return found


def _labels(run: StoredRun) -> list[str]:
    return [method.label for method in run.info.algorithms]


def _scores_of(run: StoredRun, label: str) -> pd.Series:
    own = run.scores[run.scores["algorithm"] == label]
    return own.set_index(KEY_COLUMNS)[run.info.config.metrics[0]].sort_index().round(12)


def _joined(first: StoredRun, second: StoredRun) -> StoredRun:
    """A method that both have is kept once. A metric that only one has is left out."""
    a, b = first.info, second.info
    new = [label for label in _labels(second) if label not in _labels(first)]
    is_new = second.scores["algorithm"].isin(new)
    config = _joined_config(a.config, b.config, new)
    scores = pd.concat([first.scores, second.scores[is_new]], ignore_index=True)
    scores = scores.drop(columns=[m for m in scores if m in METRICS and m not in config.metrics])
    about = {each.name: each for each in b.datasets}
    added = [each for each in b.algorithms if each.label in new]
    if a.versions != b.versions:
        added = [_with_versions(each, second) for each in added]
    info = {
        "config": config,
        "seconds": a.seconds + b.seconds,
        "work_seconds": a.work_seconds
        and b.work_seconds
        and round(a.work_seconds + b.work_seconds * float(is_new.mean()), 1),
        "algorithms": a.algorithms + added,
        "datasets": [
            each.model_copy(
                update={
                    "grids": about[each.name].grids | each.grids,
                    "params": about[each.name].params | each.params,
                }
            )
            for each in a.datasets
        ],
        "hardware": a.hardware | b.hardware,
        "tasks": TaskCounts(**{key: n + getattr(b.tasks, key) for key, n in a.tasks}),
        "plugins": sorted({*a.plugins, *b.plugins}),
        "inputs": sorted({*a.inputs, *b.inputs}),
    }
    return replace(
        first,
        info=a.model_copy(update=info),
        scores=scores,
        details=first.details + [second.details[at] for at in is_new.to_numpy().nonzero()[0]],
        splits=first.splits or second.splits,
    )


def _with_versions(method: MethodInfo, run: StoredRun) -> MethodInfo:
    """Names the versions of `run` for those of the method's scores that it computed itself."""
    machines = run.scores["machine"][run.scores["algorithm"] == method.label].dropna()
    versions = dict.fromkeys(machines, run.info.versions) | method.versions
    return method.model_copy(update={"versions": versions})


def _joined_config(a: Config, b: Config, new: list[str]) -> Config:
    metrics = [name for name in a.metrics if name in b.metrics]
    algorithms = a.algorithms + [entry for entry in b.algorithms if entry.label in new]
    shown = {entry.label for entry in algorithms}
    overrides = {entry.shown_name: entry.algorithms for entry in b.datasets}
    claims = [*a.claims, *(claim for claim in b.claims if claim not in a.claims)]
    joined = {
        "metrics": metrics,
        "algorithms": algorithms,
        "left_out": [x for x in dict.fromkeys([*a.left_out, *b.left_out]) if x not in shown],
        "datasets": [
            entry.model_copy(update={"algorithms": overrides[entry.shown_name] | entry.algorithms})
            for entry in a.datasets
        ],
        "claims": [c for c in claims if c.metric not in METRICS or c.metric in metrics],
    }
    return a.model_copy(update=joined)


def _moved(entry: Data, folder: Path, out: Path, copied: dict[str, Path]) -> Data:
    paths = {key: path for key in FILE_KEYS if (path := getattr(entry, key))}
    outside = {key: path for key, path in paths.items() if path not in copied}
    return entry.model_copy(update={k: seen_from(out, folder / p) for k, p in outside.items()})
