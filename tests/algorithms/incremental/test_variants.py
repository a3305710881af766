"""Each variant's own rule, against worked examples and plain transcriptions of its formulas."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import mahalanobis
from sklearn.dummy import DummyClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier

from linsep.algorithms.incremental import committee as committees
from linsep.algorithms.incremental.dynamic import Cloud, LearnPPDynamic, cloud_of
from linsep.algorithms.incremental.h import LearnPPH
from linsep.algorithms.incremental.li import LearnPPLi
from linsep.algorithms.incremental.mt2 import LearnPPMT2
from linsep.algorithms.incremental.nse import LearnPPNSE
from linsep.algorithms.incremental.udnc import LearnPPUDNC
from linsep.algorithms.incremental.votes import consulted_vote, weighted_vote
from tests.algorithms.incremental.helpers import Scripted, ballot, blobs, numbered

A, B, C = ABC = np.arange(3)
seeds = st.integers(0, 10**6)


def test_mt_lets_those_who_know_a_class_overrule_the_rest():
    old = [ballot(A, [A, B])] * 3
    agreed, split = [ballot(C, ABC)] * 2, [ballot(C, ABC), ballot(A, ABC)]
    assert weighted_vote(old + agreed, 3).argmax() == A
    assert consulted_vote(old + agreed, ABC).argmax() == C
    assert consulted_vote(old + split, ABC).tolist() == [[2.5, 0, 1]]


@given(seeds)
def test_mt_is_the_plain_vote_when_all_know_every_class(seed):
    rng = np.random.default_rng(seed)
    ballots = [ballot(rng.integers(3, size=9), ABC, rng.random()) for _ in range(5)]
    assert np.allclose(consulted_vote(ballots, ABC), weighted_vote(ballots, 3))


def test_mt_decides_even_when_every_voter_is_silenced():
    ballots = [
        ballot(0, [0, 1], 1),
        ballot(2, [2, 3], 2),
        ballot(4, [4, 5], 1.5),
        ballot(5, [4, 5], 3),
    ]
    assert consulted_vote(ballots, np.arange(6)).tolist() == [[1, 0, 2, 0, 0, 0]]


def test_mt2_halves_old_weights_when_a_class_doubles():
    model = LearnPPMT2(GaussianNB(), 1, random_state=0).partial_fit(*blobs([0, 1, 2]))
    (first,) = model.hypotheses_
    before = model._class_weights(first)
    assert before == pytest.approx((1 - 2 * first.error) * first.counts / 20)
    model.partial_fit(*blobs([0, 1], [20, 60]))
    assert model._class_weights(first) == pytest.approx(before / [2, 4, 1])


def test_udnc_follows_its_formulas():
    counts = np.array([[30, 10, 0], [8, 24, 12]])
    model = LearnPPUDNC(DecisionTreeClassifier(), 4, random_state=0)
    for seed, row in enumerate(counts):
        model.partial_fit(*blobs(ABC, row, seed, spread=1.5))
    X = blobs(ABC, seed=5, spread=2)[0]
    scores = np.zeros((len(X), 3))
    for k, c in np.argwhere(counts):
        members = [h for h in model.hypotheses_ if h.batch == k]
        weights = np.array([(1 - 2 * h.error) * h.counts[h.classes == c].sum() for h in members])
        confidence = weights @ [h.model.predict(X) == c for h in members] / weights.sum()
        power = counts[k, c] / counts[k][counts[k] > 0].min()
        scores[:, c] += confidence**power * counts[k, c] / counts[:, c].sum()
    assert np.allclose(model.predict_proba(X), scores / scores.sum(1, keepdims=True))


def test_dynamic_weights_are_inverse_squared_distances():
    def weight(*means):
        clouds = [Cloud(np.array(mean), np.eye(2)) for mean in means]
        hypothesis = replace(ballot(A, ABC).hypothesis, extra=clouds)
        return LearnPPDynamic()._weight(hypothesis, np.zeros((1, 2)), None).item()

    assert (weight([1, 0], [5, 5]), weight([9, 0], [0, 2]), weight([0, 0])) == (1, 0.25, 1e12)


def test_dynamic_distances_use_the_shrunken_covariance():
    X, y = blobs([0, 1])
    X = np.c_[X, X[:, 0]]  # singular
    (hypothesis,) = LearnPPDynamic(GaussianNB(), 1, subsample=1).partial_fit(X, y).hypotheses_
    inverse = np.linalg.inv(0.9 * np.cov(X[:20].T, bias=True) + 0.1 * X.var(0).mean() * np.eye(3))
    expected = [mahalanobis(row, X[:20].mean(0), inverse) ** 2 for row in X]
    assert hypothesis.extra[0].squared_distances(X) == pytest.approx(expected)


def test_nse_weight_for_a_constant_history():
    model = LearnPPNSE(GaussianNB())
    for _ in range(15):
        model.partial_fit(*blobs([0, 3]))  # every error is clipped to 1/80, so β is 1/79
    assert model.estimator_weights_ == pytest.approx([np.log(79)] * 15)


@given(seeds)
def test_nse_follows_its_formulas_and_no_weight_is_negative(seed):
    rng, model, histories = np.random.default_rng(seed), LearnPPNSE(GaussianNB()), []
    for batch in range(6):
        X, y = blobs([0, 1], seed=seed + batch, spread=1.2)
        y = 1 - y if rng.random() < 0.4 else y
        right = model.predict(X) == y if batch else np.zeros(40, bool)
        distribution = np.where(right, max(1 - right.mean(), 1 / 80), 1)
        model.set_params(random_state=seed).partial_fit(X, y)
        histories.append([])
        for history, tree in zip(histories, model.estimators_, strict=True):
            error = np.clip(np.average(tree.predict(X) != y, weights=distribution), 1 / 80, 0.5)
            history.append(error / (1 - error))
        factors = 1 / (1 + np.exp(-0.5 * (np.arange(batch + 1) - 10)))
        expected = [-np.log(np.average(past, weights=factors[: len(past)])) for past in histories]
        assert model.estimator_weights_ == pytest.approx(expected, abs=1e-9)
        assert (model.estimator_weights_ >= 0).all()


def test_nse_retries_a_bad_hypothesis_and_falls_back_on_the_newest():
    X, y = numbered([0] * 10 + [1] * 10)
    model = LearnPPNSE(Scripted.saying(1 - y), random_state=0).partial_fit(X, y)
    assert (model.estimator_weights_.tolist(), model.diagnostics()["discarded"]) == ([0], 19)
    assert (model.predict(X) == 1 - y).all()


@pytest.mark.parametrize(("drop", "kept"), [("oldest", [1, 2]), ("worst", [0, 2])])
def test_nse_size_limit(drop, kept):
    model = LearnPPNSE(GaussianNB(), max_estimators=2, drop=drop)
    X, y = blobs([0, 3])
    for labels in (y, 3 - y, y):
        model.partial_fit(X, labels)
    assert [h.batch for h in model.hypotheses_] == kept


@given(seeds)
def test_a_split_never_raises_the_error(seed):
    X, y = blobs(range(6), 8, seed, spread=2)
    distribution = np.random.default_rng(seed).dirichlet(np.ones(len(y)))
    errors = []
    for most in (1, 2, 3, 5, 8):
        committee = committees.Committee(DummyClassifier().fit(X, y))
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(committees, "MAX_LEAVES", most)
            committee.grow(X, y, distribution, lambda rows: DummyClassifier().fit(X[rows], y[rows]))
        assert len(committee.models) <= most
        errors.append(distribution @ (committee.predict(X) != y))
    assert errors == sorted(errors, reverse=True)


def test_a_committee_cuts_along_the_widest_axis_when_errors_have_no_direction():
    X, y = np.array([[-2.0, 1], [2, -1], [-2, -1], [2, 1]]), np.array([0, 0, 1, 1])
    model = LearnPPH(DummyClassifier(), 1, subsample=1).partial_fit(X, y)
    assert np.abs(model.estimators_[0].cuts[0].normal) == pytest.approx([1, 0])


def test_a_committee_gives_up_on_identical_rows():
    model = LearnPPH(DummyClassifier(), 2).partial_fit(np.ones((9, 2)), [0, 1, 2] * 3)
    assert [len(committee.models) for committee in model.estimators_] == [1, 1]
    assert model.predict_proba([[1, 1]]).sum() == 1


def test_h_redraws_a_repeat_and_discounts_a_vote_by_its_leafs_error():
    X, y = numbered([0] * 5 + [1] * 5)
    other = np.r_[1, y[1:]]
    model = LearnPPH(Scripted.saying(y, y, y, other), 2, subsample=1).partial_fit(X, y)
    assert (model.estimators_[1].predict(X) == other).all()
    votes = np.array([np.log(19), np.log(9) * 0.9])
    assert model.predict_proba(X)[0] == pytest.approx(votes / votes.sum())


@pytest.mark.parametrize("memory", ["random", "kmeans"])
def test_li_remembers_real_rows_of_every_class_seen(memory):
    model = LearnPPLi(None, 2, memory=memory, memory_size=4, vote="mt", random_state=0)
    first, second = blobs([0, 1]), blobs([1, 2], [20, 3], seed=1)
    X, y = model.partial_fit(*first).partial_fit(*second).memory_
    assert np.bincount(y).tolist() == [4, 4, 3]
    assert np.isin(X, np.vstack([first[0], second[0]])).all()
    assert model.score(*blobs([2], seed=2)) > 0.5


def test_distances_from_a_few_wide_rows_equal_those_by_the_whole_covariance():
    members, X = np.split(np.random.default_rng(0).normal(size=(12, 150)), 2)
    covariance = 0.9 * np.cov(members, rowvar=False, bias=True) + 0.2 * np.eye(150)
    centred = X - members.mean(0)
    expected = (centred * np.linalg.solve(covariance, centred.T).T).sum(1)
    assert cloud_of(members, 0.2).squared_distances(X) == pytest.approx(expected)
