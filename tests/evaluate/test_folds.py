from itertools import product

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from linsep.evaluate.dealing import deal


def classes_missed(y, dealt):
    """How many classes some training part lacks."""
    return sum(len(set(dealt[y == label])) == 1 for label in set(y))


@settings(max_examples=150)
@given(st.integers(0, 10**6), st.integers(2, 3), st.booleans())
def test_training_lacks_no_more_classes_than_under_the_best_of_all_dealings(seed, folds, inferred):
    rng = np.random.default_rng(seed)
    count = rng.integers(folds + 1, 7)
    groups = np.repeat(np.arange(count), rng.integers(1, 12, count))
    y = rng.integers(4, size=(count, 2))[groups, rng.integers(2, size=len(groups))]
    dealt = deal(y, groups, folds, seed, inferred)
    assert set(dealt) == set(range(folds))
    assert len(set(zip(groups, dealt, strict=True))) == count
    dealings = (np.array(each) for each in product(range(folds), repeat=count))
    fewest = min(classes_missed(y, each[groups]) for each in dealings if len(set(each)) == folds)
    assert classes_missed(y, dealt) == fewest


def test_rare_classes_among_many_groups_are_spread():
    groups = np.arange(30_000) // 3
    y = groups % 2
    y[[1, 61, 121, 181]] = [2, 2, 3, 3]
    for seed in range(8):
        assert classes_missed(y, deal(y, groups, 2, seed, groups_inferred=True)) == 0
