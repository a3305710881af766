import numpy as np

from linsep.solvers.exponential import decay_in_place


def test_it_agrees_with_numpy_to_rounding_error():
    x = np.r_[np.linspace(0, 72, 9000), np.geomspace(1e-300, 1, 1000)].reshape(100, 100)
    values = x.copy()
    decay_in_place(values, 0.5)
    np.testing.assert_allclose(values, np.exp(-0.5 * x), rtol=5e-16)


def test_zero_gives_exactly_one_and_negligible_values_exactly_zero():
    values = np.array([0, 36.001, 1e3, 1e300, np.inf])
    decay_in_place(values, 1.0)
    assert values.tolist() == [1, 0, 0, 0, 0]
