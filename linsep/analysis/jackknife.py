"""How sure a score on fixed test rows is, from leaving out one block of them at a time."""

from typing import Any

import numpy as np

from linsep.metrics import FROM_CONFUSION, auc, confusion_of

MAX_BLOCKS = 200


def pseudo_values(metric: str, truth: np.ndarray, details: dict[str, Any]) -> np.ndarray:
    """Centred on 0, with the score's standard error as that of their mean. Else one 0."""
    count = min(MAX_BLOCKS, len(truth))
    if count < 2 or (metric == "auc" and "score" not in details):
        return np.zeros(1)
    blocks = np.array_split(np.random.RandomState(0).permutation(len(truth)), count)
    if metric == "auc":
        scores = np.array(details["score"])
        rest = [auc(np.delete(truth, block), np.delete(scores, block)) for block in blocks]
    else:
        whole, labels = np.array(details["confusion"]), np.array(details["predicted"])
        rest = [
            FROM_CONFUSION[metric](whole - confusion_of(truth[block], labels[block], len(whole)))
            for block in blocks
        ]
    values = (count - 1) * (np.mean(rest) - np.array(rest))
    return np.zeros(1) if np.isnan(values).any() else values
