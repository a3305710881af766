"""What code, libraries and hardware produced a score."""

import hashlib
import os
import platform
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import psutil

from linsep.locations import PACKAGE
from linsep.plan.method import Method
from linsep.plan.plugins import Plugin
from linsep.plan.task import digest

_NUMERIC_LIBRARIES = ("numpy", "scipy", "scikit-learn", "numba", "llvmlite", "pandas")
_KNOWN_BY_VERSION = {"numpy", "scipy", "sklearn", "numba", "pandas", "linsep"}
_SCORING_CODE = ("algorithms", "solvers", "data", "plan", "evaluate")


@cache
def versions() -> dict[str, str]:
    libraries = {name: version(name) for name in ("linsep", *_NUMERIC_LIBRARIES)}
    return {"python": platform.python_version(), **libraries}


@cache
def machine() -> tuple[str, dict[str, Any]]:
    """A short id that does not give the host's name away, and the hardware."""
    hardware = {
        "cpu": _processor(),
        "cores": os.cpu_count(),
        "memory_gib": round(psutil.virtual_memory().total / 2**30),
        "system": f"{platform.system()} {platform.machine()}",
    }
    return digest(platform.node(), hardware)[:8], hardware


def _processor() -> str:
    described = Path("/proc/cpuinfo")
    lines = described.read_text().splitlines() if described.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    return names[0] if names else platform.processor()


def code_key(method: Method) -> str:
    """Changes when any code that can move the method's scores does."""
    installed = [
        name.partition(":")[0].partition(".")[0]
        for name in method.names
        if ":" in name and name not in method.plugins
    ]
    imported = [name for plugin in method.plugins.values() for name in plugin.libraries]
    return digest(
        [versions()[name] for name in _NUMERIC_LIBRARIES],
        _own_code(),
        sorted(plugin.key for plugin in method.plugins.values()),
        [_library_code(name) for name in sorted({*installed, *imported} - _KNOWN_BY_VERSION)],
    )


@cache
def _own_code() -> str:
    files = [path for folder in _SCORING_CODE for path in sorted((PACKAGE / folder).rglob("*.py"))]
    return _hash_files([*files, PACKAGE / "metrics.py"])


def _library_code(name: str) -> str:
    """A version number will not do: a package under development changes without one."""
    spec = find_spec(name)
    if spec is None:
        return ""
    if spec.submodule_search_locations:
        folders = map(Path, spec.submodule_search_locations)
        code = (".py", ".so", ".pyd")
        files = [path for folder in folders for path in folder.rglob("*") if path.suffix in code]
        return _hash_files(sorted(files))
    path = Path(spec.origin or "")
    if path.suffix != ".py" or path.parent.name == "site-packages":
        return _hash_files([path] if path.is_file() else [])
    return Plugin.read(path.parent, path.name).key


def _hash_files(paths: Iterable[Path]) -> str:
    hashed = hashlib.sha256()
    for path in paths:
        hashed.update(path.name.encode() + path.read_bytes())
    return hashed.hexdigest()
