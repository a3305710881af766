"""The files that a plug-in opens from Python. Its cached tasks hold while they are unchanged.

The runner's spot checks cover all other inputs, but can miss an edit that moves only some folds.
"""

import hashlib
import os
import site
import sys
import sysconfig
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from linsep.common import locations

_ABSENT, _CHANGED = "absent", "changed during the run"
_LISTINGS = ("os.listdir", "os.scandir")
_EVENTS = {"open", "sqlite3.connect", "ctypes.dlopen", "import", "tempfile.mkdtemp", *_LISTINGS}
_CODE = (".py", ".pyc", ".so", ".pyd")


def states_of(paths: Iterable[str]) -> dict[str, str]:
    return {path: _state_of(path) for path in paths}


def _state_of(path: str) -> str:
    """A hash of a file's content, or of the names in a folder."""
    with suppress(OSError, ValueError):
        if os.path.isdir(path):
            return hashlib.sha256(repr(sorted(os.listdir(path))).encode()).hexdigest()[:16]
        if os.path.isfile(path):
            with open(path, "rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()[:16]
    return _ABSENT


class OpenedFiles:
    """A worker keeps one for life, since what one task reads can stay in memory for the next."""

    def __init__(self) -> None:
        self._start = os.getcwd()
        self._read: dict[str, tuple[object, str]] = {}  # by absolute path: a stamp and the state
        self._relative: set[str] = set()
        self._created: set[str] = set()
        self._in_hook = threading.local()
        own = (locations.PACKAGE, locations.plugins_folder(), *locations.compiled_folders())
        self._ignored = _as_prefixes([*own, "/proc", "/sys", "/dev"])
        installed = [sysconfig.get_path("stdlib"), site.getusersitepackages()]
        self._installed = _as_prefixes([*installed, *site.getsitepackages()])
        self._is_watching = False
        sys.addaudithook(self._on_event)  # for good: Python cannot remove one

    @contextmanager
    def watching(self) -> Iterator[None]:
        self._is_watching = True
        try:
            yield
        finally:
            self._is_watching = False

    def states(self) -> dict[str, str]:
        """By path. One that may be relative to the working folder is listed in both forms."""
        found = {path: state for path, (_, state) in self._read.items()}
        return found | {
            os.path.relpath(path, self._start): found[path] for path in self._relative & {*found}
        }

    def _absolute(self, path: str) -> str:
        absolute = os.path.abspath(path)
        if not os.path.isabs(path) or absolute.startswith(_as_prefixes([self._start])):
            with suppress(ValueError):  # on another drive
                os.path.relpath(absolute, self._start)
                self._relative.add(absolute)
        return absolute

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in _EVENTS or not self._is_watching or vars(self._in_hook):
            return
        self._in_hook.busy = True
        try:
            if event in _LISTINGS and "importlib" in sys._getframe(1).f_code.co_filename:
                return  # the import system's search for modules
            path = arguments[1] if event == "import" else arguments[0]
            if path is None and event in _LISTINGS:
                path = os.curdir
            if isinstance(path, str | bytes | os.PathLike):
                self._note(event, os.fsdecode(path), arguments[2] if event == "open" else 0)
        finally:
            del self._in_hook.busy

    def _note(self, event: str, given: str, flags: int) -> None:
        with suppress(ValueError):
            given = source_from_cache(given)
        path = self._absolute(given)
        if event == "tempfile.mkdtemp":
            self._ignored += _as_prefixes([path])
        if flags & (os.O_TRUNC | os.O_EXCL):
            self._created.add(path)
        if (
            flags & os.O_WRONLY
            or path in self._created
            or (path + os.sep).startswith(self._ignored)
            or (path.startswith(self._installed) and path.endswith(_CODE))
            or "__pycache__" in path
            or (event == "open" and os.path.isdir(path))
        ):
            return
        stamp = _stamp_of(path)
        if path not in self._read:
            self._read[path] = stamp, _state_of(path)
        elif stamp != self._read[path][0]:
            first, now = self._read[path][1], _state_of(path)
            self._read[path] = stamp, first if now == first else _CHANGED


def _stamp_of(path: str) -> object:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


def _as_prefixes(folders: Iterable[str | Path]) -> tuple[str, ...]:
    return tuple(os.path.join(os.path.abspath(folder), "") for folder in folders)
