"""Log loss and the Brier score in a run, and the groups that an estimator is given."""

import json

import numpy as np
import pytest
from sklearn import metrics
from sklearn.calibration import CalibratedClassifierCV
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC

import linsep
from linsep.evaluate.folds import inner_folds, prepare_fold
from tests.support import patients, records_of, run_here, write, write_centroid

LOSSES = ["log_loss", "brier"]


def fold_and_inner_splits(job, number):
    fold = prepare_fold(job.task, job.dataset, number)
    masks = inner_folds(job.task, job.dataset, number, fold.split.y, fold.train)
    return fold.split, [tuple(map(np.flatnonzero, pair)) for pair in masks]


@pytest.mark.parametrize(("name", "scoring"), [("log_loss", "log_loss"), ("brier", "brier_score")])
def test_the_search_minimises_a_loss_as_scikit_learns_does(name, scoring):
    grid = {"C": [0.001, 0.1, 1000]}
    algorithm = {"name": "logistic_regression", "grid": grid}
    config = {"dataset": "heart", "algorithm": algorithm, "validation": {"folds": 2}}
    for job, (record,) in records_of(config | {"metrics": name}):
        split, inner = fold_and_inner_splits(job, record.fold)
        search = GridSearchCV(LogisticRegression(), grid, cv=inner, scoring=f"neg_{scoring}")
        search.fit(*split[:2])
        assert json.loads(record.columns["params"]) == search.best_params_
        assert record.columns[name] == pytest.approx(-search.score(*split[2:]))
        inner_scores = [score for _, score in record.details["cells"]]
        assert inner_scores == pytest.approx(-search.cv_results_["mean_test_score"], abs=1e-5)
        assert np.mean(record.details["losses"][name]) == pytest.approx(record.columns[name], 1e-4)


@pytest.mark.parametrize("selection", ["nested", "best_on_test"])
def test_a_method_without_probabilities_is_calibrated_on_its_inner_folds(selection):
    algorithm = {"name": "sklearn.svm:SVC", "grid": {"gamma": [0.02, 50]}}
    validation = {"folds": 2, "selection": selection}
    config = {"dataset": "heart", "algorithm": algorithm, "metrics": LOSSES}
    for job, records in records_of(config | {"validation": validation}):
        for record in records:
            assert json.loads(record.columns["params"]) == {"gamma": 0.02}
            (X, y, X_test, y_test), inner = fold_and_inner_splits(job, record.fold)
            oracle = CalibratedClassifierCV(SVC(gamma=0.02), cv=inner, ensemble=False).fit(X, y)
            expected = metrics.log_loss(y_test, oracle.predict_proba(X_test))
            assert record.columns["log_loss"] == pytest.approx(expected, abs=1e-3)


def test_labels_follow_the_probabilities_only_where_a_loss_comes_first():
    timid = {"name": "sklearn.linear_model:RidgeClassifier", "params": {"alpha": 1e5}}
    config = {"dataset": "heart", "algorithm": timid, "validation": {"folds": 2}}
    own = run_here(**config, metrics=["accuracy", "brier"]).scores
    likeliest = run_here(**config, metrics=["brier", "accuracy"]).scores
    assert own["brier"].equals(likeliest["brier"])
    assert own["collapsed"].all()
    assert likeliest["accuracy"].min() > 0.75


def test_only_a_run_that_asks_for_a_loss_pays_for_calibration(here):
    write_centroid("m.py", "open('fits', 'a').write('.')")
    config = {"dataset": "iris", "algorithm": "m.py:Centroid", "validation": {"folds": 2}}
    plain = run_here(**config).scores
    assert (here / "fits").read_text() == "." * 2
    asked = run_here(**config, metrics=["accuracy", *LOSSES]).scores
    assert (here / "fits").read_text() == "." * (2 + 2 * 4)
    assert asked["accuracy"].equals(plain["accuracy"])
    assert asked["log_loss"].between(0.2, 0.7).all()


def test_pooled_losses_are_the_mean_over_all_rows():
    validation = {"folds": 4, "pooled": True}
    run = run_here(dataset="wine", algorithm="knn", metrics=LOSSES, validation=validation)
    losses = np.concatenate([details["losses"]["brier"] for details in run.details])
    assert len(losses) == 178
    assert run.scores["brier"].tolist() == pytest.approx([losses.mean()] * 4, abs=1e-6)


def test_a_batch_run_scores_a_methods_own_probabilities_or_says_that_it_has_none():
    config = {"dataset": "iris", "metrics": LOSSES, "batches": {"count": 2}}
    scores = run_here(**config, algorithm="sklearn.naive_bayes:GaussianNB").scores
    assert scores["brier"].between(0, 0.4).all()
    with pytest.raises(linsep.InputError, match="has no predict_proba"):
        run_here(**config, algorithm="sklearn.linear_model:Perceptron")


@pytest.mark.parametrize("selection", ["nested", "best_on_test"])
@pytest.mark.parametrize("steps", [[], ["sklearn.preprocessing:FunctionTransformer"]])
def test_every_fit_gets_the_groups_of_its_rows(here, selection, steps):
    write(
        "m.py",
        """
        import numpy as np
        from sklearn.linear_model import RidgeClassifier

        class Grouped(RidgeClassifier):
            def fit(self, X, y, groups=None):
                assert len(set(zip(X[:, -1], groups, strict=True))) == len(set(groups)) > 1
                return super().fit(X, y)
        """,
    )
    site = np.arange(90) // 10
    frame = patients()[["age", "outcome"]].assign(site=site, height=site**0.5)
    scores = run_here(
        dataset={"frame": frame, "label": "outcome", "groups": "site"},
        algorithm={"name": "m.py:Grouped", "grid": {"alpha": [1, 2]}, "steps": steps},
        metrics=["accuracy", "brier"],
        validation={"folds": 3, "selection": selection},
    ).scores
    assert scores["cells_failed"].tolist() == [0] * 3
