"""Intuitionistic scores, neighbour weights and granular balls."""

from functools import partial

import numpy as np
import pytest

from linsep.algorithms.parts import intuitionistic, neighbour_weights
from linsep.algorithms.parts.granular_balls import GranularBalls
from linsep.algorithms.parts.intuitionistic import IntuitionisticScores
from linsep.algorithms.parts.kernels import Gaussian, Linear, Polynomial, row_blocks
from linsep.algorithms.parts.neighbour_weights import Frontier, Links, SquaredDensity
from linsep.algorithms.parts.training_pair import TrainingPair
from linsep.solvers.two_means import split_until_pure
from tests.algorithms.parts.weights_by_loops import densities, links_and_frontier, scores
from tests.algorithms.twin.samples import overlapping

each_seed = pytest.mark.parametrize("seed", range(4))


def pair_of(X, y):
    return TrainingPair(np.array(X, float).reshape(len(y), -1), np.array(y) == 1)


@pytest.fixture(params=["whole", "in blocks"])
def _any_block_size(request, monkeypatch):
    if request.param == "in blocks":
        for module in (intuitionistic, neighbour_weights):
            monkeypatch.setattr(module, "BLOCK_ENTRIES", 200)
            monkeypatch.setattr(module, "row_blocks", partial(row_blocks, entries=200))


@each_seed
@pytest.mark.usefixtures("_any_block_size")
@pytest.mark.parametrize("kernel", [Linear(), Gaussian(2), Polynomial(2, 2, 1)], ids=repr)
def test_scores_follow_their_definition(kernel, seed):
    X, y = overlapping(45, seed=seed)
    expected = scores(kernel.matrix(X, X), y)
    np.testing.assert_allclose(IntuitionisticScores(kernel)(pair_of(X, y)), expected, atol=1e-7)


@each_seed
@pytest.mark.usefixtures("_any_block_size")
@pytest.mark.parametrize("decimals", [0, 9], ids=["ties", "no ties"])
def test_neighbour_weights_follow_their_definitions(decimals, seed):
    X, y = overlapping(45, features=3, seed=seed)
    X, k = X.round(decimals) / 3, 1 + 2 * seed
    pair, (links, frontier) = pair_of(X, y), links_and_frontier(X, y, k)
    np.testing.assert_array_equal(Links(k)(pair), links)
    np.testing.assert_array_equal(Frontier(k)(pair), frontier)
    np.testing.assert_allclose(SquaredDensity(k, 0.4)(pair), densities(X, y, k, 0.4) ** 2)


def test_a_class_whose_scores_are_all_zero_is_left_unweighted():
    X, y = np.array([[-1.0], [1], [-1.2], [-0.1], [0.9], [1.1]]), np.array([1, 1, 0, 0, 0, 0])
    expected = scores(X @ X.T, y)
    assert expected[:2].tolist() == [0, 0]
    found = IntuitionisticScores(Linear())(pair_of(X, y))
    np.testing.assert_allclose(found, [1, 1, *expected[2:]], atol=1e-7)


def test_classes_with_no_neighbour_in_the_other_push_with_every_row():
    assert Frontier(1)(pair_of([0, 1, 8, 9], [0, 0, 1, 1])).tolist() == [1, 1, 1, 1]


def test_a_class_of_one_row_keeps_its_weight():
    pair = pair_of([0, 1, 3, 9], [0, 0, 0, 1])
    assert Links(1)(pair).tolist() == [1, 2, 1, 1]
    assert SquaredDensity(5, 1.0)(pair)[3] == 1


def test_a_ball_has_its_rows_mean_their_mean_distance_and_the_larger_class():
    pair = pair_of([0, 1, 2, 5, 20, 22, 40], [0, 0, 1, 0, 1, 1, 0])

    def balls(min_rows):
        found = GranularBalls(0.75, min_rows)(pair)
        return sorted(zip(found.X[:, 0], found.margins - 1, found.positive, strict=True))

    assert balls(1) == [(2, 1.5, False), (21, 1, True), (40, 0, False)]
    assert balls(2) == balls(1)[:2]


@each_seed
def test_every_ball_is_pure_enough_and_a_higher_purity_only_splits_further(seed):
    X, y = overlapping(200, seed=seed)
    coarse = np.zeros(200, int)
    for purity in (0.7, 0.9, 1.0):
        balls = split_until_pure(X, y == 1, np.ones(200), purity)
        shares = np.bincount(balls, y) / np.bincount(balls)
        assert np.maximum(shares, 1 - shares).min() >= purity - 1e-9
        assert len(set(zip(balls, coarse, strict=True))) == balls.max() + 1 < 200
        coarse = balls


def test_classes_with_the_same_mean_are_still_split():
    balls = GranularBalls(1.0)(pair_of([[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1]))
    assert sorted(balls.X[~balls.positive].tolist()) == [[0, 0], [1, 1]]


def test_equal_rows_with_unlike_labels_stay_in_one_ball():
    balls = GranularBalls(1.0)(pair_of([0.1, 0.1, 0.1, 7, 7, 9], [0, 0, 1, 0, 1, 1]))
    found = sorted(zip(balls.X[:, 0].round(9), balls.positive, strict=True))
    assert found == [(0.1, False), (7, False), (9, True)]


@pytest.mark.parametrize(("min_rows", "negative_centre"), [(1, 4.5), (99, 4.75)])
def test_a_class_with_no_ball_gets_one_of_all_its_rows(min_rows, negative_centre):
    balls = GranularBalls(0.7, min_rows)(pair_of(range(10), np.isin(range(10), [2, 5])))
    assert balls.positive.tolist() == [False, True]
    np.testing.assert_allclose(balls.X[:, 0], [negative_centre, 3.5])
    assert balls.margins[1] == 2.5


@each_seed
def test_labels_only_decide_where_the_splitting_stops(seed):
    X, y = overlapping(80, seed=seed)
    one, other = (
        split_until_pure(X, labels == 1, np.ones(80), 0.8, seed)
        for labels in (y, np.random.default_rng(seed).permutation(y))
    )
    assert one.max() > 0
    for row in range(80):
        first, second = one == one[row], other == other[row]
        assert (first <= second).all() or (second <= first).all()


def test_flipped_labels_are_outvoted_on_wide_data():
    """From the class means, 2-means would part these rows by their labels, flipped or not."""
    draws = np.random.default_rng(0)
    truth = np.arange(60) % 2 == 1
    X = draws.normal(size=(60, 400)) + 0.5 * truth[:, None]
    labels = truth ^ (np.arange(60) < 12)
    balls = split_until_pure(X, labels, np.ones(60), 0.75)
    voted = (np.bincount(balls, labels) / np.bincount(balls) > 0.5)[balls]
    assert (voted == truth).mean() > 0.95


def test_balls_depend_on_the_seed_but_not_on_the_order_of_the_rows():
    X, y = overlapping(120, seed=0)
    order, ones = np.random.default_rng(0).permutation(120), np.ones(120)
    balls = split_until_pure(X, y == 1, ones, 0.9, seed=3)
    assert (split_until_pure(X[order], y[order] == 1, ones, 0.9, seed=3) == balls[order]).all()
    assert (split_until_pure(X, y == 1, ones, 0.9, seed=4) != balls).any()
