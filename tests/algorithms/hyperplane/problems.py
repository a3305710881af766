"""Random two-class problems, with labels ±1."""

import numpy as np
from hypothesis import strategies as st

seeds = st.integers(0, 2**32 - 1)

SQUARE = np.array([[0, 0], [0, 1], [1, 0], [1, 1]], float)
AND, OR, XOR = np.array([[0, 0, 0, 1], [0, 1, 1, 1], [0, 1, 1, 0]])


def teacher(seed, rows=30, features=4, gap=0.2, flips=0):
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((rows, features))
    normal = rng.standard_normal(features)
    normal /= np.linalg.norm(normal)
    signs = np.where(X @ normal > np.median(X @ normal), 1.0, -1.0)
    X += gap * signs[:, None] * normal
    signs[rng.choice(rows, flips, replace=False)] *= -1
    return X, signs


def coin_flips(seed, rows=12, features=5):
    """At the default size, half of these are separable."""
    rng = np.random.default_rng(seed)
    signs = np.append([1.0, -1.0], rng.choice([1.0, -1.0], rows - 2))
    return rng.standard_normal((rows, features)), rng.permutation(signs)


def distorted(X, seed, decades):
    """Columns scaled by up to 10^±decades, and moved up to a hundred deviations off centre."""
    rng = np.random.default_rng(seed + 1)
    width = X.shape[1]
    return (X + rng.uniform(-100, 100, width)) * 10 ** rng.uniform(-decades, decades, width)


def planted(seed, decades, rows=60, features=6):
    """Badly scaled, off-centre data whose widest margin is known by construction.

    Four rows of each class lie on its edge of the gap, and their means face each other across it.
    """
    rng = np.random.default_rng(seed)
    scales = 10 ** rng.uniform(-decades, decades, features)
    normal = rng.standard_normal(features) / scales
    normal /= np.linalg.norm(normal)
    margin = 0.1 * np.linalg.norm(normal * scales)
    signs = np.tile([1.0, -1.0], rows // 2)
    X = rng.standard_normal((rows, features)) * scales
    X -= np.outer(X @ normal, normal)
    for edge in (slice(0, 8, 2), slice(1, 8, 2)):
        X[edge] -= X[edge].mean(axis=0)
    depth = np.append(np.ones(8), rng.uniform(1, 10, rows - 8))
    X += np.outer(signs * depth * margin, normal) + rng.uniform(-100, 100, features) * scales
    order = rng.permutation(rows)
    return X[order], signs[order], margin
