"""Every estimator is a scikit-learn classifier."""

import doctest
import pickle
import sys

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.datasets import make_blobs
from sklearn.model_selection import GridSearchCV, ParameterSampler
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import linsep
from linsep.algorithms.contract import predict_settings, predictions_of
from linsep.algorithms.registry import ALGORITHMS, algorithm_class

ESTIMATORS = [algorithm_class(name)() for name in ALGORITHMS] + [linsep.Denoised()]
ESTIMATORS += [
    type(estimator)(kernel=kernel)
    for estimator in ESTIMATORS
    for kernel in ("linear", "rbf")
    if estimator.get_params().get("kernel", kernel) != kernel
] + [linsep.ULSTSVM(perturb="input")]

every_estimator = pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)
WITH_A_GRID_PATH = [
    estimator
    for estimator in ESTIMATORS
    if hasattr(estimator, "predict_grid") or hasattr(estimator, "grid_session")
]


@pytest.mark.filterwarnings("ignore")
@every_estimator
def test_passes_scikit_learns_checks(estimator):
    small = {name: 2 for name in ("n_estimators", "n_batches") if name in estimator.get_params()}
    outcomes = check_estimator(clone(estimator).set_params(**small), on_fail=None)
    assert len(outcomes) > 40
    failed = {o["check_name"]: o["exception"] for o in outcomes if o["status"] == "failed"}
    if not getattr(estimator, "weights_are_repeats", True):
        failed = {name: error for name, error in failed.items() if "weight_equivalence" not in name}
    assert failed == {}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("estimator", WITH_A_GRID_PATH, ids=repr)
def test_a_grid_gives_what_plain_fits_give(estimator):
    X, y = make_blobs(60, centers=3, cluster_std=3, random_state=0)
    grid = estimator.default_grid()
    cells = list(ParameterSampler(grid, 3, random_state=0))
    for cell, shared in zip(
        cells, predict_settings(estimator, cells, X[:45], y[:45], X), strict=True
    ):
        plain = predictions_of(clone(estimator).set_params(**cell).fit(X[:45], y[:45]), X)
        np.testing.assert_allclose(shared.scores, plain.scores, 1e-4, 1e-4)
        np.testing.assert_array_equal(shared.labels, plain.labels)


@every_estimator
def test_has_an_example_that_runs(estimator):
    method = type(estimator)
    names = dict(vars(sys.modules[method.__module__]))
    example = doctest.DocTestParser().get_doctest(method.__doc__, names, method.__name__, None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("labels", [(0, 1), (-1, 1), ("ill", "well"), ("a", "b", "c")])
@every_estimator
def test_learns_any_labels_in_a_searched_pipeline_and_pickles(estimator, labels):
    centres = [[0, 0], [8, 0], [0, 8]][: len(labels)]
    X, codes = make_blobs(180, centers=centres, cluster_std=0.6, random_state=0)
    y = np.array(labels)[codes]
    pipeline = make_pipeline(StandardScaler(), estimator)
    search = GridSearchCV(pipeline, {"standardscaler__with_std": [True]}, cv=2, error_score="raise")
    copy = pickle.loads(pickle.dumps(search.fit(X, y)))
    assert (copy.predict(X) == search.predict(X)).all()
    assert (copy.predict(X) == y).mean() > 0.85


@every_estimator
def test_is_exported(estimator):
    assert getattr(linsep, type(estimator).__name__) is type(estimator)
