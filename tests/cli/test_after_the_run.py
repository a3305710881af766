"""`rerun`, `predict` and `fit_winner`, on a folder moved to another path."""

import io
import os
import pickle
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import Pipeline

from linsep import InputError, fit_winner, load_results
from tests.support import contents, linsep, patients, write, write_centroid


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    (folder / "data").mkdir()
    patients().to_csv(folder / "data/patients.csv", index=False)
    write_centroid(folder / "mine.py")
    with (folder / "mine.py").open("a") as file:
        file.write("import helper\n")
    write(folder / "helper.py", "open('code_ran', 'w').close()")
    write(
        folder / "c.yaml",
        f"""
        datasets: {folder}/data/*.csv
        algorithms:
          - {{name: "sklearn.dummy:DummyClassifier", label: Dummy}}
          - {{name: lstsvm, label: Twin, params: {{kernel: linear}}}}
          - {{name: "{folder}/mine.py:Centroid", label: Mine, grid: {{shift: [20, 30]}}}}
        validation: {{folds: 3}}
        """,
    )
    ended = linsep("run", "c.yaml", cwd=folder, env=os.environ | {"LINSEP_CACHE": str(folder)})
    assert ended.returncode == 0, ended.stderr
    return folder


@pytest.fixture
def moved(original, here):
    shutil.copytree(original / "results/c", "moved")
    shutil.copytree(original / "data", "my data")


def test_the_folder_holds_the_code_and_no_absolute_path(original):
    run = load_results(original / "results/c")
    assert run.info.config.datasets[0].path == "../../data/patients.csv"
    assert {Path(name).name for name in run.info.plugins} == {"mine.py", "helper.py"}
    for path, content in contents(original / "results/c").items():
        assert str(original).encode() not in content, path


def test_report_and_compare_run_no_code_and_rerun_asks_first(cli, moved, monkeypatch):
    assert cli("report", "moved").status == cli("compare", "moved", "moved").status == 0
    assert "Pass --data FOLDER" in cli("rerun", "moved").err
    for answer in ("n\n", ""):
        monkeypatch.setattr("sys.stdin", io.StringIO(answer))
        ended = cli("rerun", "moved", "--data", "my data")
        assert ended.status == 2
        assert "mine.py:Centroid" in ended.err
    with pytest.raises(InputError, match="trust_code"):
        fit_winner("moved", algorithm="Mine", data="my data")
    assert not Path("code_ran").exists()
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    ended = cli("rerun", "moved", "--data", "my data")
    assert ended.status == 0
    assert "versions are the same" in ended.out
    assert Path("code_ran").exists()
    assert Path("moved-rerun/scores.csv").exists()


def test_rerun_says_what_differs(cli, moved):
    patients(seed=1).to_csv("my data/patients.csv", index=False)
    info = Path("moved/run.json")
    info.write_text(info.read_text().replace(f'"numpy": "{np.__version__}"', '"numpy": "1.0"'))
    ended = cli("rerun", "moved", "--data", "my data", "--yes")
    assert ended.status == 1
    assert "patients: the data differs" in ended.out
    assert "numpy: the version differs. It was 1.0" in ended.out
    with pytest.raises(InputError, match="the data differs"):
        fit_winner("moved", data="my data")


def new_rows():
    rows = patients(30, seed=2).assign(id=[f"{number:03}" for number in range(30)])
    rows.loc[1, "age"], rows.loc[2, "ward"] = np.nan, "west"
    return rows[["ward", "pulse", "id", "age"]], rows["outcome"]


def test_predict_matches_columns_by_name_and_keeps_ids(cli, moved):
    rows, truth = new_rows()
    rows.to_csv("new.csv", index=False)
    ended = cli("predict", "moved", "new.csv", "--data", "my data", "--out", "labels.csv")
    assert ended.status == 0
    assert "Twin on patients (the best by nested accuracy" in ended.err
    assert "'west' is not in the training data" in ended.err
    labels = pd.read_csv("labels.csv", dtype={"id": str})
    assert list(labels) == ["id", "predicted", "score", "probability_Ill", "probability_Well"]
    assert labels["id"].tolist() == rows["id"].tolist()
    assert (labels["predicted"] == truth).mean() > 0.8
    assert ((labels["score"] > 0) == (labels["predicted"] == "Ill")).all()
    assert not Path("code_ran").exists()


def test_predict_names_a_missing_column_and_never_overwrites_an_input(cli, moved):
    new_rows()[0].drop(columns="pulse").to_csv("new.csv", index=False)
    before, command = contents("."), ["predict", "moved", "new.csv", "--data", "my data"]
    ended = cli(*command)
    assert ended.status == 2
    assert "pulse" in ended.err
    for taken in ("./new.csv", "my data/patients.csv", "moved/scores.csv"):
        assert "would overwrite an input" in cli(*command, "--out", taken).err
    assert contents(".") == before


def test_the_winner_is_a_pipeline_over_raw_frames(moved):
    pipeline = fit_winner("moved", data="my data")
    rows, truth = new_rows()
    assert isinstance(pipeline, Pipeline)
    assert pickle.loads(pickle.dumps(pipeline)).score(rows, truth) > 0.8
    assert roc_auc_score(truth, pipeline.decision_function(rows)) > 0.85
