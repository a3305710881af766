"""The cache: finished tasks, one file each, and the other files that linsep keeps beside them."""

import gzip
import json
import os
import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from linsep.common import locations
from linsep.common.atomic import write_atomically
from linsep.common.errors import StorageError

DOWNLOADS = "downloads"
_PARTIAL = r"(.+/)?\.?[0-9a-f]{32}\.partial"
_TASK = r"([0-9a-f]{2})/\1[0-9a-f]{62}\.gz"
_NOTE_OF_FORMAT_2 = r"[0-9a-f]{64}\.json"  # that release listed each run's tasks
_IN_HASHED_FOLDER = r"[0-9a-f]{16}/.+"
_COMPILED = r"[0-9a-f]{16}/.+\.nb[ic]"
_FROM_UCI = r"uci/\d+\.(csv|json)"
_DOWNLOADED_BY_FORMAT_1 = (
    r"optdigits/optdigits\.(tra|tes)|vehicle/xa[a-i]\.dat"
    r"|iris/iris\.data|wdbc/wdbc\.data|ionosphere/ionosphere\.data"
)


@dataclass
class TaskResult:
    """What comes back from a task."""

    records: list[dict[str, Any]] = field(default_factory=list)  # each a `Record`, as a mapping
    machine: str = ""
    hardware: dict[str, Any] = field(default_factory=dict)
    status: str = "ok"
    traceback: str = ""
    files_read: dict[str, str] = field(default_factory=dict)  # by path: a hash of the content
    run_id: str = ""  # of the latest run that computed it, or found it still true
    seconds: float = 0.0
    setup_seconds: float = 0.0  # importing and compiling, which `seconds` leaves out
    start_seconds: float = 0.0  # starting the worker's process, likewise
    out_of_memory: bool = False

    def encode(self) -> bytes:
        return json.dumps(vars(self), separators=(",", ":"), default=_as_json).encode()

    @classmethod
    def decode(cls, encoded: bytes) -> Self:
        return cls(**json.loads(encoded))


def _as_json(value: object) -> object:
    return value.tolist() if hasattr(value, "tolist") else str(value)


class TaskCache:
    """Each file is named by its task's key: a hash of all that decides its scores."""

    def __init__(self) -> None:
        self._folder = locations.tasks_folder()

    def get(self, key: str) -> TaskResult | None:
        """None for an entry that is missing, or that fails gzip's checksum or holds another key."""
        try:
            stored_key, _, encoded = gzip.decompress(self._path(key).read_bytes()).partition(b"\n")
            return TaskResult.decode(encoded) if stored_key == key.encode() else None
        except (OSError, EOFError, zlib.error, ValueError, TypeError):
            return None

    def put(self, key: str, result: TaskResult) -> None:
        content = gzip.compress(key.encode() + b"\n" + result.encode(), 1)
        try:
            write_atomically(self._path(key), content)
        except OSError as error:
            raise StorageError(self._folder, error, "point LINSEP_CACHE elsewhere") from None

    def _path(self, key: str) -> Path:
        return self._folder / f"{key[:2]}/{key}.gz"


def cached_files() -> dict[str, list[Path]]:
    """By kind, those that linsep wrote. LINSEP_CACHE may name a folder that holds others."""
    from linsep.data.catalogue.entries import TABLES

    originals = [re.escape(f"{t.name}/{t.download.file}") for t in TABLES.values() if t.download]
    return {
        "tasks": [
            *_matching(locations.tasks_folder(), _TASK),
            *_matching(locations.cache_folder() / "runs", _NOTE_OF_FORMAT_2),
        ],
        "plug-in files": _matching(locations.plugins_folder(), _IN_HASHED_FOLDER),
        "files of compiled code": [
            file
            for folder in locations.compiled_folders()
            if os.access(folder, os.W_OK)
            for file in _matching(folder, _COMPILED)
        ],
        DOWNLOADS: _matching(
            locations.downloads_folder(), _FROM_UCI, _DOWNLOADED_BY_FORMAT_1, *originals
        ),
    }


def delete(files: Iterable[Path]) -> None:
    """The folders within the cache that they leave empty go too."""
    cache, folders = locations.cache_folder(), set[Path]()
    for file in files:
        file.unlink(missing_ok=True)
        folders.update(folder for folder in file.parents if cache in folder.parents)
    for folder in sorted(folders, reverse=True):
        with suppress(OSError):
            folder.rmdir()


def _matching(folder: Path, *patterns: str) -> list[Path]:
    own = re.compile("|".join([*patterns, _PARTIAL]))
    named = (
        path for path in folder.rglob("*") if own.fullmatch(path.relative_to(folder).as_posix())
    )
    return [path for path in named if path.is_file()]
