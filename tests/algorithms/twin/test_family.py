"""What every member must do: share grid work faithfully, stay finite, and handle labels."""

import gc

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.metrics import recall_score
from sklearn.model_selection import ParameterGrid
from sklearn.multiclass import OneVsOneClassifier

import linsep
from linsep import LSTSVM, RTWSVM, TSVC, TWSVM, ULSTSVM, TwinTree
from linsep.algorithms.parts.pairwise import PairwiseClassifier
from linsep.algorithms.parts.sharing import Shares
from linsep.algorithms.registry import ALGORITHMS, algorithm_class
from tests.algorithms.twin.samples import assert_grid_matches_fit, overlapping

METHODS = [m for m in map(algorithm_class, ALGORITHMS) if issubclass(m, PairwiseClassifier)]
WITH_KERNELS = [method for method in METHODS if "kernel" in method().get_params()]
MEMBERS = [
    *(method() for method in METHODS),
    *(method(kernel="linear") for method in WITH_KERNELS),
    TWSVM(kernel="random", n_hidden=7),
    ULSTSVM(kernel="poly", perturb="input", max_rounds=3),
    ULSTSVM(perturb="input"),
    ULSTSVM(n_centers=9, class_weight="balanced"),
    RTWSVM(n_centers=9, decision="distance"),
    linsep.PTSVM(n_directions=3, kernel="linear", decision="distance"),
    TwinTree(),
    TwinTree(RTWSVM(kernel="linear")),
]
each_member = pytest.mark.parametrize("member", MEMBERS, ids=lambda m: "".join(repr(m).split()))


