"""Folds out, predictions in, and runs joined."""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.io import loadmat
from sklearn.naive_bayes import GaussianNB

import linsep
from linsep.api import planning
from linsep.api.elsewhere.exporting import export
from linsep.api.elsewhere.merging import merge
from linsep.config import source
from tests.support import jobs_of, patients, run_here, write

BAYES = {"name": "sklearn.naive_bayes:GaussianNB", "label": "Bayes"}
CENTROID = {"name": "sklearn.neighbors:NearestCentroid", "label": "Centroid"}
CONFIG = {
    "datasets": [patients(), "hepatitis"],
    "noise": {"share": [0, 0.4]},
    "validation": {"folds": 2},
    "metrics": ["accuracy", "f1", "auc"],
}
KEYS = ["dataset", "noise_share", "fold"]


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """A run, its export, and in `theirs` what a script makes of the exported folds."""
    home = tmp_path_factory.mktemp("exported")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LINSEP_CACHE", str(home / "cache"))
        linsep.run(CONFIG | {"algorithms": [BAYES]}, home / "a", jobs=1)
        assert export(home / "a", home / "export", None)[1] == ()
    for path in (home / "export").glob("*/*.mat"):
        fold = loadmat(path, squeeze_me=True)
        model = GaussianNB().fit(fold["X_train"], fold["y_train"])
        logs = model.predict_log_proba(fold["X_test"])
        answers = {"Row": fold["row_test"], "predicted_y": model.predict(fold["X_test"])}
        (home / "theirs" / path.parent.name).mkdir(parents=True, exist_ok=True)
        pd.DataFrame(answers | {"score": logs[:, 1] - logs[:, 0]})[::-1].to_csv(
            home / "theirs" / path.parent.name / f"{path.stem}_predictions.csv",
            sep=";",
            decimal=",",
            index=False,
        )
    return home


def test_the_csv_and_matlab_files_hold_the_same_fold(exported):
    stem = exported / "export/data/gaussian_40_repeat0_fold1"
    train, fold = pd.read_csv(f"{stem}_train.csv"), loadmat(f"{stem}.mat", squeeze_me=True)
    assert list(train)[:6] == ["row", "inner_fold", "class", "y", "age", "pulse"]
    assert train.iloc[:, 4:].to_numpy() == pytest.approx(fold["X_train"])
    assert train["class"].tolist() == patients()["outcome"][train["row"] - 1].tolist()
    assert sorted(set(fold["inner_fold"])) == [1, 2, 3]
    clean = pd.read_csv(exported / "export/data/clean_repeat0_fold1_train.csv")
    assert (clean["age"] != train["age"]).mean() == pytest.approx(0.4)


@pytest.mark.parametrize("folder", ["theirs", "export"])
def test_predictions_on_the_exported_folds_score_as_the_method_does_here(exported, folder):
    theirs = {"predictions": str(exported / folder), "label": "Theirs"}
    scores = run_here(**CONFIG, algorithms=[BAYES, theirs]).scores.set_index(["algorithm", *KEYS])
    metrics = CONFIG["metrics"]
    pd.testing.assert_frame_equal(
        scores.loc["Theirs", metrics], scores.loc["Bayes", metrics], atol=2e-3
    )


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda rows: rows[1:], r"fold0_predictions.csv: in data \(clean\).* row \d+ is missing"),
        (lambda rows: pd.concat([rows, rows[:2]]), r"rows \d+ and \d+ are there more than once"),
        (lambda rows: rows.assign(Row=rows["Row"] - 1), "not among its test rows"),
        (lambda rows: rows.assign(predicted_y=0), r"row 2: `predicted_y` is '0.0'.* -1, 1"),
        (lambda rows: rows.assign(predicted="Sick"), r"'Sick', which data does not have"),
        (lambda rows: rows.drop(columns="Row"), "must name the columns `row`"),
        (None, r"clean_repeat0_fold0_predictions.csv: there are no predictions for data \(clean\)"),
    ],
)
def test_wrong_or_missing_rows_are_refused_by_name(exported, here, spoil, message):
    path = (
        shutil.copytree(exported / "theirs", here / "t")
        / "data/clean_repeat0_fold0_predictions.csv"
    )
    rows = pd.read_csv(path, sep=";", decimal=",")
    path.unlink()
    if spoil:
        spoil(rows).to_csv(path, index=False)
    with pytest.raises(linsep.InputError, match=message):
        jobs_of(CONFIG | {"algorithms": {"predictions": "t"}})


