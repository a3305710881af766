import os
import socket
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def closed_port():
    """A loopback port that this test run holds, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture(autouse=True)
def own_cache_and_no_network(tmp_path_factory, monkeypatch, closed_port):
    monkeypatch.setenv("LINSEP_CACHE", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setenv("LINSEP_UCI_URL", f"http://127.0.0.1:{closed_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture(autouse=True, scope="session")
def one_thread():
    with threadpool_limits(1):
        yield


@pytest.fixture(scope="session")
def originals():
    """The folder of original data files."""
    if not os.environ.get("LINSEP_DATA"):
        pytest.skip("LINSEP_DATA is not set")
    return Path(os.environ["LINSEP_DATA"])


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def cli(here, monkeypatch, capsys):
    """Runs the command in this process, in an empty folder."""
    from linsep.cli import main

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["linsep", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(status=stop.value.code, out=out, err=err)

    return call


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """CI has everything that a test can need, so a skip there is a fault."""
    report = yield
    if report.skipped and os.environ.get("LINSEP_NO_SKIPS") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
    return report
