import io
import ntpath
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import yaml

from linsep.cli import init
from tests.data.samples import PATIENTS, csv, measurements

TWO_ENDS = measurements(40).assign(m0=[0, 1] * 20, m2=np.arange(40) // 2 % 2)


def entry(path="experiment.yaml"):
    return yaml.safe_load(Path(path).read_text("utf-8"))["datasets"][0]


@pytest.mark.parametrize(
    ("text", "label"),
    [
        (csv(), "outcome"),
        (csv(header=False), -1),
        (csv(PATIENTS.iloc[:, [4, 0, 1, 2]], header=False), 1),
    ],
    ids=range(3),
)
def test_the_label_is_written_out(cli, here, text, label):
    (here / "a.csv").write_text(text, "utf-8")
    assert cli("init", "a.csv").status == 0
    assert entry() == {"path": "a.csv", "label": label, "groups": False}


@pytest.mark.parametrize(
    ("data", "out", "name"),
    [
        ("my sets/a.csv", "experiment", "a"),
        ("my sets/*", "experiment", "my_sets"),
        ("iris", "b", "b"),
    ],
)
def test_the_experiment_is_named_after_its_data_or_its_file(cli, here, data, out, name):
    (here / "my sets").mkdir()
    for file in "ab":
        (here / f"my sets/{file}.csv").write_text(csv(), "utf-8")
    assert cli("init", data, "--out", f"{out}.yaml").status == 0
    assert yaml.safe_load(Path(f"{out}.yaml").read_text("utf-8"))["name"] == name


def test_files_that_are_read_differently_get_an_entry_each(cli, here):
    (here / "a.csv").write_text(csv(), "utf-8")
    (here / "b.csv").write_text(csv(PATIENTS.assign(age=range(24))), "utf-8")
    assert cli("init", "*.csv").status == 0
    entries = yaml.safe_load(Path("experiment.yaml").read_text("utf-8"))["datasets"]
    assert [(each["path"], each.get("drop")) for each in entries] == [
        ("a.csv", None),
        ("b.csv", ["age"]),
    ]


def type_in(monkeypatch, text):
    keyboard = io.StringIO(text)
    keyboard.isatty = lambda: True
    monkeypatch.setattr(sys, "stdin", keyboard)


def test_a_doubtful_label_is_asked_for_once_at_a_terminal(cli, here, monkeypatch):
    (here / "sets").mkdir()
    for name in "ab":
        (here / f"sets/{name}.csv").write_text(csv(TWO_ENDS))
    refused = cli("init", "sets")
    assert refused.status == 2 and refused.err.count("`label: m0` or `label: m2`") == 2

    type_in(monkeypatch, "7\n2\n")
    assert "2. column 'm2' ('0': 20, '1': 20)" in cli("init", "sets").out
    assert entry() == {"path": "sets", "label": "m2", "groups": False}


def test_every_answer_is_written_into_the_config(cli, here, monkeypatch):
    rats = np.arange(60) // 3
    frame = measurements(60).assign(rat=[f"R{n}" for n in rats], row=range(60), label=rats % 2)
    frame.loc[:3, "m0"] = -999
    (here / "a.csv").write_text(csv(frame))
    pasted = yaml.safe_load(cli("inspect", "a.csv").err.split("entry is:")[1])["datasets"][0]
    assert pasted == {"path": "a.csv", "groups": "rat", "missing": [-999]}

    type_in(monkeypatch, "\n1\n")
    assert cli("init", "a.csv").status == 0
    assert entry() == pasted | {"label": "label", "drop": ["row"]}


def test_on_windows_a_path_may_cross_drives_and_is_quoted_for_cmd(monkeypatch):
    monkeypatch.setattr(init, "os", SimpleNamespace(path=ntpath))
    monkeypatch.setattr(init, "sys", SimpleNamespace(platform="win32"))
    assert init._seen_from(Path("D:/work"), r"data\a.csv").endswith("/data/a.csv")
    assert init._seen_from(Path("D:/work"), r"C:\data\a.csv") == "C:/data/a.csv"
    assert init._seen_from(Path("work"), r"data\a.csv") == "../data/a.csv"
    assert init._for_the_shell(r"my runs\a.yaml") == r'"my runs\a.yaml"'
    assert init._for_the_shell(r"runs\a.yaml") == r"runs\a.yaml"
