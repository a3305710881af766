from itertools import product

import numpy as np
import pytest
from hypothesis import given

from experiments.hyperplane_oracles import lp_separable, milp_fewest_errors, qp_margin
from linsep.algorithms.hyperplane.maxover import Maxover
from linsep.algorithms.hyperplane.perceptron import Perceptron
from linsep.algorithms.hyperplane.pocket import Pocket
from linsep.algorithms.hyperplane.two_layer import TwoLayerPerceptron
from linsep.solvers.hyperplane.maxover import maxover
from linsep.solvers.hyperplane.plane import signed_patterns
from linsep.solvers.hyperplane.pocket import gallant
from tests.algorithms.hyperplane.problems import AND, OR, SQUARE, XOR, seeds, teacher


def errors(model, X, y):
    return int((model.fit(X, y).predict(X) != y).sum())


def textbook_weights(X, targets, rate, passes):
    """The weights, bias last, after each presentation."""
    w, history = np.zeros(X.shape[1] + 1), []
    for _, (x, target) in product(range(passes), zip(X, targets, strict=True)):
        w = w + rate * (int(target) - int(w[:-1] @ x + w[-1] > 0)) * np.append(x, 1)
        history.append(w)
    return np.array(history)


def weights_of(model):
    return np.append(model.coef_[0], model.intercept_)


@pytest.mark.parametrize(("y", "weights", "updates"), [(AND, [2, 1, -2], 10), (OR, [1, 1, 0], 4)])
def test_gates_end_where_the_rule_leads_by_hand(y, weights, updates):
    model = Perceptron().fit(SQUARE, y)
    assert weights_of(model).tolist() == weights
    assert (model.steps_, model.outcome_) == (updates, "converged")
    assert model.predict(SQUARE).tolist() == y.tolist()


@given(seeds)
def test_last_and_mean_weights_are_the_textbook_rules(seed):
    X, signs = teacher(seed, features=2, flips=8)
    history = textbook_weights(X, signs > 0, 0.3, passes=5)
    for average, expected in ((False, history[-1]), (True, history.mean(axis=0))):
        model = Perceptron(rate=0.3, max_passes=5, average=average).fit(X, signs)
        assert weights_of(model) == pytest.approx(expected)
        assert (model.outcome_, model.converged_) == ("out_of_steps", False)


@pytest.mark.parametrize("shuffle", [False, True])
@given(seed=seeds)
def test_updates_keep_to_novikoffs_bound(shuffle, seed):
    X, signs = teacher(seed)
    augmented = np.column_stack([X, np.ones(len(X))])
    model = Perceptron(shuffle=shuffle, random_state=0)
    assert errors(model, X, signs) == 0
    radius = np.linalg.norm(augmented, axis=1).max()
    assert model.steps_ <= (radius / qp_margin(augmented, signs, bias=False)) ** 2


def test_it_learns_just_the_separable_boolean_functions():
    for y in map(np.array, product([0, 1], repeat=4)):
        model = Perceptron()
        assert (errors(model, SQUARE, y) == 0) == lp_separable(SQUARE, 2.0 * y - 1)
        assert model.converged_ == lp_separable(SQUARE, 2.0 * y - 1)


def test_output_neurons_learn_independently():
    Y = np.column_stack([AND, OR])
    model = Perceptron().fit(SQUARE, Y)
    assert model.coef_.tolist() == [[2, 1], [1, 1]]
    assert model.predict(SQUARE).tolist() == Y.tolist()


def test_two_layers_learn_xor_from_any_seed():
    assert all(errors(TwoLayerPerceptron(random_state=s), SQUARE, XOR) == 0 for s in range(100))


def test_the_fixed_network_is_xor_whatever_it_is_shown():
    assert TwoLayerPerceptron("xor").fit(SQUARE, XOR).converged_
    model = TwoLayerPerceptron("xor").fit(SQUARE, AND)
    assert not model.converged_
    assert model.predict(SQUARE).tolist() == XOR.tolist()
    with pytest.raises(ValueError, match="two features"):
        model.fit(np.eye(4), XOR)


