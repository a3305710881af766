"""The memory and cores that this process may use, which can be fewer than the machine has."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil

from linsep.common.errors import NotEnoughMemoryError

_CGROUPS = Path("/sys/fs/cgroup")
_OWN_CGROUPS = Path("/proc/self/cgroup")
_SMALL = 2**28

_task_memory: int | None = None


def memory_for_a_task() -> int:
    """Bytes. It varies with the machine and with --jobs, so no score may depend on it."""
    return _task_memory or usable_memory()


def set_memory_for_a_task(limit: int | None) -> None:
    """A worker is told its share, since other tasks run beside its own."""
    global _task_memory
    _task_memory = limit


def require_memory(needed: float, work: str, fix: str) -> None:
    """Refuse work that needs more bytes than a task may have."""
    if needed > _SMALL and needed > (limit := memory_for_a_task()):
        raise NotEnoughMemoryError(
            f"{work} needs about {needed / 2**30:,.1f} GiB of memory, and "
            f"{limit / 2**30:,.1f} GiB may be used here. {fix}"
        )


@cache
def usable_memory() -> int:
    """Bytes: the least of the machine's memory, a cgroup's limit and SLURM's allocation."""
    limits = [psutil.virtual_memory().total]
    for folder in _cgroup_folders("memory"):
        limits += _numbers(folder / "memory.max") + _numbers(folder / "memory.limit_in_bytes")
    per_core = _slurm("MEM_PER_CPU") * (_slurm("CPUS_ON_NODE") or 1)
    limits.append((_slurm("MEM_PER_NODE") or per_core) * 2**20)
    return min(limit for limit in limits if limit > 0)


def usable_cores() -> int:
    """The least of the machine's cores, this process's affinity, a cgroup's quota and SLURM's."""
    limits = [os.cpu_count() or 1, _slurm("CPUS_PER_TASK") or _slurm("CPUS_ON_NODE")]
    with suppress(AttributeError):  # macOS has no affinity
        limits.append(len(psutil.Process().cpu_affinity()))
    for folder in _cgroup_folders("cpu"):
        files = ("cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us")
        match [number for name in files for number in _numbers(folder / name)]:
            case [quota, period]:
                limits.append(math.ceil(quota / period))
    return min(limit for limit in limits if limit > 0)


def _cgroup_folders(controller: str) -> Iterator[Path]:
    """This process's cgroup and those above it, in version 1 or 2. Each may set a limit."""
    with suppress(OSError):
        for line in _OWN_CGROUPS.read_text().splitlines():
            _, controllers, group = line.split(":", 2)
            if not controllers or controller in controllers.split(","):
                own = Path(group.lstrip("/"))
                yield from (_CGROUPS / controllers / path for path in (own, *own.parents))


def _numbers(file: Path) -> list[int]:
    """Leaves out `max` and -1, which both mean that there is no limit."""
    try:
        return [int(word) for word in file.read_text().split() if word.isdigit()]
    except OSError:
        return []


def _slurm(name: str) -> int:
    value = os.environ.get(f"SLURM_{name}", "")
    return int(value) if value.isdigit() else 0
