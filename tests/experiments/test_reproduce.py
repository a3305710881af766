import shutil

import pandas as pd
import pytest

from experiments import reproduce
from experiments.reproduce import RESULTS, Experiment, check, listed
from linsep.api.planning import make_plan, source_of
from linsep.api.running import execute
from linsep.config.repeats import Schedule
from linsep.execute.runner import RunOptions


def test_the_list_names_every_committed_experiment():
    benchmarks = {"speed", "runner_overhead", "survey", "quick"}
    committed = {path.parent.name for path in RESULTS.glob("*/README.md")} - benchmarks
    assert {experiment.name for experiment in listed()} == committed
    index = (RESULTS / "README.md").read_text(encoding="utf-8")
    assert all(f"({name}/README.md)" in index for name in committed)


@pytest.mark.parametrize("drop", [0, 0.02])
def test_a_subset_is_held_against_the_committed_rows(tmp_path, monkeypatch, drop):
    name = "ulstsvm_uci"
    shutil.copytree(RESULTS / name, tmp_path / "results" / name)
    scores = pd.read_csv(path := tmp_path / "results" / name / "scores.csv")
    scores.loc[scores["algorithm"] == "LSTSVM", "accuracy"] -= drop
    scores.to_csv(path, index=False)
    monkeypatch.setattr(reproduce, "RESULTS", tmp_path / "results")
    monkeypatch.setattr(reproduce, "SCRATCH", tmp_path)
    subset = {
        "algorithms": ["LSTSVM"],
        "selections": ["nested"],
        "datasets": ["hepatitis", "heart"],
    }
    extent, differences = check(Experiment(name, subset), full=False)
    assert extent == "a fixed subset, 20 of 800 rows"
    assert bool(differences) == bool(drop)


def test_a_whole_check_stops_repeating_where_the_committed_run_did(tmp_path, monkeypatch):
    monkeypatch.setattr(reproduce, "ROOT", tmp_path)
    monkeypatch.setattr(reproduce, "RESULTS", tmp_path / "results")
    monkeypatch.setattr(reproduce, "SCRATCH", tmp_path / "scratch")
    experiment = Experiment("clear_at_once", subset=False)
    experiment.config.parent.mkdir()
    experiment.config.write_text(
        "datasets: [heart]\n"
        "algorithms: [{name: lstsvm, grid: {}}]\n"
        "validation: {folds: 2, repeats: {until_decided: 10}}\n"
        "claims: [{kind: scores, at_least: 20, about: these_data}]\n"
    )
    plan = make_plan(source_of(experiment.config))
    plan.schedule = Schedule(looks=[5, 10], stops={"nested": [[10]]})
    committed = execute(plan, RunOptions(tmp_path / "results" / experiment.name, 1)).run
    assert committed.scores["repeat"].nunique() == 10
    assert check(experiment, full=True) == ("whole", [])
