"""Joining runs that share their data and folds into one."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from linsep.api.running import write_run
from linsep.common.errors import InputError
from linsep.common.metrics import METRICS
from linsep.common.wording import listed
from linsep.config.schema import Data
from linsep.data.spec import FILE_KEYS
from linsep.plan.resolved_config import seen_from
from linsep.store.conditions import conditions_of, differences
from linsep.store.info import FORMAT_VERSION, TaskCounts
from linsep.store.publish import check_destination, open_run
from linsep.store.run import FAILURE_LOG, KEY_COLUMNS, NOISE_COLUMNS, StoredRun


def merge(folders: Sequence[Path], out: Path, replace_other: bool = False) -> StoredRun:
    """The first run gives the merged one its reference method and its report's settings."""
    if any(out.resolve() == folder.resolve() for folder in folders):
        raise InputError(f"--out {out}: that is one of the runs to merge. Choose a new folder.")
    runs = [open_run(folder) for folder in folders]
    merged = runs[0]
    for folder, run in zip(folders[1:], runs[1:], strict=True):
        if problems := _why_not(merged, run):
            raise InputError(*(f"{folders[0]} and {folder} {problem}" for problem in problems))
        merged = _joined(merged, run)
    name = out.resolve().name
    check_destination(out, name, replace_other)
    own_files = {
        file: folder / file
        for folder, run in reversed(list(zip(folders, runs, strict=True)))
        for file in [*run.info.plugins, *run.info.inputs]
    }
    entries = [_moved(entry, folders[0], out, own_files) for entry in merged.info.config.datasets]
    config = merged.info.config.model_copy(update={"name": name, "datasets": entries})
    changes = {"name": name, "config": config, "format_version": FORMAT_VERSION}
    merged = replace(merged, info=merged.info.model_copy(update=changes))
    logs = [folder / FAILURE_LOG for folder in folders if (folder / FAILURE_LOG).is_file()]

    def add_files(staging: Path) -> None:
        for file, source in own_files.items():
            if (staging / file).resolve().is_relative_to(staging.resolve()) and source.is_file():
                (staging / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, staging / file)
        if logs:
            (staging / FAILURE_LOG).write_bytes(b"".join(log.read_bytes() for log in logs))

    write_run(merged, out, add_files, replace_other)
    return merged


def _why_not(first: StoredRun, second: StoredRun) -> list[str]:
    ours, theirs = _facts(first), _facts(second)
    if lone := sorted(ours.keys() ^ theirs.keys()):
        return [f"differ in their data sets: only one has {listed(lone)}. Run both on the same."]
    unlike: dict[str, list[str]] = {}
    for name, facts in ours.items():
        if what := next(differences(facts, theirs[name]), None):
            unlike.setdefault(what, []).append(name)
    if unlike:
        return [
            f"differ in {what}, on {listed(names)}. Their scores cannot be compared fold by "
            "fold: run both methods alike."
            for what, names in unlike.items()
        ]
    return [
        f"both have a method '{label}', with different scores. Give one another `label`."
        for label in _labels(first)
        if label in _labels(second)
        and not _scores_of(first, label).equals(_scores_of(second, label))
    ]


def _facts(run: StoredRun) -> dict[str, dict[str, Any]]:
    config, scores = run.info.config, run.scores
    fingerprints = run.datasets.set_index("dataset")["fingerprint"]
    return {
        about.name: {
            "the data's fingerprint": fingerprints[about.name],
            "the order of the classes": about.classes,
            **conditions_of(config, entry),
            "validation.repeats": about.repeats,
            "the folds": run.splits[about.name]["folds"],
            "validation.pooled": about.pooled,
            "validation.selection": sorted(set(scores["selection"])),
            "the noise": sorted(set(scores[NOISE_COLUMNS].itertuples(index=False, name=None))),
        }
        for about, entry in zip(run.info.datasets, config.datasets, strict=True)
    }


def _labels(run: StoredRun) -> list[str]:
    return [method.label for method in run.info.algorithms]


def _scores_of(run: StoredRun, label: str) -> pd.Series:
    own = run.scores[run.scores["algorithm"] == label]
    return own.set_index(KEY_COLUMNS)[run.info.config.metrics[0]].sort_index()


def _joined(first: StoredRun, second: StoredRun) -> StoredRun:
    """A method that both have is kept once. A metric that only one has is left out."""
    a, b = first.info, second.info
    new = [label for label in _labels(second) if label not in _labels(first)]
    is_new = second.scores["algorithm"].isin(new)
    metrics = [name for name in a.config.metrics if name in b.config.metrics]
    scores = pd.concat([first.scores, second.scores[is_new]], ignore_index=True)
    scores = scores.drop(columns=[m for m in scores if m in METRICS and m not in metrics])
    entries = {entry.shown_name: entry for entry in b.config.datasets}
    about = {each.name: each for each in b.datasets}
    claims = [*a.config.claims, *(c for c in b.config.claims if c not in a.config.claims)]
    config = {
        "metrics": metrics,
        "algorithms": a.config.algorithms + [e for e in b.config.algorithms if e.label in new],
        "datasets": [
            entry.model_copy(
                update={"algorithms": entries[entry.shown_name].algorithms | entry.algorithms}
            )
            for entry in a.config.datasets
        ],
        "claims": [c for c in claims if c.metric not in METRICS or c.metric in metrics],
    }
    info = {
        "config": a.config.model_copy(update=config),
        "seconds": a.seconds + b.seconds,
        "work_seconds": a.work_seconds
        and b.work_seconds
        and round(a.work_seconds + b.work_seconds * float(is_new.mean()), 1),
        "algorithms": a.algorithms + [each for each in b.algorithms if each.label in new],
        "datasets": [
            each.model_copy(update={"grids": about[each.name].grids | each.grids})
            for each in a.datasets
        ],
        "hardware": a.hardware | b.hardware,
        "tasks": TaskCounts(**{key: n + getattr(b.tasks, key) for key, n in a.tasks}),
        "plugins": sorted({*a.plugins, *b.plugins}),
        "inputs": sorted({*a.inputs, *b.inputs}),
    }
    details = first.details + [second.details[at] for at in is_new.to_numpy().nonzero()[0]]
    return replace(first, info=a.model_copy(update=info), scores=scores, details=details)


def _moved(entry: Data, folder: Path, out: Path, copied: dict[str, Path]) -> Data:
    paths = {key: path for key in FILE_KEYS if (path := getattr(entry, key))}
    outside = {key: path for key, path in paths.items() if path not in copied}
    return entry.model_copy(update={k: seen_from(out, folder / p) for k, p in outside.items()})