def test_merged_runs_keep_every_score_and_can_be_rerun(exported, cli):
    theirs = {"predictions": str(exported / "theirs")}
    second = linsep.run(CONFIG | {"algorithms": [BAYES, CENTROID, theirs]}, "b", jobs=1)
    assert cli("merge", exported / "a", "b", "--out", "both").status == 0
    merged = linsep.load_results("both")
    assert [method.label for method in merged.info.algorithms] == ["Bayes", "Centroid", "theirs"]
    assert len(merged.scores) == len(second.scores)
    assert all("confusion" in details for details in merged.details)
    ended = cli("rerun", "both", "--jobs", 1)
    assert (ended.status, "0.00 points" in ended.out) == (0, True)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seed": 1}, r"seed \(0 against 1\)"),
        ({"noise": {"share": [0, 0.2]}}, "the noise"),
        ({"datasets": [patients(seed=1), "hepatitis"]}, "fingerprint .* on data"),
        ({"datasets": ["hepatitis"]}, "only one has data"),
        ({"algorithms": [CENTROID | {"label": "Bayes"}]}, "both have a method 'Bayes'"),
    ],
)
def test_runs_that_differ_are_not_merged(exported, here, change, message):
    Path("b").mkdir()
    run_here(**CONFIG | {"algorithms": [CENTROID]} | change).write(Path("b"))
    with pytest.raises(linsep.InputError, match=message):
        merge([exported / "a", Path("b")], Path("both"))


@pytest.fixture
def shipped(here, monkeypatch):
    """A shipped config with its results."""
    config = write(
        here / "configs/bench.yaml",
        """
        datasets: [hepatitis, heart]
        algorithms: [{name: "sklearn.naive_bayes:GaussianNB", label: Bayes}]
        validation: {folds: 2, inner_folds: 2}
        """,
    )
    for module in (source, planning):
        monkeypatch.setattr(module, "shipped_configs", lambda: {"bench": config})
    (here / "results/bench").mkdir(parents=True)
    run = run_here(extends=str(config), name="bench")
    run.write(here / "results/bench")
    return run


def test_extending_a_shipped_config_computes_only_the_new_method(shipped):
    config = {"extends": "bench", "algorithms": [CENTROID], "metrics": ["accuracy", "mcc"]}
    assert {job.label for job in jobs_of(config)} == {"Centroid"}
    run = run_here(**config)
    assert [each.taken_from for each in run.info.algorithms] == [
        None,
        "the shipped results of bench",
    ]
    taken = run.scores[run.scores["algorithm"] == "Bayes"]
    assert taken["fit_seconds"].tolist() == pytest.approx(shipped.scores["fit_seconds"].tolist())
    assert np.isfinite(taken["mcc"]).all()


@pytest.mark.parametrize(
    "change",
    [
        {"seed": 1},
        {"validation": {"folds": 3}},
        {"noise": 0.2},
        {"metrics": ["accuracy", "auc"]},
        {"datasets": [{"name": "sonar", "as": "heart"}]},
        {
            "datasets": [
                {"name": "heart", "algorithms": {"Bayes": {"params": {"var_smoothing": 1}}}}
            ]
        },
    ],
)
def test_shipped_scores_are_not_taken_for_other_data_or_another_protocol(shipped, change):
    jobs = jobs_of({"extends": "bench", "algorithms": [CENTROID]} | change)
    assert pd.Series([job.label for job in jobs]).value_counts().tolist() == [len(jobs) // 2] * 2


def test_a_base_config_keeps_its_own_paths_and_sections_merge(here):
    write("base/c.yaml", "dataset: p.csv\nalgorithm: svm\nvalidation: {folds: 3, inner_folds: 2}")
    patients().to_csv("base/p.csv", index=False)
    write("mine/c.yaml", "extends: ../base/c.yaml\nalgorithm: knn\nvalidation: {folds: 4}")
    jobs = jobs_of("mine/c.yaml")
    assert {(job.label, job.task.folds, job.task.inner_folds) for job in jobs} == {
        ("knn", 4, 2),
        ("svm", 4, 2),
    }
    with pytest.raises(linsep.InputError, match="does not extend this one in turn"):
        jobs_of(write("loop.yaml", "extends: loop.yaml"))
