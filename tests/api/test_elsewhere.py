"""Folds out, predictions in, and runs joined."""

import re
import shutil
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.io import loadmat
from sklearn.naive_bayes import GaussianNB

import linsep
from linsep.api.elsewhere.exporting import export
from linsep.api.elsewhere.merging import merge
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
    shutil.copy(home / "export/conditions.json", home / "theirs")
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


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seed": 1}, r"seed \(0 against 1\)"),
        ({"scale": "minmax"}, r"scale \(standard against minmax\)"),
        ({"validation": {"folds": 2, "train_rows": 30}}, r"train_rows \(all against 30\)"),
        ({"datasets": {"frame": patients(), "positive": "Well"}}, r"class \(Ill against Well\)"),
        ({"datasets": {"frame": patients(), "drop": "age"}}, "fingerprint"),
        ({"datasets": patients(seed=1)}, "fingerprint"),
        (
            {"noise": {"kind": "label", "share": 0.4}},
            "had the noise settings clean and gaussian_40",
        ),
        ({"noise": {"share": [0, 0.2]}}, r"no predictions for data \(gaussian_20\)"),
    ],
)
def test_predictions_made_under_other_conditions_are_refused(exported, change, message):
    with pytest.raises(linsep.InputError, match=message):
        jobs_of(CONFIG | {"algorithms": {"predictions": str(exported / "theirs")}} | change)


@pytest.fixture
def clean_export(here):
    """The config of an exported run on clean data, with the true classes as predictions."""
    config = {"datasets": "heart", "validation": {"folds": 2}}
    (here / "run").mkdir()
    run_here(**config, algorithms=[BAYES]).write(here / "run")
    export(here / "run", here / "export", None)
    folds = pd.read_csv("export/heart_folds.csv")
    answers = folds.rename(columns={"class": "predicted", "fold_in_repeat_0": "fold"})
    answers.to_csv("mine.csv", index=False)
    shutil.copy("export/conditions.json", here)
    return config | {"algorithms": {"predictions": "mine.csv"}}


def test_a_file_that_names_no_noise_is_for_the_noise_of_its_export(clean_export):
    assert run_here(**clean_export).scores["accuracy"].tolist() == [1, 1]
    with pytest.raises(linsep.InputError, match="had the noise settings clean"):
        jobs_of(clean_export | {"noise": {"kind": "label", "share": 0.4}})
    Path("conditions.json").unlink()
    with pytest.raises(linsep.InputError, match=r"Copy conditions\.json from the export"):
        jobs_of(clean_export)


def test_predictions_with_no_export_say_which_config_they_are_for(clean_export):
    Path("conditions.json").unlink()
    with pytest.raises(linsep.InputError, match="heart; seed 0; noise clean") as refusal:
        jobs_of(clean_export)
    (addition,) = re.findall(r"`(made_for: \w+)`", str(refusal.value))
    text = "dataset: heart\nvalidation: {folds: 2}\nalgorithm: {predictions: mine.csv, %s}"
    config = {"extends": str(write("c.yaml", text % addition))}
    assert run_here(**config).scores["accuracy"].tolist() == [1, 1]
    flipped = {"name": "heart", "positive": 1}
    for change in ({"seed": 1}, {"noise": 0.4}, {"scale": "none"}, {"datasets": flipped}):
        with pytest.raises(linsep.InputError, match="stands for other data"):
            jobs_of(config | change)


def test_predictions_tuned_on_the_test_rows_are_not_scored_as_nested(clean_export):
    pd.read_csv("mine.csv").assign(selection="best_on_test").to_csv("mine.csv", index=False)
    with pytest.raises(linsep.InputError, match="chosen on the test rows"):
        jobs_of(clean_export)
    assert jobs_of(clean_export | {"validation": {"folds": 2, "selection": "best_on_test"}}) == []


