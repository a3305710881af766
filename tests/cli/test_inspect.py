import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from linsep.cli import app
from tests.data.samples import PATIENTS, csv, named, with_cell


@pytest.fixture
def inspect(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_text(csv(), "utf-8")
    return lambda *arguments: CliRunner().invoke(app, ["inspect", *arguments])


def test_json(inspect):
    assert json.loads(inspect("hepatitis", "--json").stdout) == {
        "name": "hepatitis",
        "rows": 155,
        "columns": 19,
        "label": "class",
        "classes": {"1": 32, "2": 123},
        "positive": "1",
        "missing": 167,
        "fingerprint": named("hepatitis").fingerprint,
        "notes": [],
    }


def test_options_reach_the_reader(inspect):
    shown = json.loads(inspect("a.csv", "--label", "4", "--drop", "age", "--json").stdout)
    assert (shown["label"], shown["columns"], len(shown["classes"])) == ("city", 3, 3)
    assert "--decimal" in str(inspect("a.csv", "--decimal", "comma").exception)


def test_a_folder_gives_a_list_or_all_its_problems(inspect, tmp_path):
    assert [shown["name"] for shown in json.loads(inspect(".", "--json").stdout)] == ["a"]
    (tmp_path / "b.csv").write_text(csv(with_cell(0, "age", "old")), "utf-8")
    (tmp_path / "c.csv").touch()
    assert [problem[:5] for problem in inspect("*.csv").exception.problems] == ["b.csv", "c.csv"]


def test_names_are_shown_as_text(inspect, tmp_path):
    frame = PATIENTS.rename(columns={"age": "[bold]age[/bold]", "weight": "\x1b[31mred"})
    (tmp_path / "a.csv").write_text(csv(frame), "utf-8")
    shown = inspect("a.csv").stdout
    assert "[bold]age[/bold]" in shown and r"\x1b[31mred" in shown
    assert "'ill' 9 (positive)" in shown


def test_reading_a_csv_file_does_not_import_scikit_learn(inspect):
    code = "from linsep.cli import app; app(['inspect', 'a.csv'], standalone_mode=False); "
    code += "import sys; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "pyarrow" in modules and "sklearn" not in modules
