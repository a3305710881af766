"""`numba.njit`, with machine code that is kept on disk and never outlives its source."""

import tempfile
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import numba

from linsep.common.locations import PACKAGE, compiled_folder
from linsep.common.sources import hash_of, own_files, with_imports


def compiled(function: Callable[..., Any] | None = None, /, **options: Any) -> Any:
    """Use as `@compiled`, or with njit's options, as `@compiled(fastmath=True)`.

    numba checks only a function's own file for edits, though it compiles helpers and constants
    from other files into it. So the machine code goes in a folder named by all of those files.
    """
    if function is None:
        return partial(compiled, **options)
    folder = _folder_for(function.__module__)
    if folder is None:
        return numba.njit(function, **options)
    settings: Any = numba.config
    usual, settings.CACHE_DIR = settings.CACHE_DIR, str(folder)
    try:
        return numba.njit(function, cache=True, **options)
    finally:
        settings.CACHE_DIR = usual


@cache
def _folder_for(module: str) -> Path | None:
    """None if nowhere can be written to, or if the module is not one of linsep's."""
    if not (files := own_files(module)):
        return None
    version = hash_of(with_imports(files, skip=_only_decorates))[:16]
    chosen = getattr(numba.config, "CACHE_DIR", "")
    for parent in (Path(chosen) if chosen else PACKAGE / "__pycache__", compiled_folder()):
        try:
            (parent / version).mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=parent / version).close()
        except OSError:
            continue
        return parent / version
    return None


def _only_decorates(file: str) -> bool:
    return file == "solvers/compiled.py"
