import numpy as np
import pytest

from linsep.data.row_hashes import first_copies, row_hashes


@pytest.mark.parametrize("shape", [(1, 1), (500, 3), (300, 9), (40, 700)])
def test_first_copies_agree_with_a_dictionary(shape):
    rng = np.random.default_rng(0)
    X = rng.choice([0.0, -0.0, 1, -1, 2, np.nan, -np.nan], shape)[
        rng.integers(shape[0], size=shape[0])
    ]
    X[:, :-2] *= rng.random((shape[0], 1)) < 0.5  # many rows differ only at the end
    seen = {}
    expected = [seen.setdefault(str((row + 0.0).tolist()), n) for n, row in enumerate(X)]
    assert first_copies(X).tolist() == expected


def test_the_order_of_columns_counts_unless_asked():
    X = np.array([[1.0, 2, 0], [0, 2, 1]])
    assert [len(set(row_hashes(X, any_order=each))) for each in (False, True)] == [2, 1]
