"""The random problems of the hyperplane studies, with labels ±1."""

import numpy as np

SIGNS = np.array([-1.0, 1.0])


def random_signs(rng: np.random.Generator, *shape: int) -> np.ndarray:
    return rng.choice(SIGNS, shape)


def taught_signs(rng: np.random.Generator, X: np.ndarray, flips: int = 0) -> np.ndarray:
    """The sides of a random plane through the origin, with `flips` of them turned round."""
    signs = np.where(X @ rng.standard_normal(X.shape[1]) > 0, 1.0, -1.0)
    signs[rng.choice(len(X), flips, replace=False)] *= -1
    return signs


def corners(inputs: int) -> np.ndarray:
    """All rows of 0 and 1, in counting order."""
    return (np.arange(2**inputs)[:, None] >> np.arange(inputs)[::-1] & 1).astype(float)
