"""`extends`: one config on top of another."""

import os
from pathlib import Path, PurePath
from typing import Any

from linsep.common.fields import as_list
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
    return values | own | merged | {"algorithms": algorithms}


def _moved(path: Any, folder: str) -> Any:
    if not isinstance(path, str) or path.startswith("~"):
        return path
    return PurePath(os.path.normpath(Path(folder, path))).as_posix()


def _moved_data(entry: Any, folder: str) -> Any:
    if isinstance(entry, str):
        return _moved(entry, folder) if key_for(entry) == "path" else entry
    if not isinstance(entry, dict):
        return entry
    return entry | {key: _moved(entry[key], folder) for key in entry.keys() & FILE_KEYS}


def _moved_code(value: Any, folder: str) -> Any:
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
