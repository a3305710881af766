"""Which libraries and hardware produced a score."""

import os
import platform
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import psutil

from linsep.common.sources import digest

NUMERIC_LIBRARIES = ("numpy", "scipy", "scikit-learn", "numba", "llvmlite", "pandas")


@cache
def versions() -> dict[str, str]:
    libraries = {name: version(name) for name in ("linsep", *NUMERIC_LIBRARIES)}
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
