"""How sure a score on fixed test rows is, from leaving out one block of them at a time."""

from typing import Any

import numpy as np

from linsep.metrics import METRICS, confusion_of

MAX_BLOCKS = 200


def pseudo_values(metric: str, truth: np.ndarray, details: dict[str, Any]) -> np.ndarray:
    """Centred on 0, with the score's standard error as that of their mean. Else one 0."""
    count = min(MAX_BLOCKS, len(truth))
    if count < 2 or (METRICS[metric].needs_scores and "score" not in details):
        return np.zeros(1)
    blocks = np.array_split(np.random.RandomState(0).permutation(len(truth)), count)
    whole, labels = np.array(details["confusion"]), np.array(details["predicted"])
    scores = np.array(details["score"]) if METRICS[metric].needs_scores else None
    rest = [
        METRICS[metric](
            whole - confusion_of(truth[block], labels[block], len(whole)),
            truth if scores is None else np.delete(truth, block),
            None if scores is None else np.delete(scores, block),
        )
        for block in blocks
    ]
    values = (count - 1) * (np.mean(rest) - np.array(rest))
    return np.zeros(1) if np.isnan(values).any() else values
