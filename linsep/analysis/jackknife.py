"""The error of one score over many predictions, from leaving out a block of them at a time.

Each function gives values that are centred on 0, and whose mean has the score's standard error.
Where the stored details do not allow that, it gives one 0.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from linsep.common.metrics import METRICS, tally_in, tally_of

MAX_BLOCKS = 200

Details = Mapping[str, Any]  # of one row of the scores


def over_rows(metric: str, truth: np.ndarray, fit: Details) -> np.ndarray:
    """For a fixed test file."""
    blocks = np.random.RandomState(0).permutation(len(truth)) % MAX_BLOCKS
    if METRICS[metric].of_tally is None:
        return _of_row_values(metric, truth, [fit], blocks)
    if (whole := tally_in(fit)) is None:
        return np.zeros(1)
    classes, predicted = whole.shape[1], np.array(fit["predicted"])
    masks = (blocks == block for block in range(blocks.max() + 1))
    return _of_tallies(metric, [tally_of(truth[own], predicted[own], classes) for own in masks])


def over_folds(metric: str, truths: Iterable[np.ndarray], fits: Sequence[Details]) -> np.ndarray:
    """For the pooled predictions of one repeat's folds."""
    if METRICS[metric].of_tally is not None:
        return _of_tallies(metric, list(map(tally_in, fits)))
    truths = list(truths)
    blocks = np.repeat(np.arange(len(fits)) % MAX_BLOCKS, [len(truth) for truth in truths])
    return _of_row_values(metric, np.concatenate(truths), fits, blocks)


def _of_tallies(metric: str, tallies: Sequence[np.ndarray | None]) -> np.ndarray:
    of_tally = METRICS[metric].of_tally
    if of_tally is None or len(tallies) < 2 or any(each is None for each in tallies):
        return np.zeros(1)
    stack = np.array(tallies)
    return _pseudo_values(of_tally(stack.sum(0) - stack))


def _of_row_values(
    metric: str, truth: np.ndarray, fits: Sequence[Details], blocks: np.ndarray
) -> np.ndarray:
    """From each test row's loss, or its decision value."""
    is_loss = METRICS[metric].needs_probabilities
    parts = [
        fit.get("losses", {}).get(metric, []) if is_loss else fit.get("score", []) for fit in fits
    ]
    if not all(parts) or not blocks.any():
        return np.zeros(1)
    values = np.concatenate(parts)
    rest = [
        values[rows].mean() if is_loss else METRICS[metric](np.empty(0), truth[rows], values[rows])
        for rows in (blocks != block for block in range(blocks.max() + 1))
    ]
    return _pseudo_values(np.array(rest))


def _pseudo_values(rest: np.ndarray) -> np.ndarray:
    values = (len(rest) - 1) * (rest.mean() - rest)
    return np.zeros(1) if np.isnan(values).any() else values
