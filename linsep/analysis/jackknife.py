"""How sure one score of many predictions is, from leaving out a block of them at a time.

Each function gives values that are centred on 0, and whose mean has the score's standard error.
Where that cannot be done, it gives one 0.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from linsep.common.metrics import METRICS, confusion_of

MAX_BLOCKS = 200


def over_rows(metric: str, truth: np.ndarray, fit: dict[str, Any]) -> np.ndarray:
    """For a fixed test file. `fit` holds the details of one row of the scores."""
    blocks = np.random.RandomState(0).permutation(len(truth)) % MAX_BLOCKS
    classes, predicted = len(fit["confusion"]), np.array(fit["predicted"])
    if METRICS[metric].needs_scores:
        return _of_ranking(metric, truth, [fit], blocks)
    confusions = [
        confusion_of(truth[blocks == block], predicted[blocks == block], classes)
        for block in range(blocks.max() + 1)
    ]
    return _of_confusions(metric, np.array(confusions))


def over_folds(
    metric: str, truths: Iterable[np.ndarray], fits: Sequence[dict[str, Any]]
) -> np.ndarray:
    """For the pooled predictions of one repeat's folds."""
    if not METRICS[metric].needs_scores:
        return _of_confusions(metric, np.array([fit["confusion"] for fit in fits]))
    truths = list(truths)
    blocks = np.repeat(np.arange(len(fits)) % MAX_BLOCKS, [len(truth) for truth in truths])
    return _of_ranking(metric, np.concatenate(truths), fits, blocks)


def _of_confusions(metric: str, confusions: np.ndarray) -> np.ndarray:
    of_confusion = METRICS[metric].of_confusion
    assert of_confusion is not None
    if len(confusions) < 2:
        return np.zeros(1)
    return _pseudo_values(of_confusion(confusions.sum(0) - confusions))


def _of_ranking(
    metric: str, truth: np.ndarray, fits: Sequence[dict[str, Any]], blocks: np.ndarray
) -> np.ndarray:
    if any("score" not in fit for fit in fits):
        return np.zeros(1)
    scores = np.concatenate([fit["score"] for fit in fits])
    kept = (blocks != block for block in range(blocks.max() + 1))
    rest = [METRICS[metric](np.empty(0), truth[rows], scores[rows]) for rows in kept]
    return _pseudo_values(np.array(rest))


def _pseudo_values(rest: np.ndarray) -> np.ndarray:
    values = (len(rest) - 1) * (rest.mean() - rest)
    return np.zeros(1) if np.isnan(values).any() else values
