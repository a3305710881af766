"""Finished tasks on disk, one file each, named by a hash of all that decides their scores."""

import gzip
import os
import uuid
import zlib
from pathlib import Path

from linsep.execute.task_result import TaskResult


class TaskCache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def _path(self, key: str) -> Path:
        return self._folder / key[:2] / f"{key}.gz"

    def get(self, key: str) -> TaskResult | None:
        """None for an entry that is missing, or that fails gzip's checksum or holds another key."""
        try:
            stored_key, _, encoded = gzip.decompress(self._path(key).read_bytes()).partition(b"\n")
            return TaskResult.decode(encoded) if stored_key == key.encode() else None
        except (OSError, EOFError, zlib.error, ValueError, TypeError):
            return None

    def put(self, key: str, outcome: TaskResult) -> None:
        path = self._path(key)
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(f"{uuid.uuid4().hex}.partial")
        try:
            partial.write_bytes(gzip.compress(key.encode() + b"\n" + outcome.encode(), 1))
            os.replace(partial, path)
        except BaseException:
            partial.unlink(missing_ok=True)
            raise
