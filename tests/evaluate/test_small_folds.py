"""Folds that lack a class, and what is flagged about a final fit."""

import json
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.datasets import make_blobs
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from linsep import InputError
from linsep.common import resources
from linsep.common.metrics import METRICS
from linsep.evaluate.folds import fold_of_rows, prepare_fold
from tests.support import jobs_of, records_of, run_here, write_centroid

BAYES = "sklearn.naive_bayes:GaussianNB"
ALL = ["accuracy", "f1", "mcc", "auc"]


def table(X, y, **more):
    return pd.DataFrame(X).add_prefix("x").assign(**more, label=[f"c{code}" for code in y])


@pytest.mark.parametrize("first", ["f1", "auc"])
@pytest.mark.parametrize("selection", ["nested", "best_on_test"])
def test_a_perfect_model_scores_100_with_one_subject_a_fold(first, selection):
    subject = np.repeat(np.arange(8), 5)
    X = np.random.default_rng(0).normal(size=(40, 2)) + 10 * (subject % 2)[:, None]
    run = run_here(
        dataset={"frame": table(X, subject % 2, subject=subject), "groups": "subject"},
        algorithm={"name": "logistic_regression", "grid": {"C": [1, 4]}},
        metrics=[first, *ALL],
        validation={"folds": 8, "inner_folds": 7, "selection": selection},
    )
    assert run.info.datasets[0].pooled
    assert (run.scores[ALL] == 1).all(axis=None)
    assert {score for row in run.details for _, score in row["cells"]} == {1}


@pytest.mark.parametrize("folds", ["loo", 30])
def test_leaving_one_out_equals_scikit_learns(folds):
    X, y = make_blobs(30, centers=2, cluster_std=3, random_state=0)
    entry = {"frame": table(X, y), "positive": "c1"}
    scores = run_here(
        dataset=entry, algorithm=BAYES, metrics=ALL, validation={"folds": folds}
    ).scores
    model = make_pipeline(StandardScaler(), GaussianNB())
    chance = cross_val_predict(model, X, y, cv=LeaveOneOut(), method="predict_proba")[:, 1]
    assert scores["test_rows"].tolist() == [1] * 30
    assert scores["f1"].mean() == pytest.approx(metrics.f1_score(y, chance > 0.5))
    assert scores["auc"].mean() == pytest.approx(metrics.roc_auc_score(y, chance))


@pytest.mark.parametrize("sizes", [[20, 20, 2], [20, 20, 1], [30, 2]])
def test_a_class_with_fewer_rows_than_folds_runs_with_a_note(sizes):
    X, y = make_blobs(sizes, random_state=1)
    algorithm = {"name": "logistic_regression", "grid": {"C": [1, 4]}}
    run = run_here(dataset=table(X, y), algorithm=algorithm, metrics=ALL, validation={"folds": 5})
    assert run.scores[ALL].notna().all(axis=None)
    assert any(
        f"'c{len(sizes) - 1}' ({sizes[-1]} row" in note for note in run.info.datasets[0].notes
    )


def test_copies_of_rows_are_dealt_together_and_by_class():
    X, y = make_blobs([300, 100], n_features=4, random_state=0, shuffle=False)
    rows = np.append(np.arange(400), np.arange(350, 400))
    job = jobs_of({"dataset": table(X[rows], y[rows]), "algorithm": BAYES})[0]
    dealt = fold_of_rows(job.task, job.dataset)
    assert np.array_equal(dealt[350:400], dealt[400:])
    assert pd.crosstab(dealt, y[rows]).to_numpy().tolist() == [[30, 15]] * 10


def test_a_scikit_learn_model_that_stops_at_its_cap_is_flagged():
    name = "sklearn.linear_model:LogisticRegression"
    algorithms = [{"name": name, "label": str(n), "params": {"max_iter": n}} for n in (1, 500)]
    scores = run_here(dataset="heart", algorithms=algorithms, validation={"folds": 2}).scores
    assert scores["converged"].tolist() == [False, False, True, True]