def test_a_new_export_does_not_vouch_for_other_noise_or_unrecorded_conditions(clean_export, here):
    shutil.copy("mine.csv", "export")
    run_here(**clean_export | {"algorithms": [BAYES], "noise": 0.4}).write(here / "run")
    with pytest.raises(linsep.InputError, match=r"mine\.csv.* the noise"):
        export(here / "run", here / "export", None)
    Path("export/conditions.json").unlink()
    with pytest.raises(linsep.InputError, match="not recorded"):
        export(here / "run", here / "export", None)


def test_a_new_export_does_not_vouch_for_predictions_on_an_earlier_one(clean_export, here):
    shutil.copy("mine.csv", "export/heart/clean_repeat0_fold0_predictions.csv")
    export(here / "run", here / "export", None)
    run_here(**clean_export | {"algorithms": [BAYES], "scale": "none"}).write(here / "run")
    with pytest.raises(linsep.InputError, match=r"holds predictions.* scale"):
        export(here / "run", here / "export", None)


def test_times_and_probabilities_come_from_elsewhere_too(clean_export):
    config, answers = clean_export | {"metrics": ["accuracy", "log_loss"]}, pd.read_csv("mine.csv")
    with pytest.raises(linsep.InputError, match=r"`log_loss` needs .* probability_1"):
        jobs_of(config)
    positive = np.where(answers["predicted"] == 2, 0.8, 0.2)
    answers = answers.assign(probability_1=1 - positive, probability_2=positive)
    times = {"fit_seconds": answers["fold"] + 1.5, "search_seconds": answers["fold"].map({0: 0})}
    answers.assign(**times).to_csv("mine.csv", index=False)
    run = run_here(**config)
    assert run.scores["fit_seconds"].tolist() == [1.5, 2.5]
    assert run.scores["search_seconds"].tolist() == pytest.approx([0, np.nan], nan_ok=True)
    assert run.scores["log_loss"].tolist() == pytest.approx([-np.log(0.8)] * 2)
    assert run.scores["machine"].isna().all()
    assert "elsewhere" in run.info.algorithms[0].taken_from
    for fault, message in [
        ({"fit_seconds": answers["row"]}, "one fit"),
        ({"search_seconds": -1}, "fold's search"),
        ({"probability_1": 1}, "sum"),
    ]:
        answers.assign(**fault).to_csv("mine.csv", index=False)
        with pytest.raises(linsep.InputError, match=message):
            jobs_of(config)


def test_stats_and_export_share_a_folder(clean_export, cli):
    write("t.csv", "set,A,B\none,80,70\ntwo,75,74\nthree,60,65")
    assert cli("stats", "t.csv", "--out", "export").status == 0
    assert Path("export/heart_folds.csv").exists()
    assert cli("export", "run", "--out", "export").status == 0
    assert Path("export/report.html").exists()


def test_a_merge_keeps_each_scores_versions_and_replaces_no_other_run(exported, here, cli):
    second = run_here(**CONFIG, algorithms=[CENTROID])
    second.info.versions = second.info.versions | {"numpy": "1.0"}
    Path("b").mkdir()
    second.write(Path("b"))
    Path("b/details.json.gz").unlink()
    shutil.copytree(exported / "a", "experiment")
    ended = cli("merge", exported / "a", "b", "--out", "experiment")
    assert (ended.status, "--replace" in ended.err) == (2, True)
    assert cli("merge", exported / "a", "b", "--out", "experiment", "--replace").status == 0
    merged = linsep.load_results("experiment")
    assert merged.info.other_versions() == [(["Centroid"], {"numpy": "1.0"})]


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


def test_a_run_records_the_version_of_each_library_that_its_methods_use(here):
    write(here / "mine.py", "import json, yaml\nfrom sklearn.naive_bayes import GaussianNB as Mine")
    boosting = {"name": "catboost", "params": {"n_estimators": 2}, "grid": {}}
    plain = run_here(**CONFIG, algorithms=[BAYES])
    wider = run_here(**CONFIG, algorithms=["mine.py:Mine", boosting])
    added = dict(wider.info.versions.items() - plain.info.versions.items())
    assert added == {"catboost": version("catboost"), "PyYAML": version("PyYAML")}
