"""The boosting loop against worked examples and its error bound."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_digits
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier

from linsep.algorithms.incremental.base import Constant
from linsep.algorithms.incremental.boost import LearnPPBoost
from linsep.algorithms.incremental.h import LearnPPH
from linsep.algorithms.incremental.learnpp import LearnPP
from linsep.algorithms.incremental.loop import reweighted
from linsep.algorithms.incremental.mt import LearnPPMT
from tests.algorithms.incremental.helpers import Scripted, blobs, numbered

FOUR = numbered([0, 0, 1, 1])
STUMP = DecisionTreeClassifier(max_depth=1)


def scripted(member, *lines):
    return member(Scripted.saying(*lines), len(lines), subsample=1)


def test_one_error_in_four():
    model = scripted(LearnPP, [0, 0, 1, 0], [1, 0, 1, 1]).partial_fit(*FOUR)
    # The second hypothesis errs on a row whose mass has fallen to 1/6.
    assert model.estimator_weights_ == pytest.approx(np.log([3, 5]))
    wrong = np.array([False, False, False, True])
    assert reweighted(np.full(4, 0.25), wrong) == pytest.approx([1 / 6, 1 / 6, 1 / 6, 1 / 2])


@given(st.integers(0, 10**6), st.floats(0, 1))
def test_wrong_rows_get_half_the_mass_unless_the_error_was_clipped(seed, share):
    rng = np.random.default_rng(seed)
    distribution, wrong = rng.dirichlet(np.ones(30)), rng.random(30) < share
    error, after = distribution[wrong].sum(), reweighted(distribution, wrong)
    assert after.sum() == pytest.approx(1)
    if error >= 1 / 60:
        assert after[wrong].sum() == pytest.approx(max(error, 0.5))
    else:
        assert after[wrong].sum() < 0.5


def test_a_hypothesis_that_changes_no_decision_is_kept():
    X, y = numbered([0] * 5 + [1] * 5)
    one_wrong, five_wrong = [1] + [0] * 4 + [1] * 5, [0] * 10
    model = scripted(LearnPP, one_wrong, five_wrong).partial_fit(X, y)
    assert [h.composite_error for h in model.hypotheses_] == pytest.approx([0.1, 0.5])


def test_a_hypothesis_that_makes_the_composite_err_on_over_half_is_discarded():
    X, y = numbered([0] * 10 + [1] * 10)
    rng = np.random.default_rng(0)
    lines = [np.where(rng.random(20) < 0.3, 1 - y, y) for _ in range(60)]
    model = LearnPP(Scripted.saying(*lines), 8, subsample=1).partial_fit(X, y)

    distribution, margin, weights, harmful = np.full(20, 0.05), np.zeros(20), [], 0
    for said in lines:
        error = max(distribution @ (said != y), 1 / 40)
        if len(weights) == 8 or error > 0.5 - 1e-9:
            continue
        weight = np.log((1 - error) / error)
        trial = margin + weight * (2 * said - 1)
        wrong = (trial > 1e-9) != y
        if (composite := max(distribution @ wrong, 1 / 40)) > 0.5 + 1e-9:
            harmful += 1
            continue
        margin, weights = trial, [*weights, weight]
        distribution[~wrong] *= composite / (1 - composite)
        distribution /= distribution.sum()
    assert harmful > 0
    assert model.estimator_weights_ == pytest.approx(weights)


def test_an_error_of_one_half_is_discarded_and_twenty_in_a_row_end_the_batch():
    # Repeated, the first hypothesis errs on exactly half of the new distribution.
    model = scripted(LearnPP, [0, 0, 1, 0], [0, 0, 1, 0]).partial_fit(*FOUR)
    assert (len(model.estimators_), model.diagnostics()["discarded"]) == (1, 20)


def test_shallow_trees_never_pass_on_ten_digits_unless_they_grow_into_committees():
    X, y = load_digits(return_X_y=True)
    shallow = DecisionTreeClassifier(max_depth=2)
    model = LearnPP(shallow, random_state=0)
    with pytest.raises(ValueError, match="stronger `estimator`"):
        model.partial_fit(X[:400:2], y[:400:2])
    assert not hasattr(model, "classes_")
    repaired = LearnPPH(shallow, random_state=0).partial_fit(X[:400:2], y[:400:2])
    assert repaired.diagnostics()["discarded"] == 0
    assert repaired.score(X[1:400:2], y[1:400:2]) > 0.65


def test_a_draw_of_one_class_gives_a_constant_and_records_only_that_class():
    X, y = blobs([0, 3], [30, 1])
    model = LearnPP(LogisticRegression(), 1, subsample=0.1, random_state=0).partial_fit(X, y)
    (hypothesis,) = model.hypotheses_
    assert isinstance(hypothesis.model, Constant)
    assert (hypothesis.classes.tolist(), hypothesis.counts.tolist()) == ([0], [4])


def test_old_hypotheses_outvote_a_new_class_except_in_mt():
    def recall_of_new_class(member):
        model = member(LogisticRegression(), 3, random_state=0)
        for seed, classes in enumerate([[0, 3], [0, 3], [0, 1, 3]]):
            model.partial_fit(*blobs(classes, seed=seed))
        return model.score(*blobs([1], seed=9))

    assert (recall_of_new_class(LearnPP), recall_of_new_class(LearnPPMT)) == (0, 1)


def test_ties_go_to_the_first_class():
    model = LearnPP(GaussianNB(), 1, random_state=0)
    X, y = blobs([0, 3])
    model.partial_fit(X, y).partial_fit(X, 3 - y)
    assert set(model.predict(X)) == {0}


def test_a_loop_that_consults_old_batches_starts_from_what_the_old_ensemble_gets_wrong():
    def second_weight(member):
        model = member(Scripted.saying([0, 0, 1, 0], [1, 0, 1, 1]), 1, subsample=1)
        return model.partial_fit(*FOUR).partial_fit(*FOUR).estimator_weights_[1]

    assert (second_weight(LearnPP), second_weight(LearnPPMT)) == pytest.approx(np.log([3, 5]))


@pytest.mark.parametrize("bootstrap", [False, True])
def test_rows_are_drawn_in_proportion_to_the_distribution(bootstrap):
    masses, rng = np.array([0.6, 0.3, 0.1]), np.random.default_rng(0)
    draws = np.array([LearnPP(bootstrap=bootstrap)._draw(masses, rng) for _ in range(3000)])
    second = masses if bootstrap else masses * (sum(masses / (1 - masses)) - masses / (1 - masses))
    assert draws.shape[1] == 2
    assert np.bincount(draws[:, 0]) / 3000 == pytest.approx(masses, abs=0.03)
    assert np.bincount(draws[:, 1]) / 3000 == pytest.approx(second, abs=0.03)


@given(st.integers(0, 10**6))
def test_training_error_obeys_the_boosting_bound(seed):
    X, y = blobs([0, 1], 30, seed, spread=1.5)
    for model in LearnPP(STUMP, 6, vote="composites"), LearnPPBoost(STUMP, 6):
        model.set_params(random_state=seed).partial_fit(X, y)
        errors = np.array([h.composite_error for h in model.hypotheses_])
        assert 1 - model.score(X, y) <= np.prod(2 * np.sqrt(errors * (1 - errors))) < 1
    assert errors == pytest.approx([h.error for h in model.hypotheses_])
