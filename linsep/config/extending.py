"""`extends` and `rivals`: one config on top of another. Both work on unchecked values."""

import os
from pathlib import Path, PurePath
from typing import Any

from pydantic import ValidationError

from linsep.common.errors import InputError, suggest
from linsep.common.fields import as_list
from linsep.config.schema import Algorithm
from linsep.data.spec import FILE_KEYS, key_for

_NOT_INHERITED = ("name", "description")
_MERGED_KEY_BY_KEY = ("validation", "search", "report")


def extended(base: dict[str, Any], own: dict[str, Any], base_folder: str) -> dict[str, Any]:
    """`own` adds to the algorithms, and replaces any other key. Both use the plural keys.

    `base_folder` is where the base's paths start, as seen from where those of `own` start.
    """
    values = {key: value for key, value in base.items() if key not in _NOT_INHERITED}
    if "datasets" in values:
        values["datasets"] = [_moved_data(each, base_folder) for each in as_list(base["datasets"])]
    inherited = [_moved_code(each, base_folder) for each in as_list(base.get("algorithms") or [])]
    merged = {
        key: values[key] | own[key]
        for key in _MERGED_KEY_BY_KEY
        if isinstance(values.get(key), dict) and isinstance(own.get(key), dict)
    }
    # The user's methods come first, so that a problem with one is reported at its own line.
    algorithms = [*as_list(own.get("algorithms") or []), *inherited]
    if "left_out" in values:  # a method that is listed again is not left out after all
        labels = set(map(_label_of, algorithms))
        values["left_out"] = [each for each in as_list(base["left_out"]) if str(each) not in labels]
    return values | own | merged | {"algorithms": algorithms}


def with_rivals(base: dict[str, Any], rivals: list[str]) -> dict[str, Any]:
    """`base` with only the methods that have these labels, and nothing that names the others."""
    entries = as_list(base.get("algorithms") or [])
    labels = [label for label in map(_label_of, entries) if label is not None]
    if unknown := [label for label in rivals if label not in labels]:
        raise InputError(
            *(f"no inherited method has the label '{x}'. {suggest(x, labels)}" for x in unknown)
        )
    if not (gone := [label for label in labels if label not in rivals]):
        return base
    kept = {
        "algorithms": [entry for entry in entries if _label_of(entry) not in gone],
        "left_out": [*as_list(base.get("left_out") or []), *gone],
        "reference": None if base.get("reference") in gone else base.get("reference"),
        "claims": [c for c in as_list(base.get("claims") or []) if not _is_about(c, gone)],
        "datasets": [_data_without(each, gone) for each in as_list(base.get("datasets") or [])],
        "published": _published_without(as_list(base.get("published") or []), gone),
        "batches": _batches_without(base.get("batches"), gone),
    }
    return base | {key: value for key, value in kept.items() if key in {*base, "left_out"}}


def _label_of(entry: object) -> str | None:
    """None for a faulty entry, which stays so that checking the config reports it."""
    try:
        entry = {"name": entry} if isinstance(entry, str) else entry
        return Algorithm.model_validate(entry).shown_name
    except ValidationError:
        return None


def _is_about(claim: object, labels: list[str]) -> bool:
    """Whether a claim involves one of these methods.

    Such a claim is dropped whole: with fewer methods it would be weaker, yet read the same.
    """
    if not isinstance(claim, dict):
        return False
    named = [label for key in ("method", "against") for label in as_list(claim.get(key) or [])]
    if isinstance(pairs := claim.get("pairs"), dict):
        named += [*pairs, *pairs.values()]
    is_about_all = not named or claim.get("kind") in ("first", "last")
    return is_about_all or any(str(label) in labels for label in named)


def _without(by_label: object, labels: list[str]) -> object:
    if not isinstance(by_label, dict):
        return by_label
    return {label: value for label, value in by_label.items() if label not in labels}


def _data_without(entry: object, labels: list[str]) -> object:
    if not isinstance(entry, dict):
        return entry
    cuts = {"algorithms": _without, "batches": _batches_without}
    return entry | {key: cut(entry[key], labels) for key, cut in cuts.items() if key in entry}


def _batches_without(batches: object, labels: list[str]) -> object:
    if not isinstance(batches, dict) or not isinstance(curves := batches.get("published"), list):
        return batches
    kept = [
        each for each in curves if not isinstance(each, dict) or each.get("algorithm") not in labels
    ]
    return batches | {"published": kept}


def _published_without(tables: list[object], labels: list[str]) -> list[object]:
    kept = []
    for table in tables:
        if not isinstance(table, dict) or not isinstance(table.get("scores"), dict):
            kept.append(table)
            continue
        rows = {name: _without(row, labels) for name, row in table["scores"].items()}
        if rows := {name: row for name, row in rows.items() if row}:
            kept.append(table | {"scores": rows})
    return kept


def _moved(path: object, folder: str) -> Any:
    if not isinstance(path, str) or path.startswith("~"):
        return path
    return PurePath(os.path.normpath(Path(folder, path))).as_posix()


def _moved_data(entry: object, folder: str) -> object:
    if isinstance(entry, str):
        return _moved(entry, folder) if key_for(entry) == "path" else entry
    if not isinstance(entry, dict):
        return entry
    return entry | {key: _moved(entry[key], folder) for key in entry.keys() & FILE_KEYS}


def _moved_code(value: object, folder: str) -> object:
    if isinstance(value, list):
        return [_moved_code(item, folder) for item in value]
    if isinstance(value, dict):
        return {
            key: _moved(item, folder) if key == "predictions" else _moved_code(item, folder)
            for key, item in value.items()
        }
    if isinstance(value, str) and (file := value.rpartition(":")[0]).endswith(".py"):
        return _moved(file, folder) + value.removeprefix(file)
    return value
