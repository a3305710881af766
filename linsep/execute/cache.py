"""Finished tasks on disk, one file each, named by a hash of all that decides their scores."""

import gzip
import zlib
from pathlib import Path

from linsep.common.atomic import write_atomically
from linsep.execute.task_result import TaskResult


class TaskCache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def path_of(self, key: str) -> Path:
        return self._folder / key[:2] / f"{key}.gz"

    def get(self, key: str) -> TaskResult | None:
        """None for an entry that is missing, or that fails gzip's checksum or holds another key."""
        try:
            stored_key, _, encoded = gzip.decompress(self.path_of(key).read_bytes()).partition(
                b"\n"
            )
            return TaskResult.decode(encoded) if stored_key == key.encode() else None
        except (OSError, EOFError, zlib.error, ValueError, TypeError):
            return None

    def put(self, key: str, outcome: TaskResult) -> None:
        content = gzip.compress(key.encode() + b"\n" + outcome.encode(), 1)
        write_atomically(self.path_of(key), content)
