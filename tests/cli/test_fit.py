"""`linsep fit`, and `predict` and `load_model` on what it saves."""

import io
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import linsep
from tests.support import patients, write, write_centroid


def table(done):
    assert done.status == 0, done.err
    return pd.read_csv(io.StringIO(done.out))


@pytest.fixture
def elsewhere(here, monkeypatch, tmp_path_factory):
    """Moves the model to a folder and a cache that have seen neither its data nor its code."""

    def move():
        folder = tmp_path_factory.mktemp("elsewhere")
        shutil.move("m.linsep", folder)
        monkeypatch.chdir(folder)
        monkeypatch.setenv("LINSEP_CACHE", str(folder / "cache"))
        shutil.rmtree(here)
        rows = patients(60, seed=1)
        rows[["ward", "id", "pulse", "age"]].to_csv("new.csv", index=False)
        return rows

    patients().to_csv("p.csv", index=False)
    return move


def test_from_a_file_to_probabilities_on_another_machine(cli, elsewhere):
    done = cli("fit", "p.csv", "--out", "m.linsep")
    assert done.status == 0, done.err
    assert "A constant answer scores 66.7%" in done.out
    assert "hold training rows" in done.out
    rows = elsewhere()
    labels = table(cli("predict", "m.linsep", "new.csv"))
    assert list(labels) == ["id", "predicted", "score", "probability_Ill", "probability_Well"]
    model = linsep.load_model("m.linsep")
    assert isinstance(model["classify"].estimator_, linsep.AveragedLSSVM)
    assert model.predict(rows).tolist() == labels["predicted"].tolist()
    assert model.predict_proba(rows) == pytest.approx(labels.iloc[:, -2:].to_numpy(), abs=1e-5)
    low, high = model.info_.estimate.interval
    assert 0.7 < low < model.score(patients(2000, seed=2), patients(2000)["outcome"]) < high
    assert (model.info_.label, model.info_.classes) == ("outcome", ["Well", "Ill"])

    script = (
        "import sys, linsep.cli; sys.argv = ['linsep', 'predict', 'm.linsep', 'new.csv']\n"
        "try: linsep.cli.main()\n"
        "finally: print(*sys.modules, file=open('modules', 'w'))"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
    assert not re.search(r"linsep\.(execute|evaluate|report|analysis)", Path("modules").read_text())


@pytest.mark.parametrize("options", [("--groups", "subject"), ("--drop", "subject")])
def test_the_estimate_is_not_fooled_by_subjects_or_copies(cli, options):
    rng, subject = np.random.default_rng(0), np.arange(360) // 3
    X = rng.normal(size=(120, 5))[subject] + ("--groups" in options) * rng.normal(0, 0.01, (360, 5))
    frame = pd.DataFrame(X).add_prefix("x").assign(subject=subject)
    frame.assign(label=rng.choice(["a", "b"], 120)[subject]).to_csv("d.csv", index=False)
    done = cli("fit", "d.csv", "--out", "m.linsep", "--algorithm", "knn", *options)
    assert "groups kept together" in done.out, done.err
    estimate = linsep.load_model("m.linsep").info_.estimate
    low, high = estimate.interval
    assert low < 0.5 < high
    assert high - low > 0.15  # that of 120 rows, and not of 360


def test_a_large_file_is_estimated_on_one_fold_and_a_test_file_on_itself(cli):
    patients(20_000).drop(columns="id").to_csv("big.csv", index=False)
    options = "--out", "m.linsep", "--algorithm", "sklearn.naive_bayes:GaussianNB"
    done = cli("fit", "big.csv", "--duplicates", "independent", *options)
    assert "on 4,000 rows held out by 1 of the 5 folds" in done.out, done.err
    patients(30, seed=1).drop(columns="id").to_csv("test.csv", index=False)
    assert (
        "on the 30 rows of the test file"
        in cli("fit", "big.csv", "--test", "test.csv", *options).out
    )
    assert linsep.load_model("m.linsep").info_.rows == 20_000


def test_a_runs_winner_has_the_lowest_loss_and_is_saved_as_it_predicts(cli, elsewhere):
    algorithms = [
        "sklearn.dummy:DummyClassifier",
        {"name": "lstsvm", "params": {"kernel": "linear"}},
    ]
    config = {"dataset": "p.csv", "algorithms": algorithms, "metrics": ["log_loss"]}
    run = linsep.run(config | {"validation": {"folds": 2}}, "run", jobs=1)
    winner = linsep.fit_winner(run)
    done = cli("fit", "run", "--out", "m.linsep")
    assert "lstsvm on p (the best by nested log loss, 0." in done.out, done.err
    assert "A constant answer scores 0.637" in done.out
    assert "--label: run is a run" in cli("fit", "run", "--out", "x", "--label", "ward").err
    rows = elsewhere()
    model = linsep.load_model("m.linsep")
    assert np.array_equal(model.predict_proba(rows), winner.predict_proba(rows))
    assert model.info_.calibrated
    assert model.info_.parameters.keys() > {"kernel"}
    ill = table(cli("predict", "m.linsep", "new.csv"))["probability_Ill"]
    assert ill[rows["outcome"] == "Ill"].mean() > 0.7 > 0.2 > ill[rows["outcome"] == "Well"].mean()


def test_a_plug_in_travels_inside_and_runs_only_after_a_yes(cli, elsewhere, monkeypatch):
    with write_centroid("mine.py").open("a") as file:
        file.write("import helper\n")
    write("helper.py", "open('code_ran', 'w').close()")
    done = cli("fit", "p.csv", "--algorithm", "mine.py:Centroid", "--out", "m.linsep")
    assert "will ask" in done.out, done.err
    rows = elsewhere()
    linsep.plan.plugins._forget_loaded_plugins()
    monkeypatch.setattr("sys.stdin", io.StringIO("n\n"))
    refused = cli("predict", "m.linsep", "new.csv")
    assert refused.status == 2
    assert "plugins/1/helper.py" in refused.err
    with pytest.raises(linsep.InputError, match="trust_code"):
        linsep.load_model("m.linsep")
    assert not Path("code_ran").exists()
    labels = table(cli("predict", "m.linsep", "new.csv", "--yes"))
    assert Path("code_ran").exists()
    assert list(labels) == ["id", "predicted", "probability_Ill", "probability_Well"]
    assert (labels["predicted"] == rows["outcome"]).mean() > 0.8


def test_bad_input_gets_one_message_and_loses_nothing(cli, here):
    patients().to_csv("p.csv", index=False)
    write("notes.linsep", "mine")
    write_centroid("odd.py", "self.rule_ = lambda: 0")
    write_centroid("bad.py", "raise RuntimeError('no luck')")
    before = {path: path.read_bytes() for path in here.iterdir()}
    for arguments, message in {
        ("--out", "p.csv"): "would overwrite an input",
        ("--out", "notes.linsep"): "linsep did not write",
        ("--out", "m", "--algorithm", "lstvm"): "Did you mean 'lstsvm'?",
        ("--out", "m", "--dataset", "p"): "--dataset: p.csv is not a run",
        ("--out", "m", "--algorithm", "odd.py:Centroid"): "cannot be saved",
        ("--out", "m", "--algorithm", "bad.py:Centroid"): "RuntimeError: no luck",
    }.items():
        done = cli("fit", "p.csv", *arguments)
        assert (done.status, done.err.count("\n")) == (2, 1), done.err
        assert message in done.err
    assert {path: path.read_bytes() for path in here.iterdir()} == before
