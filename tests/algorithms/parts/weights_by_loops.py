"""The row weights' definitions, one row at a time."""

import numpy as np
from scipy.spatial.distance import cdist


def scores(K, y):
    spectrum, basis = np.linalg.eigh(K)
    points = basis * np.sqrt(spectrum.clip(0))
    d = np.linalg.norm(points - [points[y == label].mean(axis=0) for label in y], axis=1)
    found = []
    for point, label, from_mean in zip(points, y, d, strict=True):
        mu = 1 - from_mean / (d[y == label].max() + 1e-4)
        nu = (1 - mu) * np.mean(y[np.linalg.norm(points - point, axis=1) < d.max()] != label)
        found.append(mu if nu == 0 else 0 if mu <= nu else (1 - nu) / (2 - mu - nu))
    return np.array(found)


def densities(X, y, k, width):
    nearest = [np.sort(cdist([x], X[y == c])[0])[1 : k + 1] for x, c in zip(X, y, strict=True)]
    return np.array([np.exp(-(d**2) / (2 * width**2)).sum() for d in nearest])


def links_and_frontier(X, y, k):
    rows, distances = range(len(X)), cdist(X, X).round(9)
    near = [set(np.flatnonzero(d <= np.sort(d)[k])) - {i} for i, d in enumerate(distances)]
    links = [sum(y[i] == y[j] and (j in near[i] or i in near[j]) for j in rows) for i in rows]
    frontier = [any(y[i] != y[j] and j in near[i] for i in rows) for j in rows]
    return np.array(links), np.array(frontier, float)
