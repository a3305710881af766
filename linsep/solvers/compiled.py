"""`numba.njit`, with machine code kept on disk, and compiled again if it is stale or damaged."""

import hashlib
import pickle
import tempfile
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import IndexDataCacheFile

from linsep.common.locations import compiled_folders
from linsep.common.sources import hash_of, own_files, with_imports


def compiled(function: Callable[..., Any] | None = None, /, **options: Any) -> Any:
    """Use as `@compiled`, or with njit's options, as `@compiled(fastmath=True)`.

    numba checks only a function's own file for edits, though it compiles helpers and constants
    from other files into it. So the machine code goes in a folder named by all of those files.
    """
    if function is None:
        return partial(compiled, **options)
    settings: Any = numba.config
    folder = None if settings.DISABLE_JIT else _folder_for(function.__module__)
    if folder is None:
        return numba.njit(function, **options)
    usual, settings.CACHE_DIR = settings.CACHE_DIR, str(folder)
    try:
        dispatcher: Any = numba.njit(function, cache=True, **options)
    finally:
        settings.CACHE_DIR = usual
    # numba has no public hook for this. Its class is the same in versions 0.61 and 0.68.
    dispatcher._cache._cache_file.__class__ = _CheckedFiles
    return dispatcher


class _CheckedFiles(IndexDataCacheFile):
    """A damaged file counts as missing. Damaged machine code could crash, so it has a checksum."""

    def _load_index(self) -> Any:
        try:
            return super()._load_index()
        except Exception:  # unpickling damaged bytes can raise anything
            return {}

    def _load_data(self, name: str) -> Any:
        stored = Path(self._data_path(name)).read_bytes()
        content, checksum = stored[:-32], stored[-32:]
        return pickle.loads(content) if hashlib.sha256(content).digest() == checksum else None

    def _save_data(self, name: str, data: Any) -> None:
        content = self._dump(data)
        with self._open_for_write(self._data_path(name)) as file:
            file.write(content + hashlib.sha256(content).digest())


@cache
def _folder_for(module: str) -> Path | None:
    """None if nowhere can be written to, or if the module is not one of linsep's."""
    if not (files := own_files(module)):
        return None
    version = hash_of(with_imports(files, skip=lambda file: file == "solvers/compiled.py"))[:16]
    for parent in compiled_folders():
        try:
            (parent / version).mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=parent / version).close()
        except OSError:
            continue
        return parent / version
    return None
