"""What produced a score: the libraries, the hardware, and a method's parameters and papers."""

import math
import os
import platform
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from importlib.metadata import packages_distributions, version
from pathlib import Path

import numpy as np
import psutil

from linsep.algorithms.registry import EXTRAS
from linsep.common.sources import digest
from linsep.plan.method import KNOWN_PACKAGES, Method

NUMERIC_LIBRARIES = ("numpy", "scipy", "scikit-learn", "numba", "llvmlite", "pandas")


@cache
def versions() -> dict[str, str]:
    libraries = {name: version(name) for name in ("linsep", *NUMERIC_LIBRARIES)}
    return {"python": platform.python_version(), **libraries}


def versions_for(methods: Iterable[Method]) -> dict[str, str]:
    """With those of the other installed libraries that these methods or their plug-ins use."""
    imports = {name for method in methods for name in library_imports(method)}
    if not (others := set(map(top_package, imports)) - KNOWN_PACKAGES - sys.stdlib_module_names):
        return versions()
    installed = packages_distributions()
    names = sorted({name for package in others for name in installed.get(package, [])})
    return versions() | {name: version(name) for name in names}


def library_imports(method: Method) -> set[str]:
    """The dotted names that it takes from libraries, in its config or in its plug-ins."""
    named = {name.replace(":", ".") for name in method.names if name not in method.plugins}
    return {name for name in named if "." in name or name in EXTRAS}.union(
        *(plugin.imports for plugin in method.plugins.values())
    )


def top_package(name: str) -> str:
    return name.partition(".")[0]


@cache
def machine() -> tuple[str, dict[str, str | int | None]]:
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


def fixed_parameters(method: Method) -> dict[str, object]:
    """The parameters that are not searched, defaults included, written as in a config.

    An inner estimator is given by its class's name. Seeds differ by fold, and are left out.
    """
    if method.predictions is not None:
        return {}
    searched = method.grid.values_by_name()
    found = {}
    for key, value in replace(method, terms=None).estimator(0).get_params().items():
        if method.steps and key in ("estimator", "steps"):
            continue
        key = key.removeprefix("estimator__") if method.steps else key
        is_searched = any(key == name or key.startswith(f"{name}__") for name in searched)
        if not is_searched and (not key.endswith("random_state") or key in method.params):
            found[key] = _as_written(value)
    return found


def _as_written(value: object) -> object:
    value = value.tolist() if isinstance(value, np.generic | np.ndarray) else value
    if isinstance(value, dict):
        return {str(key): _as_written(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_as_written, value))
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if value is None or isinstance(value, str | int):
        return value
    return getattr(value, "__name__", type(value).__name__)


def references_of(method: Method) -> list[str]:
    """The `references` of its estimator, and of the steps and estimators within it or its grid."""
    if method.predictions is not None:
        return []
    parts = [*_parts_of(method.estimator(0)), *map(method.named, method.names)]
    cited = (getattr(part, "references", ()) for part in parts)
    lists = ([each] if isinstance(each, str) else each for each in cited)
    return list(dict.fromkeys(r for each in lists if isinstance(each, list | tuple) for r in each))


def _parts_of(value: object) -> Iterator[object]:
    if isinstance(value, list | tuple):
        for item in value:
            yield from _parts_of(item)
    elif hasattr(value, "get_params") and not isinstance(value, type):
        yield value
        yield from _parts_of(list(value.get_params(deep=False).values()))
