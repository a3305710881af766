import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression

from linsep.common.errors import InputError
from linsep.data.catalogue.generators import GENERATORS
from tests.data.samples import named


def is_separable(data):
    signed = (2 * data.y[:, None] - 1) * np.column_stack([data.X, np.ones(len(data.y))])
    costs = np.zeros(signed.shape[1])
    return linprog(costs, -signed, -np.ones(len(signed)), bounds=(None, None)).status == 0


@pytest.mark.parametrize("name", GENERATORS)
def test_the_seed_decides_the_data(name):
    first, again, other = (named(name, params={"rows": 60, "seed": seed}) for seed in (1, 1, 2))
    assert len(first.y) == 60
    assert first.fingerprint == again.fingerprint != other.fingerprint


def test_random_patterns_follow_covers_capacity():
    few, many = (named("random_patterns", params={"rows": n, "features": 30}) for n in (30, 150))
    assert set(few.X.flat) == {-1, 1}
    assert is_separable(few) and not is_separable(many)


def test_the_teacher_is_a_plane_but_for_the_flipped_labels():
    clean, noisy = (named("teacher", params={"flip": flip}) for flip in (0, 0.1))
    assert np.sum(clean.y != noisy.y) == 50
    assert is_separable(clean) and not is_separable(noisy)
    wide = named("teacher", params={"flip": 0, "margin": 0.5, "features": 1})
    assert 0.5 <= abs(wide.X).min() < 0.55


def test_crossing_planes():
    data = named("crossing_planes", params={"jitter": 0})
    np.testing.assert_array_equal(data.X[:, 1], (2 * data.y - 1) * data.X[:, 0])
    assert not is_separable(data)


def test_clusters_are_balanced_and_overlap_by_their_spread():
    tight, wide = (
        named("clusters", params={"rows": 400, "features": 4, "spread": s}) for s in (0, 2)
    )
    assert len(np.unique(tight.X, axis=0)) == 20
    assert wide.class_counts.tolist() == [200, 200]
    assert is_separable(tight) and not is_separable(wide)


def test_rings():
    data = named("rings")
    np.testing.assert_array_equal(np.floor(2 * np.hypot(*data.X.T)), data.y)
    assert data.classes == ("1", "2", "3", "4", "5")


def test_the_plane_shifts_in_time_order():
    data = named("shifting_plane", params={"rows": 4000})
    rule = data.X[:, 0] + data.X[:, 1] < np.repeat([4, 7, 4, 7], 1000)
    assert np.mean(rule != data.y) == 0.05


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"row": 10}, "Did you mean 'rows'"),
        ({"rows": 10**9}, "params.rows"),
        ({"flip": float("nan")}, "params.flip"),
        ({"rows": 10**7, "features": 1000}, "past the limit"),
    ],
)
def test_bad_parameters(params, message):
    with pytest.raises(InputError, match=message):
        named("teacher", params=params)


def test_ndc_is_integers_round_centres_that_one_plane_separates():
    def separable_share(data):
        return (
            LogisticRegression(C=1e4, max_iter=2000)
            .fit(data.X / 50, data.y)
            .score(data.X / 50, data.y)
        )

    points, near, wide = (
        named("ndc", params={"rows": 2000, "features": 4, "centres": 12, "spread": spread})
        for spread in (0, 10, 60)
    )
    centres, sizes = np.unique(points.X, axis=0, return_counts=True)
    assert len(centres) == 12
    assert sizes.max() > 2 * sizes.min()
    assert np.array_equal(wide.X, wide.X.round())
    assert 1 == separable_share(points) > separable_share(near) > separable_share(wide) > 0.55
    more = named("ndc", params={"rows": 3000, "features": 4, "centres": 12, "spread": 0})
    assert np.array_equal(np.unique(more.X, axis=0), centres)
