"""Replacing the results in a folder: all of them or none, and never anyone else's file.

New files are written to a staging folder. Renaming it to `.linsep-ready` commits them; they are
then moved into place, run.json last. Whoever finds `.linsep-ready` finishes that move.
run.json lists the files that linsep wrote, and only those are ever replaced or deleted.
"""

import json
import os
import shutil
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import Any

from filelock import FileLock

from linsep.errors import InputError, StorageError
from linsep.store.run import StoredRun, read_info

FAILED_RUN = "failed-run"
_STAGING, _READY, _LOCK = ".linsep-staging", ".linsep-ready", ".linsep-lock"
_ALWAYS_WRITTEN = ("README.md", "report.html", "scores.csv", "datasets.csv", "config.yaml")


def open_run(folder: Path) -> StoredRun:
    _recover(folder)
    return StoredRun.read(folder)


def check_destination(folder: Path, name: str, replace: bool) -> dict[str, Any] | None:
    """Refuse a folder that this experiment must not write to. Gives the run.json that it holds."""
    _recover(folder)
    return _checked_earlier_run(folder, name, replace)


def _checked_earlier_run(folder: Path, name: str, replace: bool) -> dict[str, Any] | None:
    existing = next(path for path in [folder, *folder.absolute().parents] if path.exists())
    if not existing.is_dir() or not os.access(existing, os.W_OK):
        raise InputError(f"{existing}: not a folder that can be written to. Choose another --out.")
    if not (folder / "run.json").exists():
        _refuse_to_overwrite(folder, _ALWAYS_WRITTEN)
        return None
    info = read_info(folder)
    if info.get("name") != name and not replace:
        raise InputError(
            f"{folder} holds the results of '{info.get('name')}', and this is '{name}'. "
            "Choose another --out, or pass --replace."
        )
    return info


def publish(
    folder: Path,
    info: dict[str, Any],
    fill: Callable[[Path], None],
    replace: bool = False,
    keep: Collection[str] = (),
) -> None:
    """Put `info` as run.json, and what `fill` writes, in place of all earlier files but `keep`."""
    try:
        with _locked(folder):
            _finish(folder)
            earlier = _checked_earlier_run(folder, info["name"], replace)
            staging = folder / _STAGING
            shutil.rmtree(staging, ignore_errors=True)
            try:
                staging.mkdir()
                fill(staging)
                written = _files_in(staging)
                _refuse_to_overwrite(folder, set(written) - _listed(earlier))
                info["files"] = sorted({*written, *keep})
                text = json.dumps(info, indent=1, ensure_ascii=False) + "\n"
                (staging / "run.json").write_text(text, encoding="utf-8")
                staging.rename(folder / _READY)
            finally:
                shutil.rmtree(staging, ignore_errors=True)
            _finish(folder)
    except OSError as error:
        raise StorageError(folder, error, "Free some space, or choose another --out") from None


def remove_run(folder: Path) -> None:
    """Delete what linsep wrote in a folder, if it holds a run."""
    if (folder / "run.json").is_file():
        with _locked(folder):
            _delete(folder, {*_listed(read_info(folder)), "run.json"})
        with suppress(OSError):
            folder.rmdir()


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / _LOCK):
        yield


def _recover(folder: Path) -> None:
    if (folder / _READY).is_dir():
        with _locked(folder):
            _finish(folder)


def _finish(folder: Path) -> None:
    ready = folder / _READY
    if (ready / "run.json").is_file():
        new = _listed(read_info(ready))
        if (folder / "run.json").is_file():
            _delete(folder, _listed(read_info(folder)) - new)
        for name in sorted(_files_in(ready), key=lambda name: name == "run.json"):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            os.replace(ready / name, folder / name)
    shutil.rmtree(ready, ignore_errors=True)


def _files_in(folder: Path) -> list[str]:
    return [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]


def _listed(info: dict[str, Any] | None) -> set[str]:
    return set((info or {}).get("files", []))


def _delete(folder: Path, names: Collection[str]) -> None:
    for name in names:
        path = folder / name
        # The list may come from someone else's folder, and must not reach outside it.
        if not path.parent.resolve().is_relative_to(folder.resolve()) or path.is_dir():
            continue
        path.unlink(missing_ok=True)
        for parent in PurePosixPath(name).parents[:-1]:
            with suppress(OSError):
                (folder / parent).rmdir()


def _refuse_to_overwrite(folder: Path, names: Collection[str]) -> None:
    if taken := sorted(name for name in names if os.path.lexists(folder / name)):
        raise InputError(
            f"{folder / taken[0]} was not written by linsep, and the results would overwrite it. "
            "Move it, or choose another --out."
        )
