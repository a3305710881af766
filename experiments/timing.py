"""Clocks, data and markers for the studies that time twin SVMs."""

from collections.abc import Callable
from pathlib import Path
from time import process_time
from typing import Any

import numpy as np
from sklearn.model_selection import train_test_split
from threadpoolctl import threadpool_limits

from linsep.data.loading import load
from linsep.data.prepare.noise import Noise, disturb
from linsep.data.prepare.preparer import Preparer
from linsep.data.spec import DataSpec
from linsep.report.figures import style

SMALL_SETS = ("hepatitis", "wpbc", "heart")


def cpu_seconds(*works: Callable[[], Any], repeats: int, warm_up: bool = True) -> list[list[float]]:
    """Each work's processor times on one thread. They take turns, so that drift hits all alike."""
    times: list[list[float]] = [[] for _ in works]
    with threadpool_limits(1):
        for _ in range(warm_up + repeats):
            for work, taken in zip(works, times, strict=True):
                start = process_time()
                work()
                taken.append(process_time() - start)
    return [taken[warm_up:] for taken in times]


def one_split(name: str, noise_share: float = 0.0) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A stratified nine tenths of a set, standardised and perhaps made noisy, and the test rows."""
    dataset = load(DataSpec.from_text(name), Path())
    raw, raw_test, y, _ = train_test_split(
        dataset.X, dataset.y, test_size=0.1, stratify=dataset.y, random_state=0
    )
    preparer = Preparer(dataset.columns, "standard").fit(raw)
    X = preparer.transform(raw)
    if noise_share:
        noise = Noise("gaussian", noise_share)
        X, y = disturb(
            noise, X, y, numeric=preparer.numeric_, spread=X.std(axis=0), n_classes=2, seed=0
        )
    return X, y, preparer.transform(raw_test)


def generated(name: str, **params: float) -> tuple[np.ndarray, np.ndarray]:
    """Rows from one of the catalogue's generators."""
    dataset = load(DataSpec(name=name, params=params), Path())
    return np.ascontiguousarray(dataset.X), dataset.y


def dots(labels: list[str]) -> dict[str, style.Look]:
    """Markers with no line between them, since data sets have no order."""
    return {label: look | {"linestyle": "none"} for label, look in style.looks(labels).items()}


def usual_sigma(X: np.ndarray) -> float:
    """√features: a width at which standardised rows are neither all alike nor all apart."""
    return float(np.sqrt(X.shape[1]))
