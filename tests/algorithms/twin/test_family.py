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
from linsep.algorithms.contract import predict_cells
from linsep.algorithms.parts.features import Remembers
from tests.algorithms.twin.samples import overlapping

NAMES = ["LSTSVM", "ULSTSVM", "TWSVM", "RTWSVM", "SVM", "TSVC", "GEPSVM", "PTSVM", "LSPTSVM"]
MEMBERS = [
    *(getattr(linsep, name)(kernel=kernel) for name in NAMES for kernel in ("rbf", "linear")),
    ULSTSVM(perturb="input"),
    ULSTSVM(n_centers=9, class_weight="balanced"),
    RTWSVM(n_centers=9, decision="distance"),
    linsep.PTSVM(n_directions=3, kernel="linear", decision="distance"),
    TwinTree(),
    TwinTree(RTWSVM(kernel="linear")),
]
each_member = pytest.mark.parametrize("member", MEMBERS, ids=lambda m: "".join(repr(m).split()))


def assert_grid_matches_fit(member, cells, X, y, new):
    before = vars(member).copy()
    for cell, shared in zip(cells, member.predict_grid(cells, X, y, new), strict=True):
        model = clone(member).set_params(**cell).fit(X, y)
        np.testing.assert_allclose(shared.scores, model.decision_function(new), 1e-4, 1e-4)
        np.testing.assert_array_equal(shared.labels, model.predict(new))
        assert shared.converged == model.converged_
    assert vars(member) == before


@each_member
@pytest.mark.parametrize("classes", [2, 3])
def test_the_shared_path_matches_plain_fits(member, classes):
    X, y = overlapping(90, classes=classes)
    grid = {name: [*values[::7], values[-1]] for name, values in member.default_grid().items()}
    if "sigma" in grid:
        grid["sigma"] = [1e-7, 1e-3, 1.0, 100.0]
    cells = list(ParameterGrid(grid))[::-1]
    assert_grid_matches_fit(member, cells, X[:60], np.array(list("cab"))[y[:60]], X[50:])


@each_member
def test_matrices_are_freed_without_waiting_for_the_garbage_collector(member):
    X, y = overlapping(40)
    gc.freeze()
    gc.disable()
    try:
        clone(member).fit(X, y)
        member.predict_grid([{"sigma": 1}, {"sigma": 50}], X, y, X)
        assert not [held for held in gc.get_objects() if isinstance(held, Remembers)]
    finally:
        gc.enable()
        gc.unfreeze()


def test_long_lines_of_both_penalties_match_plain_fits():
    X, y = overlapping(170)
    penalties = [2.0**power for power in range(-7, 8, 2)]
    cells = list(ParameterGrid({"C": penalties, "C2": penalties, "ridge": [1e-4, 1.0]}))
    assert_grid_matches_fit(LSTSVM(sigma=1.5), cells, X[:130], y[:130], X[130:])


def awkward_tables():
    X, y = overlapping(14, features=3)
    yield np.c_[X, np.ones(14), np.zeros(14), X[:, 0]][[*range(14), 0, 1, 2]], np.r_[y, 1, 1, 0]
    yield overlapping(8, features=30)
    yield np.ones((6, 2)), np.arange(6) % 2
    yield X[:5, :1], np.array([0, 0, 0, 0, 1])
    yield 1e4 * X + 1e6, y


@each_member
def test_every_cell_gives_finite_scores_on_awkward_tables(member):
    grid = member.default_grid()
    for X, y in awkward_tables():
        thinned = {
            name: values[::2] if name == "sigma" else values[::7] for name, values in grid.items()
        }
        for outcome in member.predict_grid(list(ParameterGrid(thinned)), X, y, X):
            assert np.isfinite(outcome.scores).all()


@pytest.mark.parametrize("method", [LSTSVM, ULSTSVM, RTWSVM, TSVC])
def test_the_papers_whole_grid_is_finite(method):
    X, y = overlapping(30)
    cells = list(ParameterGrid(method().default_grid()))
    assert len(cells) == (2475 if method is RTWSVM else 225)
    assert all(np.isfinite(p.scores).all() for p in method().predict_grid(cells, X, y, X))


def test_a_bad_cell_fails_alone():
    class Fussy(LSTSVM):
        def solve_plane(self, problem, C):
            return super().solve_plane(problem, C) * (np.nan if C == 2 else 1)

    X, y = overlapping()
    cells = [{"C": 1}, {"C": -1}, {"C": 2}, {"sigma": "wide"}, {"width": 1}, {"C": 4}]
    failed = [isinstance(outcome, ValueError) for outcome in predict_cells(Fussy(), cells, X, y, X)]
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


@pytest.mark.parametrize("name", [name for name in NAMES if name != "GEPSVM"])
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
