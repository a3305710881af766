"""Which rows go in which batch, and what is recorded after each."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError
from sklearn.naive_bayes import GaussianNB

from linsep.algorithms.incremental.baselines import NewestBatch, Retrained
from linsep.algorithms.incremental.learnpp import LearnPP
from linsep.common.errors import InputError
from linsep.config.batches import Batches
from linsep.data.dataset import Column, Dataset
from linsep.data.prepare.noise import Noise
from linsep.evaluate.batch_rows import batch_problems, batch_steps
from linsep.evaluate.batches import evaluate_batches
from linsep.evaluate.cross_validation import Nested
from linsep.plan.task import Task
from tests.algorithms.incremental.helpers import blobs


def dataset_of(per_class):
    X, y = blobs(range(len(per_class)), per_class, spread=0.3)
    names = tuple(str(code + 1) for code in range(len(per_class)))
    return Dataset("blobs", X, y, (Column("a"), Column("b")), names, "class")


DATA = dataset_of([100, 60, 40])
CLEAN = Noise()


def class_counts(**keys):
    steps = batch_steps(Batches(**keys), DATA, seed=1)
    parts = [*(step.train for step in steps), steps[0].test]
    return [np.bincount(DATA.y[rows], minlength=3).tolist() for rows in parts]


def evaluated(estimator, noise=CLEAN, **keys):
    return evaluate_batches(Batches(**keys), Task(0, noise, "standard", Nested()), DATA, estimator)


class Spy:
    def __init__(self):
        self.learned, self.tested = [], []

    def partial_fit(self, X, y):
        self.learned.append((X, y))

    def predict(self, X):
        self.tested.append(X)
        return np.zeros(len(X), int)


@given(st.lists(st.integers(10, 60), min_size=2, max_size=5), st.integers(1, 9), st.integers(0, 99))
def test_equal_batches_and_the_test_rows_share_out_the_data(per_class, count, seed):
    dataset = dataset_of(per_class)
    steps = batch_steps(Batches(count=count), dataset, seed)
    rows = np.concatenate([*(step.train for step in steps), steps[0].test])
    table = np.array([np.bincount(dataset.y[s.train], minlength=len(per_class)) for s in steps])
    assert sorted(rows) == list(range(sum(per_class)))
    assert np.ptp(table.sum(1)) <= 1
    assert np.ptp(table, axis=0).max() <= 1


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"sizes": [100, 20]}, [[50, 30, 20], [10, 6, 4], [40, 24, 16]]),
        ({"sizes": 10, "count": 2, "test": "10%"}, [[5, 3, 2], [5, 3, 2], [10, 6, 4]]),
        ({"per_class": [9, 2], "test": 50}, [[9, 9, 9], [2, 2, 2], [25, 15, 10]]),
        ({"classes": [[1, 2], [2, 3]], "test": 0.5}, [[50, 15, 0], [0, 15, 20], [50, 30, 20]]),
        ({"classes": [{1: 7, 3: 1}, "all"], "per_class": 5}, [[7, 0, 1], [5, 5, 5], [88, 55, 34]]),
    ],
)
def test_rows_of_each_class_in_each_batch_and_the_test(keys, expected):
    assert class_counts(**keys) == expected


def test_order_changes_nothing_but_the_order():
    def batches(order):
        steps = batch_steps(Batches(count=4, order=order), DATA, seed=2)
        return [(step.train.tolist(), step.test.tolist()) for step in steps]

    given_order = batches("given")
    assert batches("reversed") == given_order[::-1]
    assert batches([2, 4, 1, 3]) == [given_order[index] for index in (1, 3, 0, 2)]
    assert batches("shuffled") != given_order
    assert sorted(batches("shuffled")) == sorted(given_order)


def test_a_stream_is_tested_on_each_batch_before_it_learns_it():
    steps = batch_steps(Batches(stream=True, sizes=60), DATA, seed=1)
    assert [(s.train[0], s.train[-1], s.test[0], s.test[-1]) for s in steps] == [
        (0, 59, 60, 119),
        (60, 119, 120, 179),
    ]


def test_groups_and_a_test_file_are_respected():
    groups = np.arange(200) % 10
    steps = batch_steps(Batches(sizes=[30, 30]), replace(DATA, groups=groups), seed=1)
    assert len(steps[0].test) == 60
    assert not any(np.isin(groups[step.train], groups[step.test]).any() for step in steps)
    steps = batch_steps(Batches(), replace(DATA, test_rows=groups == 0), seed=1)
    assert steps[0].test.tolist() == list(range(0, 200, 10))


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ({"classes": [[1, 4]]}, "names '4'"),
        ({"per_class": 30, "count": 2}, "60 rows of class '3' (40 are free)"),
        ({"sizes": [150, 100]}, "Make them, or `test`, smaller"),
        ({"sizes": [100, 100]}, "no row to test on"),
        ({"count": 150}, "no row is left for batch"),
        ({"test": 200}, "Leave some to train on"),
        ({"stream": True, "sizes": 150}, "needs 2 to 200 batches"),
        ({"stream": True, "sizes": [150, 150]}, "need 300 rows of 200"),
        ({"published": [{"algorithm": "a", "accuracy": [0.5], "source": "b"}]}, "5 batches"),
    ],
)
def test_batches_that_do_not_fit_the_data_are_explained(keys, told):
    (problem,) = batch_problems(Batches(**keys), DATA)
    assert told in problem


@pytest.mark.parametrize(
    "keys",
    [
        {"count": 3, "sizes": [5, 5]},
        {"sizes": 5, "per_class": 5},
        {"classes": [[1], []]},
        {"order": [1, 3]},
        {"stream": True, "test": 0.2},
        {"test": 1.5},
    ],
)
def test_contradictions_are_refused(keys):
    with pytest.raises(ValidationError):
        Batches(**keys)


def test_scaling_is_fitted_on_the_first_batch_and_frozen():
    evaluated(spy := Spy(), classes=[[1], [2, 3]])
    (first, _), (second, _) = spy.learned
    assert np.allclose([first.mean(0), first.std(0)], [[0, 0], [1, 1]])
    assert np.abs(second.mean(0)).min() > 3
    assert (spy.tested[0] == spy.tested[2]).all()


@pytest.mark.parametrize("on_test", [False, True])
def test_noise_moves_its_share_of_rows_and_the_test_only_if_asked(on_test):
    evaluated(clean := Spy(), count=2)
    evaluated(noisy := Spy(), Noise("gaussian", 0.4, on_test=on_test), count=2)
    before, after = (np.vstack([X for X, _ in spy.learned]) for spy in (clean, noisy))
    assert (before != after).any(1).mean() == 0.4
    assert (clean.tested[0] != noisy.tested[0]).any(1).mean() == 0.4 * on_test


def test_forgetting_is_the_loss_on_earlier_batches():
    schedule = {"classes": [[1, 2], [2, 3]], "per_class": 10}
    first, second = evaluated(NewestBatch(GaussianNB()), **schedule)
    assert np.isnan(first.columns["forgetting"])
    assert second.columns["forgetting"] == 0.5
    assert second.details["batch_accuracy"] == [[1, 0.5], [2, 1]]
    assert [r.details["class_accuracy"] for r in (first, second)] == [[1, 1, 0], [0, 1, 1]]
    assert evaluated(Retrained(GaussianNB()), **schedule)[1].columns["forgetting"] == 0


def test_only_learners_that_need_it_hear_of_classes_to_come():
    ours = LearnPP(GaussianNB(), 3)
    records = evaluated(ours, classes=[[1, 2], [1, 2]])
    assert ours.classes_.tolist() == [0, 1]
    assert [record.columns["ensemble_size"] for record in records] == [3, 6]
    assert records[0].columns["model_bytes"] < records[1].columns["model_bytes"]
    with np.errstate(all="ignore"):
        assert evaluated(GaussianNB(), classes=[[1, 2], [3]])[1].columns["accuracy"] == 1


def test_a_long_run_tracks_evenly_spaced_batches():
    last = evaluated(Spy(), count=12, tracked=3)[-1]
    assert [number for number, _ in last.details["batch_accuracy"]] == [1, 5, 9]


def test_a_stream_never_tests_a_group_that_it_has_learned():
    groups = np.arange(200) // 7
    steps = batch_steps(Batches(stream=True, count=4), replace(DATA, groups=groups), seed=1)
    assert [(step.test[0], step.test[-1]) for step in steps] == [(56, 99), (105, 149), (154, 199)]
    assert [len(step.train) for step in steps] == [50, 50, 50]
    with pytest.raises(InputError, match=r"batch 2 .* row 51 does with row 1\. Sort"):
        batch_steps(Batches(stream=True, count=4), replace(DATA, groups=np.arange(200) % 10), 1)
