import numpy as np
import pytest
from hypothesis import given

from experiments.hyperplane_oracles import fewest_errors, lp_separable, milp_fewest_errors
from linsep.algorithms.hyperplane.base import error_bound, error_estimate
from linsep.algorithms.hyperplane.pruned import PrunedHyperplane
from tests.algorithms.hyperplane.problems import SQUARE, XOR, distorted, seeds, teacher

VARIANTS = [{}, {"group_size": 10}, {"modification": 2}, {"put_back": True}]


@pytest.mark.parametrize("seed", range(5))
def test_errors_lie_between_the_milps_and_the_rows_removed(seed):
    X, signs = teacher(seed, rows=24, features=3, flips=4)
    fewest = milp_fewest_errors(X, signs)
    for params in VARIANTS:
        model = PrunedHyperplane(**params).fit(X, signs)
        wrong = np.flatnonzero(model.predict(X) != signs)
        assert model.converged_
        assert set(wrong) <= set(model.removed_rows_)
        assert fewest <= len(wrong)
        assert model.error_estimate_ == error_estimate(24, 4, len(model.removed_rows_) / 24)


@pytest.mark.parametrize("params", VARIANTS, ids=str)
@given(seed=seeds)
def test_nothing_is_removed_from_separable_data(params, seed):
    X, signs = teacher(seed, gap=0.01)
    assert PrunedHyperplane(**params).fit(distorted(X, seed, 4), signs).removed_rows_.size == 0


@given(seeds)
def test_after_put_back_no_removed_row_could_return(seed):
    X, signs = teacher(seed, flips=5)
    removed = PrunedHyperplane(modification=2, put_back=True).fit(X, signs).removed_rows_
    kept = np.delete(np.arange(len(X)), removed)
    assert lp_separable(X[kept], signs[kept])
    assert not any(lp_separable(X[[*kept, row]], signs[[*kept, row]]) for row in removed)


def test_removed_rows_are_numbered_in_the_whole_table_with_three_classes():
    y = np.repeat(["a", "b", "c"], 10)
    X = np.repeat([[0.0, 0], [10, 0], [0, 10]], 10, axis=0)
    X += np.random.default_rng(0).standard_normal(X.shape)
    X[25] = X[10:20].mean(axis=0)
    assert PrunedHyperplane(put_back=True).fit(X, y).removed_rows_.tolist() == [25]


def test_xor_loses_one_row():
    assert PrunedHyperplane().fit(SQUARE, XOR).diagnostics()["removed_rows"] == 1


def test_when_a_class_runs_out_the_other_is_predicted():
    model = PrunedHyperplane().fit(np.ones((4, 2)), ["a", "b", "b", "b"])
    assert model.removed_rows_.tolist() == [0]
    assert model.predict([[1, 1], [5, -5]]).tolist() == ["b", "b"]


def test_at_its_cap_it_says_so_and_still_classifies():
    X, signs = teacher(0, rows=200, flips=20)
    model = PrunedHyperplane(max_removed=3).fit(X, signs)
    assert (model.outcome_, len(model.removed_rows_)) == ("out_of_steps", 3)
    assert model.score(X, signs) > 0.8


def test_the_bound_gives_the_values_worked_by_hand():
    found = [form(1000, 10, share) for form in (error_estimate, error_bound) for share in (0, 0.05)]
    assert found == pytest.approx([0.0590, 0.1414, 0.2695, 0.3626], abs=5e-5)
    assert error_bound(10, 10, 0) == error_estimate(5, 10, 0) == error_bound(30, 10, 0.5) == 1


def test_the_enumerated_optimum_is_the_milps_but_also_finds_thin_margins():
    X = np.random.default_rng(0).standard_normal((16, 2))
    signs = np.where(np.arange(16) % 3, 1.0, -1.0)
    assert fewest_errors(X, signs) == milp_fewest_errors(X, signs) > 0
    X, signs = np.array([[0], [1], [1 + 1e-5], [2]]), np.array([-1.0, -1, 1, 1])
    assert fewest_errors(X, signs) == 0
