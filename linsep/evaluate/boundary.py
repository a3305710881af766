"""A fitted model's answers over the plane of a two-feature data set, for the report to draw."""

from typing import Any

import numpy as np

from linsep.data.dataset import Dataset
from linsep.evaluate.folds import Fold

RESOLUTION = 80
MAX_POINTS = 400


def has_plane(dataset: Dataset) -> bool:
    return len(dataset.columns) == 2 and not any(column.categories for column in dataset.columns)


def boundary_of(model: Any, dataset: Dataset, fold: Fold) -> dict[str, Any]:
    """In the data's own units. The points are training rows as they were before any noise."""
    rows = fold.train[~np.isnan(dataset.X[fold.train]).any(axis=1)]
    rows = rows[:: len(rows) // MAX_POINTS + 1]
    low, high = np.nanmin(dataset.X, axis=0), np.nanmax(dataset.X, axis=0)
    padding = np.where(high > low, (high - low) * 0.12, 1.0)
    low, high = low - padding, high + padding
    across, up = np.meshgrid(*np.linspace(low, high, RESOLUTION).T)
    labels = model.predict(fold.preparer.transform(np.column_stack([across.ravel(), up.ravel()])))
    return {
        "x": [low[0].item(), high[0].item()],
        "y": [low[1].item(), high[1].item()],
        "classes": np.asarray(labels, int).reshape(RESOLUTION, RESOLUTION).tolist(),
        "points": [[*dataset.X[row].tolist(), int(dataset.y[row])] for row in rows],
    }
