"""Data frames, estimators and a notebook's classes in a config."""

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

import linsep
from linsep.api.planning import make_plan, source_of
from tests.support import jobs_of, patients


def plan_of(datasets):
    return make_plan(source_of({"datasets": datasets, "algorithms": "lstsvm"}))


def test_objects_are_rebuilt_with_their_parameters_and_keep_their_default_grid():
    pipeline = make_pipeline(
        MinMaxScaler((-1, 1)), SelectKBest(f_regression, k=np.int64(2)), linsep.SVM(C=2)
    )
    method = jobs_of({"datasets": "heart", "algorithms": [pipeline]})[0].method
    scaler, selector, svm = method.estimator(0)
    assert (scaler.feature_range, selector.score_func, selector.k) == ((-1, 1), f_regression, 2)
    assert svm.C == 2
    assert list(method.grid.values_by_name()) == ["svm__sigma"]


def test_a_class_of_the_caller_runs_on_a_frame_and_an_edit_is_not_answered_from_the_cache(here):
    def accuracy_of_answering(answer):
        class Mine(ClassifierMixin, BaseEstimator):
            def fit(self, X, y):
                return self

            def predict(self, X):
                return np.full(len(X), answer)

        config = {"datasets": [patients()], "algorithms": [Mine()], "validation": {"folds": 2}}
        run = linsep.run(config, jobs=1)
        assert "Mine" in run._repr_html_()
        return run.scores["accuracy"].mean().round(2)

    assert [accuracy_of_answering(answer) for answer in (0, 1)] == [0.67, 0.33]
    assert set(linsep.fit_winner("results/experiment").predict(patients())) == {"Ill"}


X, Y = patients()[["age", "pulse"]], patients()["outcome"]


@pytest.mark.parametrize(
    "datasets",
    [
        (X, Y),
        [X, Y],
        [(X.to_numpy(), Y.to_numpy())],
        (X.to_numpy().tolist(), list(Y)),
        (csr_array(X), Y.to_frame()),
        [{"frame": (X, Y.to_numpy()[:, None]), "as": "Mine"}],
        (X.set_axis(range(100, 190)), Y),
    ],
)
def test_features_and_labels_are_a_data_set(datasets):
    (planned,) = plan_of(datasets).dataset_plans
    np.testing.assert_array_equal(planned.dataset.X, X)
    assert [planned.dataset.classes[code] for code in planned.dataset.y] == list(Y)


@pytest.mark.parametrize("datasets", [[(X, Y), "heart"], (patients(), (X, Y)), [(X, Y), (X, Y)]])
def test_two_data_sets_are_not_taken_for_features_and_labels(datasets):
    assert len(plan_of(datasets).dataset_plans) == 2


@pytest.mark.parametrize(
    ("datasets", "message"),
    [
        ((X, Y[1:]), r"X has the shape \(90, 2\) and y \(89,\)"),
        ((X["age"], Y), "rows × features"),
        ((X, Y[::-1]), "same index in different orders"),
        ((patients(), Y), "X holds the label 'outcome' too"),
        (X.to_numpy(), "needs its labels"),
    ],
)
def test_features_and_labels_that_do_not_pair_are_refused(datasets, message):
    with pytest.raises(linsep.InputError, match=message):
        plan_of(datasets)
