import numpy as np
import pytest
from hypothesis import given

from experiments.hyperplane_oracles import lp_separable, qp_margin
from linsep.algorithms.hyperplane import separability
from linsep.algorithms.hyperplane.separability import Overlap, Separation, Undecided, decide
from tests.algorithms.hyperplane.problems import coin_flips, distorted, planted, seeds, teacher


def assert_proved(answer, X, signs):
    if isinstance(answer, Separation):
        distances = signs * (X @ answer.weights + answer.bias) / np.linalg.norm(answer.weights)
        assert 0 < answer.margin == pytest.approx(distances.min())
        return
    rows, weights = list(answer.witness), np.array(list(answer.witness.values()))
    assert weights.min() > 0
    assert [weights[signs[rows] == sign].sum() for sign in (1, -1)] == pytest.approx([1, 1])
    difference = (signs[rows] * weights) @ (X[rows] - X[0])
    assert (np.abs(difference) <= 1e-9 * np.ptp(X, axis=0)).all()


@pytest.mark.parametrize("decades", [0, 3, 8])
@given(seed=seeds)
def test_the_verdict_is_the_lps_in_any_units(decades, seed):
    X, signs = coin_flips(seed)
    scaled = distorted(X, seed, decades)
    answer = decide(scaled, signs > 0)
    assert isinstance(answer, Separation) == lp_separable(X, signs)
    assert_proved(answer, scaled, signs)


@given(seeds)
def test_ties_repeats_and_dependent_columns(seed):
    rng = np.random.default_rng(seed)
    codes = rng.integers(3, size=(10, 2))
    X = np.hstack([*np.eye(3)[codes.T], codes, np.full((10, 1), 0.1)])
    signs = coin_flips(seed, rows=10)[1]
    answer = decide(X, signs > 0)
    assert isinstance(answer, Separation) == lp_separable(X, signs)
    assert_proved(answer, X, signs)


@pytest.mark.parametrize("decades", [0, 3, 6])
@given(seed=seeds)
def test_the_margin_is_the_widest_in_the_datas_own_units(decades, seed):
    X, signs, widest = planted(seed, decades)
    answer = decide(X, signs > 0)
    assert answer.margin == pytest.approx(widest, rel=1e-6, abs=0)
    assert answer.margin_at_most >= widest * (1 - 1e-9)


def test_far_more_columns_than_rows():
    X, signs = coin_flips(0, rows=12, features=30_000)
    in_row_space = np.linalg.cholesky(X @ X.T)
    assert decide(X, signs > 0).margin == pytest.approx(qp_margin(in_row_space, signs))
    X[signs.argmax()] = X[signs < 0].mean(axis=0)
    answer = decide(X, signs > 0)
    assert isinstance(answer, Overlap)
    assert_proved(answer, X, signs)


def test_a_gap_within_rounding_is_not_given_as_proof():
    with pytest.raises(Undecided):
        decide(np.array([[1e16], [1e16 + 2]]), np.array([False, True]))


def test_pruning_past_its_allowance_is_marked_unfinished(monkeypatch):
    X, signs = teacher(0, rows=200, flips=20)
    removed, finished = separability.rows_to_remove(X, signs > 0)
    assert finished
    assert lp_separable(np.delete(X, removed, axis=0), np.delete(signs, removed))
    monkeypatch.setattr(separability, "PRUNING_WORK", 1e5)
    assert not separability.rows_to_remove(X, signs > 0)[1]