def test_auc_tells_small_probabilities_apart_and_so_do_the_stored_scores():
    for job, (record,) in records_of({"dataset": "ionosphere", "algorithm": BAYES}):
        X, y, X_test, y_test = prepare_fold(job.task, job.dataset, record.fold).split
        joint = GaussianNB().fit(X, y).predict_joint_log_proba(X_test)
        assert record.columns["auc"] == pytest.approx(
            metrics.roc_auc_score(y_test, np.minimum(joint[:, 1] - joint[:, 0], 744)), abs=0.002
        )
        stored = metrics.roc_auc_score(y_test, record.details["score"])
        assert stored == pytest.approx(record.columns["auc"])


def test_scores_for_pairs_of_classes_are_not_taken_for_scores_of_classes():
    algorithms = [
        {"name": "sklearn.svm:SVC", "label": shape, "params": {"decision_function_shape": shape}}
        for shape in ("ovo", "ovr")
    ]
    run = run_here(dataset="iris", algorithms=algorithms, metrics="auc", validation={"folds": 2})
    ovo, ovr = run.scores.groupby("algorithm")["auc"].mean()
    assert ovo == ovr > 0.95


def test_a_final_model_that_answers_one_class_keeps_its_score_and_is_flagged(here):
    write_centroid("m.py", "self.shift = -1e9 if len(X) > 100 and self.shift > 5 else 0")
    algorithms = [
        {"name": "m.py:Centroid", "label": str(shift), "grid": {"shift": [shift, shift + 1]}}
        for shift in (0, 6)
    ]
    scores = run_here(dataset="heart", algorithms=algorithms, validation={"folds": 2}).scores
    assert scores["collapsed"].tolist() == [False, False, True, True]
    assert scores["accuracy"][2:].tolist() == pytest.approx([150 / 270] * 2)
    assert json.loads(scores["params"][2]) == {"shift": 6}


@pytest.mark.parametrize("selection", ["nested", "best_on_test"])
def test_a_collapse_is_flagged_with_no_search_to_compare_with(here, selection):
    write_centroid("m.py", "y = 1 - y if self.shift == 1 else y")
    algorithms = [
        {"name": "m.py:Centroid", "label": str(shift), "params": {"shift": shift}}
        for shift in (0, 1, 1e9)
    ]
    validation = {"folds": 2, "selection": selection}
    scores = run_here(dataset="heart", algorithms=algorithms, validation=validation).scores
    assert scores["collapsed"].tolist() == [False] * 2 + [True] * 4


@pytest.mark.parametrize("first", ["f1", "auc"])
def test_a_thousand_classes_take_little_memory_and_score_as_in_scikit_learn(first):
    rng, y = np.random.default_rng(0), np.arange(2000) % 1000
    X = rng.normal(size=(1000, 4))[y] + rng.normal(0, 0.1, (2000, 4))
    algorithm = {"name": "knn", "grid": {"n_neighbors": [1, 2]}}
    tracemalloc.start()
    run = run_here(
        dataset={"frame": table(np.vstack([X, X + 0.05]), np.tile(y, 2)), "label": "label"},
        algorithm=algorithm,
        metrics=[first, "mcc"],
        validation={"folds": 2, "inner_folds": 2},
    )
    constant = METRICS[first].of_constant_answer(np.full(1000, 4))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200e6
    assert constant == (0.5 if first == "auc" else pytest.approx(2 / 1001 / 1000))
    assert len(json.dumps(run.details)) < 100_000
    (split,) = run.splits.values()
    truth = np.array(split["labels"])[np.array(split["folds"][0]) == 0]
    expected = metrics.matthews_corrcoef(truth, run.details[0]["predicted"])
    assert run.scores["mcc"][0] == pytest.approx(expected)


def test_too_many_pairs_of_classes_for_the_memory_are_refused_before_any_task(monkeypatch):
    monkeypatch.setattr(resources, "_task_memory", 2**30)
    frame = table(np.random.default_rng(0).normal(size=(3000, 2)), np.arange(3000) % 1000)
    with pytest.raises(InputError, match="499,500 pairs"):
        jobs_of({"dataset": {"frame": frame, "label": "label"}, "algorithm": "lstsvm"})