@given(seeds)
def test_best_so_far_is_the_best_that_the_rule_passed(seed):
    X, signs = teacher(seed, flips=6)
    history = textbook_weights(X, signs > 0, 1.0, passes=4)
    scores = history[:, :-1] @ X.T + history[:, -1:]
    fewest = min(((scores > 0) != (signs > 0)).sum(axis=1).min(), (signs > 0).sum())
    assert errors(Pocket("best_so_far", max_steps=4 * len(X)), X, signs) == fewest


@pytest.mark.parametrize("ratchet", [False, True])
@given(seed=seeds)
def test_gallants_pocket_matches_a_plain_reading(ratchet, seed):
    Z = signed_patterns(*teacher(seed, features=2, flips=8), augment=True)
    rng = np.random.default_rng(seed)
    w, pocket, run, pocket_run = np.zeros(3), np.zeros(3), 0, 0
    for _ in range(500):
        z = Z[int(rng.random() * len(Z))]
        w, run = (w + z, 0) if w @ z <= 0 else (w, run + 1)
        if run > pocket_run and (not ratchet or (Z @ w <= 0).sum() < (Z @ pocket <= 0).sum()):
            pocket, pocket_run = w, run
    assert gallant(Z, ratchet, 500, np.random.default_rng(seed))[0] == pytest.approx(pocket)


@pytest.mark.parametrize("variant", ["ratchet", "best_so_far"])
@given(seed=seeds)
def test_pocket_errors_never_rise(variant, seed):
    X, signs = teacher(seed, flips=5)
    counts = [errors(Pocket(variant, 4**power, random_state=0), X, signs) for power in range(2, 8)]
    assert counts == sorted(counts, reverse=True)


def test_error_minimisers_come_near_the_milp_and_never_beat_it():
    problems = [teacher(seed, rows=24, features=3, flips=3) for seed in range(6)]
    fewest = np.array([milp_fewest_errors(*problem) for problem in problems])
    for model in (Pocket(random_state=0), Pocket("best_so_far"), Maxover(kappa=0.01)):
        excess = [errors(model, *problem) for problem in problems] - fewest
        assert excess.min() >= 0
        assert excess.mean() <= 1


@pytest.mark.parametrize("algorithm", [1, 3])
@given(seed=seeds)
def test_maxover_takes_wendemuths_steps(algorithm, seed):
    Z = signed_patterns(*teacher(seed, flips=8), augment=True)
    N = Z.shape[1]
    Z *= np.sqrt(N) / np.linalg.norm(Z, axis=1, keepdims=True)
    J = Z.sum(axis=0) * N / np.linalg.norm(Z.sum(axis=0))
    for _ in range(20):
        overlaps = Z @ J
        chosen = np.argmin(
            overlaps if algorithm == 1 else np.where(overlaps > 0, np.inf, -overlaps)
        )
        overlap = overlaps[chosen]
        J = J + (Z[chosen] + (overlap < 0) * J * (N - overlap) / (J @ J - overlap)) / N
    assert maxover(Z, algorithm, max_steps=20, rng=np.random.default_rng(0))[0] == pytest.approx(J)


@given(seeds)
def test_maxover_1_reaches_the_widest_margin_through_the_origin(seed):
    X, signs = teacher(seed, rows=10, features=20)
    model = Maxover(1, tol=0.01, max_steps=10**6, fit_intercept=False).fit(X, signs)
    assert model.converged_
    assert 0.99 <= model.margin_ / qp_margin(X, signs, bias=False) <= 1 + 1e-9


@pytest.mark.parametrize("algorithm", [2, 3, "auto"])
@given(seed=seeds)
def test_maxover_separates_off_centre_data(algorithm, seed):
    X, signs = teacher(seed)
    assert errors(Maxover(algorithm, random_state=0), 50 * X + 1e4, signs) == 0


def test_maxover_starts_at_random_when_the_patterns_cancel():
    model = Maxover(random_state=0)
    assert errors(model, SQUARE, XOR) in (1, 2)
    assert model.outcome_ == "no_solution"
