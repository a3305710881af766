from itertools import product

import numpy as np
import pandas as pd
import pytest
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import Pipeline
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.decomposition import PCA
from sklearn.feature_selection import SelectKBest

from linsep import LSTSVM
from linsep.algorithms.steps.with_steps import WithSteps
from tests.support import run_here

X, y = make_classification(160, 8, weights=[0.75], random_state=0)
TRAIN, NEW = (X[:120], y[:120]), X[120:]


def settings_of(**axes):
    return [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]


def test_the_shared_path_and_fit_both_equal_imbalanced_learns_pipeline():
    steps = [("smote", SMOTE(random_state=0)), ("pca", PCA())]
    settings = settings_of(
        smote__k_neighbors=[2, 5], pca__n_components=[2, 4], estimator__C=[0.5, 2]
    )
    model = WithSteps(LSTSVM(), steps)
    for setting, shared in zip(settings, model.predict_grid(settings, *TRAIN, NEW), strict=True):
        pipeline = clone(Pipeline([*steps, ("estimator", LSTSVM())])).set_params(**setting)
        expected = pipeline.fit(*TRAIN).decision_function(NEW)
        assert shared.scores == pytest.approx(expected, abs=1e-5)
        fitted = clone(model).set_params(**setting).fit(*TRAIN)
        assert fitted.decision_function(NEW) == pytest.approx(expected)


def test_a_step_is_fitted_once_for_each_setting_that_reaches_it():
    fits = []

    class Counted(PCA):
        def fit_transform(self, X, y=None):
            fits.append(self.n_components)
            return super().fit_transform(X)

    model = WithSteps(LSTSVM(), [("a", Counted(6)), ("b", Counted())])
    session = model.grid_session(*TRAIN, NEW)
    for C in ([1, 2], [4]):
        session(settings_of(b__n_components=[2, 3], estimator__C=C))
    assert fits == [6, 2, 3]


def test_a_step_that_fails_takes_only_its_own_settings():
    settings = settings_of(pca__n_components=[99, 2])
    failed, fine = WithSteps(LSTSVM(), [("pca", PCA())]).predict_grid(settings, *TRAIN, NEW)
    assert isinstance(failed, ValueError)
    assert len(fine.labels) == len(NEW)


def test_selecting_features_inside_the_inner_folds_finds_nothing_in_noise():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(80, 400))).add_prefix("x")
    entry = {"name": "lstsvm", "steps": [SelectKBest()], "grid": {"selectkbest__k": [10, 20]}}
    run = run_here(
        dataset=frame.assign(label=rng.permutation(80) % 2),
        algorithm=entry,
        validation={"folds": 4},
    )
    assert np.mean([score for row in run.details for _, score in row["cells"]]) < 0.62
