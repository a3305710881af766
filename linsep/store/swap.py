"""Replacing the files that linsep wrote in a folder: all of them or none, and no one else's.

A manifest, such as run.json, lists those files with their checksums. New files are written to a
staging folder, and renaming that folder commits them. They are then moved into place, the
manifest last. If a move fails, those before it are undone. If the process is killed, whoever next
finds the renamed folder finishes the job.
"""

import filecmp
import hashlib
import json
import os
import shutil
import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any

from filelock import FileLock

from linsep.common.errors import InputError, StorageError, printable

EDITED = "edited"
_STAGING, _READY, _UNDO, _LOCK = ".linsep-staging", ".linsep-ready", ".linsep-undo", ".linsep-lock"

Checksums = dict[str, str | None]  # by path within the folder; None where none was recorded


def checksum(content: bytes) -> str:
    """The same with CRLF line ends, which git gives to text files on Windows."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def listed_in(manifest: Path) -> Checksums:
    try:
        fields = json.loads(manifest.read_bytes())
        return {name: fields.get("checksums", {}).get(name) for name in fields.get("files", [])}
    except (OSError, ValueError, AttributeError, TypeError):
        return {}


def is_unedited(path: Path, recorded: str | None) -> bool:
    return path.is_file() and checksum(path.read_bytes()) == recorded


def refuse_to_overwrite(folder: Path, names: Collection[str]) -> None:
    if taken := sorted(name for name in names if os.path.lexists(folder / name)):
        raise InputError(
            f"{folder / taken[0]} was not written by linsep, or not by this command, and would be "
            "overwritten. Move it, or choose another --out."
        )


@dataclass(frozen=True)
class OwnFiles:
    folder: Path
    manifest: str
    # Earlier files that the manifest does not list, given the folder that holds the new ones.
    unlisted: Callable[[Path], Checksums] = lambda new: {}

    @property
    def _ready(self) -> Path:
        """Commands that share a folder each finish their own writes."""
        suffix = "" if self.manifest == "run.json" else f"-{checksum(self.manifest.encode())}"
        return self.folder / f"{_READY}{suffix}"

    @contextmanager
    def locked(self) -> Iterator[None]:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / _LOCK):
                self._finish()
                yield
        except OSError as error:
            path = error.filename2 or error.filename or self.folder
            shown = self.folder if ".linsep-" in str(path) else path
            raise StorageError(shown, error, "choose another --out") from None

    def recover(self) -> None:
        if self._ready.is_dir():
            with self.locked():
                pass

    def replace(
        self, fill: Callable[[Path], None], fields: dict[str, Any], keep: Collection[str] = ()
    ) -> None:
        """Put what `fill` writes in place of all earlier files but `keep`. Needs the lock.

        `fields` become the manifest, and gain `files` and `checksums`.
        """
        staging = self.folder / _STAGING
        shutil.rmtree(staging, ignore_errors=True)
        try:
            staging.mkdir()
            fill(staging)
            earlier = self._earlier(staging)
            written = _files_in(staging) - {self.manifest}
            refuse_to_overwrite(self.folder, written - earlier.keys())
            sums = {name: earlier.get(name) for name in keep if name != self.manifest}
            sums |= {name: checksum((staging / name).read_bytes()) for name in written}
            fields["files"] = sorted({*sums, self.manifest})
            fields["checksums"] = dict(sorted(sums.items()))
            fields["checksums"][self.manifest] = _checksum_of_fields(fields)
            text = json.dumps(fields, indent=1, ensure_ascii=False) + "\n"
            (staging / self.manifest).write_bytes(text.encode())
            staging.rename(self._ready)
        finally:
            shutil.rmtree(staging, ignore_errors=True)
        self._finish(may_give_up=True)

    def remove(self) -> None:
        """Delete the listed files, keeping copies of edited ones. Needs the lock."""
        earlier: Checksums = {self.manifest: None} | listed_in(self.folder / self.manifest)
        names = [name for name in earlier if self.holds(name)]
        _report_kept_copies(self._copy_edited(names, earlier), self.folder, earlier)
        for name in names:
            (self.folder / name).unlink()
        self._remove_empty_folders(names)

    def _earlier(self, new: Path) -> Checksums:
        return self.unlisted(new) | listed_in(self.folder / self.manifest)

    def holds(self, name: str) -> bool:
        """Whether this is a file within the folder. A manifest from elsewhere may name any path."""
        path = self.folder / name
        is_plain = ".." not in Path(name).parts and not Path(name).anchor
        return (
            is_plain
            and path.parent.resolve().is_relative_to(self.folder.resolve())
            and path.is_file()
        )

    def _finish(self, may_give_up: bool = False) -> None:
        ready, undo = self._ready, self.folder / _UNDO
        shutil.rmtree(undo, ignore_errors=True)
        if (ready / self.manifest).is_file():
            earlier = self._earlier(ready)
            names = self._changes(ready, earlier)
            leaving = [name for name in names if self.holds(name)]
            copies: dict[str, Path] = {}
            done = []
            try:
                copy_files(leaving, self.folder, undo)
                copies = self._copy_edited(leaving, earlier)
                for name in names:
                    _put(ready / name, self.folder / name)
                    done.append(name)
            except OSError:
                if may_give_up:  # after a crash the old files are partly gone, so no undoing
                    self._undo(done, copies)
                raise
            self._remove_empty_folders(leaving)
            _report_kept_copies(copies, self.folder, earlier)
        for scratch in (ready, undo):
            shutil.rmtree(scratch, ignore_errors=True)

    def _changes(self, ready: Path, earlier: Checksums) -> list[str]:
        """The files to delete, add or replace. One that stays the same may be open elsewhere."""
        gone = filter(self.holds, earlier.keys() - listed_in(ready / self.manifest).keys())
        new = [
            name
            for name in _files_in(ready)
            if not (self.holds(name) and filecmp.cmp(ready / name, self.folder / name, False))
        ]
        return sorted(gone) + sorted(new, key=lambda name: (name == self.manifest, name))

    def _undo(self, done: list[str], copies: Mapping[str, Path]) -> None:
        ready, undo = self._ready, self.folder / _UNDO
        (ready / self.manifest).unlink(missing_ok=True)
        for name in done:
            _put(undo / name, self.folder / name)
        for copy in copies.values():
            copy.unlink()
        kept = [copy.relative_to(self.folder).as_posix() for copy in copies.values()]
        self._remove_empty_folders([*done, *kept])
        for scratch in (ready, undo):
            shutil.rmtree(scratch, ignore_errors=True)

    def _copy_edited(self, names: list[str], earlier: Checksums) -> dict[str, Path]:
        edited = [name for name in names if self._is_edited(name, earlier.get(name))]
        places = (self.folder / EDITED / f"{date.today()}_{number}" for number in count(1))
        place = next(place for place in places if not os.path.lexists(place))
        copy_files(edited, self.folder, place)
        return {name: place / name for name in edited}

    def _is_edited(self, name: str, recorded: str | None) -> bool:
        if name != self.manifest:
            return not is_unedited(self.folder / name, recorded)
        try:
            fields = json.loads((self.folder / name).read_bytes())
            return bool(fields["checksums"][name] != _checksum_of_fields(fields))
        except (ValueError, KeyError, TypeError):
            return True

    def _remove_empty_folders(self, names: Collection[str]) -> None:
        for name in names:
            for parent in PurePosixPath(name).parents[:-1]:
                with suppress(OSError):
                    (self.folder / parent).rmdir()


def _checksum_of_fields(fields: Mapping[str, object]) -> str:
    return checksum(json.dumps({**fields, "checksums": None}).encode())


def _files_in(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def copy_files(names: Collection[str], source: Path, target: Path) -> None:
    for name in names:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(source / name, target / name, follow_symlinks=False)


def _put(source: Path, target: Path) -> None:
    """Move a file into place. If there is none, the target goes too."""
    if os.path.lexists(source):
        target.parent.mkdir(parents=True, exist_ok=True)
        os.replace(source, target)
    else:
        target.unlink()


def _report_kept_copies(copies: Mapping[str, Path], folder: Path, earlier: Checksums) -> None:
    lines = [
        f"{folder / name} had been edited. Your version is kept as {copy}."
        for name, copy in copies.items()
        if earlier.get(name)
    ]
    if unknown := [name for name in copies if not earlier.get(name)]:
        place = copies[unknown[0]].parents[len(Path(unknown[0]).parts) - 1]
        lines.append(
            "An older linsep wrote files here, and did not record enough to tell whether they "
            f"were edited. Those that were replaced are kept in {place}."
        )
    for line in lines:
        print(printable(line), file=sys.stderr)
