import json
from pathlib import Path

import pytest

from linsep.api import planning
from linsep.common.locations import tasks_folder
from linsep.execute import last_run
from tests.support import patients, write

CONFIG = "{datasets: 'data/*.csv', algorithms: 'sklearn.naive_bayes:GaussianNB', seed: 1}"


class Planned(Exception):
    pass


def test_only_a_run_that_would_change_nothing_is_not_planned(cli, monkeypatch):
    write("c.yaml", CONFIG)
    data = write("data/p.csv", patients().to_csv(index=False))
    first = cli("run", "c.yaml", "--jobs", "1")

    def refuse(source):
        raise Planned

    monkeypatch.setattr(planning, "make_plan", refuse)

    def is_planned(*options):
        try:
            return cli("run", "c.yaml", *options).status != 0
        except Planned:
            return True

    again = cli("run", "c.yaml")
    assert again.out.splitlines()[:-1] == first.out.splitlines()[:-1]
    assert "10 reused from the cache, 0 computed" in again.out
    assert json.loads(Path("results/c/run.json").read_text())["tasks"]["reused"] == 10
    assert not Path("results/c/edited").exists()
    for options in (["--fresh"], ["--set", "seed=2"], ["--out", "other"]):
        assert is_planned(*options)
    for path in [data, *map(Path, ["data/q.csv", "results/c/README.md", "results/c/run.json"])]:
        before = path.read_bytes() if path.exists() else None
        path.write_bytes((before or b"") + b" ")
        assert is_planned(), path
        path.unlink() if before is None else path.write_bytes(before)
        assert not is_planned(), path
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(last_run, "PACKAGE", write("upgraded/module.py", "").parent)
        assert is_planned()
    next(tasks_folder().rglob("*.gz")).unlink()
    assert is_planned()
