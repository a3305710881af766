"""Whose folder is whose. Tasks are computed in this process, and no report is drawn."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import linsep
from linsep.api import running
from linsep.evaluate.protocols import evaluate
from linsep.execute.cache import TaskResult
from linsep.execute.pool import Pool
from linsep.report import build
from tests.support import contents, patients, write

BAYES, DUMMY = "sklearn.naive_bayes:GaussianNB", "sklearn.dummy:DummyClassifier"
TREE = "sklearn.tree:DecisionTreeClassifier"
HEART = {"datasets": ["heart"], "algorithms": [BAYES], "validation": {"folds": 2}}


@pytest.fixture(autouse=True)
def quick_runs(here, monkeypatch):
    def run_here(pool, jobs, time_limit):
        for job in jobs:
            yield job, TaskResult(list(map(vars, evaluate(job.task, job.dataset, job.method))))

    monkeypatch.setattr(Pool, "run", run_here)
    monkeypatch.setattr(build, "write_report", lambda run, folder: None)


def folder_of(config, **options):
    return linsep.run(config, **options).folder.name


def config_file(path, **changes):
    return write(path, json.dumps(HEART | changes))


def test_unnamed_experiments_get_a_folder_each_and_find_it_again(capsys):
    other_frame = patients().rename(columns={"age": "a", "pulse": "b", "ward": "c"})
    configs = [
        config_file("experiment.yaml"),
        config_file("other/experiment.yaml"),
        HEART,
        HEART | {"algorithms": [DUMMY]},
        HEART | {"datasets": [patients()]},
        HEART | {"datasets": [other_frame]},
    ]
    folders = ["experiment", *(f"experiment-{number}" for number in range(2, 7))]
    assert list(map(folder_of, configs)) == folders
    assert "experiment-6" in capsys.readouterr().err
    shutil.rmtree("results/experiment-2")
    assert list(map(folder_of, configs[::-1])) == folders[::-1]


def test_an_edited_dict_replaces_its_results_in_the_folder_that_it_is_given():
    edits = [{}, {"seed": 1}, {"algorithms": [BAYES, DUMMY]}, {"algorithms": [DUMMY]}]
    assert {folder_of(HEART | edit, out="mine") for edit in edits} == {"mine"}
    assert set(linsep.load_results("mine").scores["algorithm"]) == {DUMMY}


def test_a_dict_that_gains_entries_or_changes_its_settings_stays_in_its_folder():
    config = HEART | {"datasets": [patients()]}
    for edit in (
        {},
        {"seed": 1, "noise": "20%"},
        {"algorithms": [BAYES, DUMMY], "metrics": ["f1"]},
        {"datasets": [patients(), "heart"]},
        {"algorithms": [DUMMY, {"name": BAYES, "params": {"var_smoothing": 0.1}}]},
    ):
        config = config | edit
        assert folder_of(config) == "experiment", edit


@pytest.mark.parametrize(
    "difference",
    [
        {"algorithms": [BAYES]},
        {"algorithms": [BAYES, TREE]},
        {"algorithms": [BAYES, DUMMY, TREE], "noise": "20%"},
        {"datasets": [patients(seed=1)]},
    ],
)
def test_a_dict_that_only_shares_some_entries_leaves_the_earlier_results(difference):
    first = HEART | {"datasets": [patients()], "algorithms": [BAYES, DUMMY]}
    linsep.run(first)
    before = contents("results/experiment")
    assert [folder_of(first | difference) for _ in range(2)] == ["experiment-2"] * 2
    assert contents("results/experiment") == before


def test_a_copy_of_a_named_config_does_not_replace_the_originals_results():
    linsep.run(config_file("a.yaml", name="study"))
    for other in (config_file("b.yaml", name="study", noise="20%"), HEART | {"name": "study"}):
        with pytest.raises(linsep.InputError, match="another config that is also called 'study'"):
            linsep.run(other)


def test_a_named_dict_stays_one_experiment_through_any_edit():
    edits = [{}, {"datasets": "sonar", "algorithms": DUMMY}]
    assert {folder_of(HEART | edit | {"name": "study"}) for edit in edits} == {"study"}


def test_a_shipped_config_stays_one_experiment_when_linsep_moves(here, monkeypatch):
    for install in ("first", "second"):
        monkeypatch.setattr(running, "shipped_configs", lambda at=install: {"c": here / at / "c"})
        assert folder_of(config_file(f"{install}/c")) == "c"


def test_a_first_config_then_a_pasted_one_then_a_dict_keep_all_their_results(cli):
    patients().to_csv("my_data.csv", index=False)
    cli("init", "my_data.csv")
    quickly = [f"algorithms={BAYES}", "claims=[]", "reference=null", "validation={folds: 2}"]
    assert folder_of("experiment.yaml", overrides=quickly) == "my_data"
    assert folder_of(config_file("experiment.yaml")) == "experiment"
    assert folder_of(HEART) == "experiment-2"


def test_a_file_stays_one_experiment_through_any_edit_or_move(monkeypatch):
    linsep.run(config_file("project/c.yaml"), "project/out")
    linsep.run(config_file("project/c.yaml", datasets="sonar", algorithms=DUMMY), "project/out")
    Path("project").rename("moved")
    linsep.run(config_file("moved/c.yaml"), "moved/out")
    Path("moved/out").rename("out")
    assert linsep.run(config_file("moved/c.yaml", seed=1), "out").info.config.seed == 1


def test_another_experiment_or_command_is_refused_until_it_may_replace(cli):
    linsep.run(config_file("a/c.yaml"), "c")
    linsep.run(HEART | {"algorithms": DUMMY}, "dummy")
    shutil.copytree("c", "copy")
    before = contents("c")
    for command in (
        ["run", config_file("b/c.yaml")],
        ["rerun", "copy"],
        ["merge", "copy", "dummy"],
    ):
        ended = cli(*command, "--out", "c")
        assert ended.status == 2 and "--replace" in ended.err, command
    with pytest.raises(linsep.InputError, match="also called 'experiment'"):
        linsep.run(HEART, "dummy")
    assert contents("c") == before
    for options in (["--replace"], []):
        assert cli("merge", "copy", "dummy", "--out", "c", *options).status == 0
    assert cli("run", "a/c.yaml", "--out", "c").status == 2
    assert [cli("rerun", "copy").status for _ in range(2)] == [0, 0]


def test_a_folder_of_an_earlier_release_is_replaced_by_its_own_experiment_only():
    linsep.run(config_file("experiment.yaml"))
    fields = json.loads(Path("results/experiment/run.json").read_text())
    del fields["made_by"]
    write("results/experiment/run.json", json.dumps(fields))
    assert folder_of(HEART | {"datasets": "sonar"}) == "experiment-2"
    assert folder_of(config_file("experiment.yaml", seed=1)) == "experiment"


def test_scores_of_gives_the_scores_and_writes_nothing(here):
    scores = linsep.scores_of(HEART)
    assert not list(here.iterdir())
    pd.testing.assert_frame_equal(scores, linsep.run(HEART).scores)
