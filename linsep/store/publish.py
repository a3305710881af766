"""Putting a run's results in its folder, whose run.json lists the files that linsep wrote."""

import filecmp
import os
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

from linsep.common.errors import InputError
from linsep.store.exports import exported_files
from linsep.store.run import StoredRun, read_info
from linsep.store.swap import (
    Checksums,
    OwnFiles,
    copy_files,
    is_unedited,
    listed_in,
    refuse_to_overwrite,
)

FAILED_RUN = "failed-run"
_MANIFEST, _DETAILS = "run.json", "details.json.gz"
_ALWAYS_WRITTEN = ("README.md", "report.html", "scores.csv", "datasets.csv", "config.yaml")


def open_run(folder: Path) -> StoredRun:
    _own_files(folder).recover()
    return StoredRun.read(folder)


def check_destination(folder: Path, name: str, replace: bool) -> dict[str, Any] | None:
    """Refuse a folder that this experiment must not write to. Gives the run.json that it holds."""
    _own_files(folder).recover()
    return _checked_earlier_run(folder, name, replace)


def publish(
    folder: Path,
    info: dict[str, Any],
    fill: Callable[[Path], None],
    replace: bool = False,
    keep: Collection[str] = (),
) -> None:
    """Put `info` as run.json, and what `fill` writes, in place of all earlier files but `keep`."""
    own = _own_files(folder)
    with own.locked():
        _checked_earlier_run(folder, info["name"], replace)
        own.replace(fill, info, keep)


def copy_report(folder: Path, staging: Path, report_key: str) -> bool:
    """Within `fill`: complete the staged files with the earlier report, if it would be the same."""
    if not (folder / _MANIFEST).is_file() or read_info(folder).get("report_key") != report_key:
        return False
    files = listed_in(folder / _MANIFEST)
    lacking = [name for name in files if name != _MANIFEST and not (staging / name).exists()]
    own = _own_files(folder)
    if not all(own.holds(name) and is_unedited(folder / name, files[name]) for name in lacking):
        return False
    copy_files(lacking, folder, staging)
    return True


def remove_run(folder: Path) -> None:
    """Delete what linsep wrote in a folder, if it holds a run."""
    if (folder / _MANIFEST).is_file():
        own = _own_files(folder)
        with own.locked():
            own.remove()
        with suppress(OSError):
            folder.rmdir()


def _own_files(folder: Path) -> OwnFiles:
    def outdated_exports(new: Path) -> Checksums:
        before, after = folder / _DETAILS, new / _DETAILS
        if not after.is_file() or (before.is_file() and filecmp.cmp(before, after, False)):
            return {}
        return exported_files(folder)

    return OwnFiles(folder, _MANIFEST, outdated_exports)


def _checked_earlier_run(folder: Path, name: str, replace: bool) -> dict[str, Any] | None:
    existing = next(path for path in [folder, *folder.absolute().parents] if path.exists())
    if not existing.is_dir() or not os.access(existing, os.W_OK):
        raise InputError(f"{existing}: not a folder that can be written to. Choose another --out.")
    if not (folder / _MANIFEST).exists():
        refuse_to_overwrite(folder, _ALWAYS_WRITTEN)
        return None
    info = read_info(folder)
    if info.get("name") != name and not replace:
        raise InputError(
            f"{folder} holds the results of '{info.get('name')}', and this is '{name}'. "
            "Choose another --out, or pass --replace."
        )
    return info
