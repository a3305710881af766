"""What keeps a result true."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import linsep
from linsep.algorithms.contract import session_of
from linsep.evaluate.folds import fold_of_rows, inner_folds, prepare_fold
from linsep.evaluate.protocols import evaluate
from linsep.evaluate.timing import timed_fit
from linsep.plan.task import Task
from tests.support import TIMES, jobs_of, patients, records_of, write_centroid

GRID = {"C": [0.1, 1, 10], "gamma": [0.001, 0.03, 1]}
ON_HEART = {"dataset": "heart", "algorithm": {"name": "sklearn.svm:SVC", "grid": GRID}}


def test_shuffled_labels_give_chance_accuracy_and_best_on_test_flatters(here):
    rng = np.random.default_rng(0)
    for number in range(6):
        frame = pd.DataFrame(rng.normal(size=(100, 8)))
        frame.assign(y=rng.permutation(100) % 2).add_prefix("c").to_csv(
            f"{number}.csv", index=False
        )
    validation = {"folds": 5, "selection": ["nested", "best_on_test"]}
    config = {"datasets": "*.csv", "algorithms": "lstsvm", "noise": 0.4, "validation": validation}
    scores = {"nested": [], "best_on_test": []}
    for job, records in records_of(config):
        scores[job.task.protocol.selection] += [record.columns["accuracy"] for record in records]
    three_deviations = 3 * 0.5 / np.sqrt(600)
    assert np.mean(scores["nested"]) == pytest.approx(0.5, abs=three_deviations)
    assert np.mean(scores["best_on_test"]) > np.mean(scores["nested"])


@pytest.mark.parametrize(
    "algorithm",
    [{"name": "ulstsvm", "params": {"n_centers": 30}}, {"name": "svm", "steps": ["denoise"]}],
)
def test_test_rows_touch_nothing_in_training(monkeypatch, algorithm):
    monkeypatch.setattr(Task, "seed_for", lambda *_: 5)  # or else the fingerprint moves the folds
    config = {"dataset": "hepatitis", "algorithm": algorithm, "noise": 0.4, "search": {"budget": 6}}
    job = jobs_of(config)[0]
    spoilt = job.dataset.X.copy()
    tested = np.flatnonzero(fold_of_rows(job.task, job.dataset) == 0)
    spoilt[tested[1:]] = 1e6
    datasets = job.dataset, replace(job.dataset, X=spoilt)
    before, after = (prepare_fold(job.task, dataset, 0).split for dataset in datasets)
    assert np.array_equal(before.X, after.X)
    (before,), (after,) = (evaluate(job.task, dataset, job.method) for dataset in datasets)
    assert before.details["cells"] == after.details["cells"]
    assert before.details["score"][0] == pytest.approx(after.details["score"][0], rel=1e-3)
    assert before.details["score"][1:] != after.details["score"][1:]


def test_nested_selection_equals_scikit_learns_grid_search():
    for job, (record,) in records_of(ON_HEART | {"validation": {"folds": 3}}):
        fold = prepare_fold(job.task, job.dataset, job.task.protocol.fold)
        masks = inner_folds(job.task, job.dataset, job.task.protocol.fold, fold.split.y, fold.train)
        splits = [tuple(map(np.flatnonzero, pair)) for pair in masks]
        search = GridSearchCV(SVC(), GRID, cv=splits).fit(*fold.split[:2])
        assert json.loads(record.columns["params"]) == search.best_params_
        assert record.columns["accuracy"] == pytest.approx(search.score(*fold.split[2:]))


def test_best_on_test_is_one_cell_with_the_best_mean_over_all_folds():
    ((job, records),) = records_of(ON_HEART | {"validation": {"selection": "best_on_test"}})
    folds = PredefinedSplit(fold_of_rows(job.task, job.dataset))
    means = [
        cross_val_score(
            make_pipeline(StandardScaler(), SVC(C=C, gamma=gamma)),
            job.dataset.X,
            job.dataset.y,
            cv=folds,
        ).mean()
        for C in GRID["C"]
        for gamma in GRID["gamma"]
    ]
    assert len({record.columns["params"] for record in records}) == 1
    assert np.mean([record.columns["accuracy"] for record in records]) == pytest.approx(max(means))


def test_noise_falls_on_the_same_training_rows_at_every_share_and_spares_test_rows():
    jobs = jobs_of(ON_HEART | {"noise": {"share": [0, 0.2, 0.4]}})
    clean, some, more = (
        prepare_fold(j.task, j.dataset, 0).split for j in jobs if not j.task.protocol.fold
    )
    noisy = [(split.X != clean.X).any(axis=1) for split in (some, more)]
    assert [rows.mean() for rows in noisy] == pytest.approx([0.2, 0.4], abs=0.005)
    assert np.array_equal(some.X[noisy[0]], more.X[noisy[0]])
    assert np.array_equal(more.X_test, clean.X_test)
    job = jobs_of(ON_HEART | {"noise": {"share": 0.4, "on_test": True}})[0]
    assert not np.array_equal(prepare_fold(job.task, job.dataset, 0).split.X_test, clean.X_test)


def test_another_method_order_or_number_of_workers_moves_no_number(here):
    forest = {"name": "sklearn.ensemble:ExtraTreesClassifier", "params": {"n_estimators": 3}}
    shared = {"noise": 0.4, "validation": {"folds": 3}, "search": {"budget": 5}}
    first = {"datasets": ["heart", "wpbc"], "algorithms": [forest, "lstsvm"], **shared}
    second = {"datasets": ["wpbc", "heart"], "algorithms": ["svm", "lstsvm", forest], **shared}
    runs = linsep.run(first, "a", jobs=1), linsep.run(second, "b", jobs=2, fresh=True)
    a, b = (r.scores.drop(columns=TIMES).set_index(["dataset", "algorithm", "fold"]) for r in runs)
    pd.testing.assert_frame_equal(a, b.loc[a.index])
    assert set(b.drop(forest["name"], level="algorithm")["cells_tried"]) == {5}


def test_groups_stay_together_in_outer_and_inner_folds(here):
    patients().assign(site=np.arange(90) // 10).to_csv("p.csv", index=False)
    entry = {"path": "p.csv", "label": "outcome", "groups": "site"}
    for folds in (4, 9):
        jobs = jobs_of({"dataset": entry, "algorithm": "svm", "validation": {"folds": folds}})
        task, dataset = jobs[0].task, jobs[0].dataset
        dealt = fold_of_rows(task, dataset)
        assert len(set(dealt)) == folds
        assert pd.Series(dealt).groupby(dataset.groups).nunique().eq(1).all()
        fold = prepare_fold(task, dataset, 0)
        groups = dataset.groups[fold.train]
        for fitted, held in inner_folds(task, dataset, 0, fold.split.y, fold.train):
            assert not set(groups[fitted]) & set(groups[held])


def test_a_training_subsample_is_stratified_and_all_held_out_rows_are_scored():
    job = jobs_of({"dataset": "german", "algorithm": "svm", "validation": {"train_rows": 100}})[0]
    split = prepare_fold(job.task, job.dataset, 0).split
    assert (np.bincount(split.y).tolist(), len(split.y_test)) == ([70, 30], 100)


def test_a_failing_cell_is_skipped_and_counted_and_a_capped_fit_is_flagged(here):
    write_centroid("m.py", "assert self.shift != 1, 'no ones'; self.converged_ = False")
    algorithm = {"name": "m.py:Centroid", "grid": {"shift": [0, 1, 2]}}
    (_, (record,)), *_ = records_of({"dataset": "heart", "algorithm": algorithm})
    counts = [record.columns[key] for key in ("cells_tried", "cells_failed", "converged")]
    assert counts == [3, 1, False]
    assert record.details["cell_error"] == "AssertionError: no ones"
    assert record.columns["accuracy"] > 0.6


def test_a_subclass_with_its_own_fit_is_not_bypassed_by_the_shared_path():
    class Contrary(linsep.LSTSVM):
        def fit(self, X, y):
            return super().fit(X, 1 - y)

    X, y = np.array([[0.0], [0.1], [1.0], [1.1]]), np.array([0, 0, 1, 1])
    (outcome,) = session_of(Contrary(kernel="linear"), X, y, X)([{"C": 1}])
    assert outcome.labels.tolist() == [1, 1, 0, 0]


def test_a_fit_that_compiles_is_timed_again_without_the_compilation():
    import numba

    total, fits = numba.njit(lambda X: X.sum()), []

    class Model:
        def fit(self, X, y):
            fits.append(total(X))

    timed_fit(Model, np.ones(3), np.ones(3))
    assert len(fits) == 2
    timed_fit(Model, np.ones(3), np.ones(3))
    assert len(fits) == 3
