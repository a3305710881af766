"""Data frames, estimators and a notebook's classes in a config."""

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

import linsep
from tests.support import jobs_of, patients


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