def thinned_grid(member, widths, most):
    """The ends and the middle of each axis, or a seeded sample of those settings."""
    grid = {name: [v[0], v[len(v) // 2], v[-1]] for name, v in member.default_grid().items()}
    if "sigma" in grid and getattr(member, "kernel", None) != "poly":
        grid["sigma"] = widths
    settings = list(ParameterGrid(grid))
    return [settings[i] for i in sorted(np.random.default_rng(0).permutation(len(settings))[:most])]


@each_member
@pytest.mark.parametrize("classes", [2, 3])
def test_the_shared_path_matches_plain_fits(member, classes):
    X, y = overlapping(90, classes=classes)
    settings = thinned_grid(member, [1e-7, 1e-3, "scale", 100.0], most=24 // (classes - 1))[::-1]
    assert_grid_matches_fit(member, settings, X[:60], np.array(list("cab"))[y[:60]], X[50:])


@each_member
def test_matrices_are_freed_without_waiting_for_the_garbage_collector(member):
    X, y = overlapping(40)
    gc.freeze()
    gc.disable()
    try:
        clone(member).fit(X, y)
        member.predict_grid(thinned_grid(member, [1, 50], most=3), X, y, X)
        assert not [held for held in gc.get_objects() if isinstance(held, Shares)]
    finally:
        gc.enable()
        gc.unfreeze()


def test_long_lines_of_both_penalties_match_plain_fits():
    X, y = overlapping(170)
    penalties = [2.0**power for power in range(-7, 8, 2)]
    settings = list(ParameterGrid({"C": penalties, "C2": penalties, "ridge": [1e-4, 1.0]}))
    assert_grid_matches_fit(LSTSVM(sigma=1.5), settings, X[:130], y[:130], X[130:])


def awkward_tables():
    X, y = overlapping(14, features=3)
    yield np.c_[X, np.ones(14), np.zeros(14), X[:, 0]][[*range(14), 0, 1, 2]], np.r_[y, 1, 1, 0]
    yield overlapping(8, features=30)
    yield np.ones((6, 2)), np.arange(6) % 2
    yield X[:5, :1], np.array([0, 0, 0, 0, 1])
    yield 1e4 * X + 1e6, y


@each_member
def test_every_setting_gives_finite_scores_on_awkward_tables(member):
    settings = thinned_grid(member, [1e-7, 0.1, "scale", 1e3, 1e7], most=30)
    for X, y in awkward_tables():
        for outcome in member.predict_grid(settings, X, y, X):
            assert np.isfinite(outcome.scores).all()


@pytest.mark.parametrize("method", [LSTSVM, ULSTSVM, RTWSVM, TSVC])
def test_the_papers_whole_grid_is_finite(method):
    X, y = overlapping(30)
    settings = list(ParameterGrid(method().default_grid() | {"sigma": 10.0 ** np.arange(-7, 8)}))
    assert len(settings) == 225 * {LSTSVM: 1, ULSTSVM: 4, RTWSVM: 11, TSVC: 4}[method]
    assert all(np.isfinite(p.scores).all() for p in method().predict_grid(settings, X, y, X))


def test_a_bad_setting_fails_alone():
    class Fussy(LSTSVM):
        def solve_plane(self, problem, C):
            return super().solve_plane(problem, C) * (np.nan if C == 2 else 1)

    X, y = overlapping()
    settings = [{"C": 1}, {"C": -1}, {"C": 2}, {"sigma": "wide"}, {"width": 1}, {"C": 4}]
    failed = [
        isinstance(outcome, ValueError) for outcome in Fussy().predict_grid(settings, X, y, X)
    ]
    assert failed == [False, True, True, True, True, False]


@pytest.mark.parametrize("larger", ["a", "b"])
def test_a_tie_goes_to_the_larger_class(larger):
    X, y = overlapping()
    labels = np.where(y == 0, larger, "ab".replace(larger, ""))
    model = RTWSVM(C=64, sigma=1e-3, ridge=1e-9).fit(X, labels)
    assert set(model.predict(X + 1)) == {larger}


def test_more_classes_vote_as_scikit_learns_one_against_one():
    X, y = overlapping(120, classes=4)
    expected = OneVsOneClassifier(TWSVM(sigma=2)).fit(X, y).decision_function(X)
    np.testing.assert_allclose(TWSVM(sigma=2).fit(X, y).decision_function(X), expected, atol=1e-8)


@pytest.mark.parametrize(
    "name", ["LSTSVM", "ULSTSVM", "TWSVM", "RTWSVM", "SVM", "TSVC", "PTSVM", "LSPTSVM"]
)
def test_balanced_weights_find_more_of_a_rare_class(name):
    rng = np.random.default_rng(0)
    y = (np.arange(300) < 25).astype(int)
    X = rng.normal(size=(300, 2)) + 0.8 * y[:, None]
    plain, balanced = (
        recall_score(y, getattr(linsep, name)(sigma=8, class_weight=weight).fit(X, y).predict(X))
        for weight in (None, "balanced")
    )
    assert balanced > plain + 0.2


def test_a_kernel_too_large_for_memory_is_refused_before_any_work():
    X, y = np.zeros((2_000_000, 1)), np.arange(2_000_000) % 2
    with pytest.raises(ValueError, match="n_centers"):
        LSTSVM().fit(X, y)
    with pytest.raises(ValueError, match="n_centers"):
        TwinTree(RTWSVM()).check_size(*X.shape)
    ULSTSVM(n_centers=500).check_size(*X.shape)
    LSTSVM(kernel="linear").check_size(*X.shape)


def test_the_model_does_not_depend_on_the_callers_array():
    X, y = overlapping()
    new = X.copy()
    model = LSTSVM().fit(X, y)
    scores = model.decision_function(new)
    X[:] = 0
    np.testing.assert_array_equal(model.decision_function(new), scores)


def test_a_user_variant_needs_only_solve_plane():
    class Textbook(linsep.TwinClassifier):
        def solve_plane(self, problem, C):
            E, F = problem.own, problem.other
            H = E.T @ E + C * F.T @ F + problem.ridge * np.eye(E.shape[1])
            return np.linalg.solve(H, -C * F.sum(axis=0))

    X, y = overlapping(classes=3)
    np.testing.assert_allclose(
        Textbook(C=3, sigma=50).fit(X, y).decision_function(X),
        LSTSVM(C=3, sigma=50).fit(X, y).decision_function(X),
        atol=1e-6,
    )
    assert_grid_matches_fit(Textbook(), [{"C": 1}, {"C": 2, "sigma": 3}], X, y, X)
