"""Every built-in estimator keeps the contract, and offers the hooks that it should."""

import numpy as np
import pytest
from imblearn.over_sampling import SMOTE
from imblearn.under_sampling import RandomUnderSampler
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import linsep
from linsep.algorithms.checks import check_estimator
from linsep.algorithms.contract import fit_model, planes_of, session_of
from linsep.algorithms.estimator import Classifier
from linsep.algorithms.registry import ALGORITHMS, algorithm_class
from linsep.algorithms.steps.with_steps import WithSteps
from tests.algorithms.twin.samples import overlapping

METHODS = [*map(algorithm_class, ALGORITHMS), linsep.Denoised]
ESTIMATORS = [method() for method in METHODS]
ESTIMATORS += [
    type(estimator)(kernel=kernel)
    for estimator in ESTIMATORS
    for kernel in ("linear", "rbf")
    if estimator.get_params().get("kernel", kernel) != kernel
] + [linsep.ULSTSVM(perturb="input")]
# The forest draws its rows at random, and the average counts a row's copies once.
WEIGHTS_ARE_NOT_REPEATS = {"RandomForest", "AveragedLSSVM"}


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)
def test_keeps_the_contract(estimator):
    small = {name: 2 for name in ("n_estimators", "n_batches") if name in estimator.get_params()}
    repeats = type(estimator).__name__ not in WEIGHTS_ARE_NOT_REPEATS
    check_estimator(clone(estimator).set_params(**small), weights_are_repeats=repeats)


@pytest.mark.parametrize("method", METHODS)
def test_is_exported_and_written_on_the_one_base(method):
    assert getattr(linsep, method.__name__) is method
    assert issubclass(method, Classifier)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_an_svms_plane_margins_and_support_are_libsvms(kernel):
    X, y = overlapping()
    planes = planes_of(linsep.SVM(kernel=kernel).fit(X, y), X)
    libsvm = SVC(kernel=kernel, tol=1e-8).fit(X, y)
    np.testing.assert_allclose(planes.values, libsvm.decision_function(X)[:, None], atol=1e-4)
    assert (planes.margins, set(planes.support)) == (((-1, 1),), set(libsvm.support_))


@pytest.mark.parametrize(
    "model",
    [
        linsep.TWSVM(),
        linsep.TWSVM(n_centers=20),
        linsep.TBSVM(kernel="random", n_hidden=5),
        linsep.PTSVM(kernel="linear"),
        linsep.TwinTree(linsep.TWSVM()),
        WithSteps(linsep.TWSVM(), [("scale", StandardScaler())]),
    ],
    ids=repr,
)
def test_a_twins_support_vectors_are_the_rows_that_do_not_clear_a_margin(model):
    X, y = overlapping()
    values, margins, support = planes_of(model.fit(X, y), X)
    other_plane = 1 - y
    # 1 on the margin, and more beyond it.
    reach = values[np.arange(len(y)), other_plane] / np.ravel(margins)[other_plane]
    np.testing.assert_array_equal(support, np.flatnonzero(reach < 1 + 1e-6))


def test_a_hard_margin_passes_through_the_nearest_rows():
    X, y = [[2, 1], [3, 3], [0, 1], [-1, 0]], [1, 1, 0, 0]
    values, (levels,), _ = planes_of(linsep.OptimalHyperplane().fit(X, y), X)
    np.testing.assert_allclose(values[[2, 0], 0], levels)


def test_there_are_no_planes_to_draw_with_three_classes_or_without_the_hook():
    X, y = overlapping(classes=3)
    assert planes_of(linsep.TWSVM().fit(X, y), X) is None
    assert planes_of(linsep.KNN().fit(X, y > 0), X) is None
    assert planes_of(linsep.Denoised(linsep.KNN()).fit(X, y > 0), X) is None


class SaysIfGroupsMatch(DummyClassifier):
    """Predicts 1 if it is given groups that equal the first column, and 0 if it is given none."""

    def fit(self, X, y, groups=None):
        assert groups is None or (groups == X[:, 0]).all()
        return super().fit(X, np.full(len(y), int(groups is not None)))


@pytest.mark.parametrize(
    ("steps", "has_groups"),
    [(None, 1), ([], 1), ([("fewer", RandomUnderSampler())], 1), ([("more", SMOTE())], 0)],
)
def test_groups_reach_a_method_that_takes_them_unless_rows_are_made_up(steps, has_groups):
    X, y = overlapping()
    X[:, 0] = groups = np.arange(len(y)) // 4
    model = SaysIfGroupsMatch() if steps is None else WithSteps(SaysIfGroupsMatch(), steps)
    assert set(fit_model(clone(model), X, y, groups).predict(X)) == {has_groups}
    assert set(session_of(model, X, y, X, groups=groups)([{}])[0].labels) == {has_groups}
    assert fit_model(linsep.LSTSVM(), X, y, groups).converged_
