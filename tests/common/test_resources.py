import os

import psutil
import pytest

from linsep.common import resources
from linsep.common.errors import NotEnoughMemoryError
from tests.support import write

MIB = 2**20


@pytest.fixture
def limits(tmp_path, monkeypatch):
    """Memory in MiB and cores on an imitated machine of 64 GiB and 32 cores."""
    monkeypatch.setattr(resources, "_CGROUPS", tmp_path)
    monkeypatch.setattr(resources, "_OWN_CGROUPS", tmp_path / "own")
    monkeypatch.setattr(os, "cpu_count", lambda: 32)
    monkeypatch.setattr(psutil.Process, "cpu_affinity", lambda _: range(24), raising=False)
    machine = psutil.virtual_memory()._replace(total=65536 * MIB)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: machine)

    def under(files, **slurm):
        for name, text in files.items():
            write(tmp_path / name, str(text))
        monkeypatch.setattr(os, "environ", {f"SLURM_{k}": str(v) for k, v in slurm.items()})
        return resources.usable_memory.__wrapped__() // MIB, resources.usable_cores()

    return under


def test_with_no_limit_the_machine_and_the_affinity_count(limits):
    assert limits({}, MEM_PER_NODE=0) == (65536, 24)


def test_a_parent_cgroup_sets_the_limit(limits):
    own = {"own": "0::/job/step", "job/step/memory.max": "max", "job/step/cpu.max": "max 100000"}
    assert limits(own | {"job/memory.max": 900 * MIB, "job/cpu.max": "250000 100000"}) == (900, 3)


def test_cgroups_of_version_1(limits):
    files = {
        "own": "4:memory:/a\n2:cpu,cpuacct:/docker/b",
        "memory/a/memory.limit_in_bytes": 700 * MIB,
        "memory/memory.limit_in_bytes": 2**63 - 4096,
        "cpu,cpuacct/cpu.cfs_quota_us": 200000,
        "cpu,cpuacct/cpu.cfs_period_us": 100000,
    }
    assert limits(files) == (700, 2)


def test_slurm(limits):
    assert limits({}, MEM_PER_NODE=4000, CPUS_ON_NODE=8, CPUS_PER_TASK=4) == (4000, 4)
    assert limits({}, MEM_PER_CPU=1000, CPUS_ON_NODE=6) == (6000, 6)


def test_work_beyond_a_tasks_share_is_refused(monkeypatch):
    monkeypatch.setattr(resources, "_task_memory", 2**30)
    resources.require_memory(2**30, "This", "Use less.")
    with pytest.raises(NotEnoughMemoryError, match=r"This needs about 2\.0 GiB.*1\.0 GiB"):
        resources.require_memory(2**31, "This", "Use less.")
