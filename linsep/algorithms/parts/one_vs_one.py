"""Class labels, and one-against-one voting, for methods that separate two classes."""

from math import comb

import numpy as np
from sklearn.utils.multiclass import check_classification_targets

from linsep.common.resources import require_memory

_BYTES_IN_A_MODEL = 4096  # in Python's objects, and in its scores on a block of new rows


def encode_labels(y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sorted classes, and each row's index among them."""
    # Whole numbers are always labels, and the check costs more than a linear fit.
    if y.dtype.kind not in "biu":
        check_classification_targets(y)
    classes = np.unique(y)
    if len(classes) < 2:
        raise ValueError(f"Training needs two classes or more, but y holds one class: {classes[0]}")
    if len(classes) == 2:
        return classes, (y == classes[1]).view(np.int8)
    return classes, np.searchsorted(classes, y)


def check_pairs(classes: int, numbers: int) -> None:
    """Refuse more pairs of classes than memory holds, if each pair's model has so many numbers."""
    pairs = comb(classes, 2)
    require_memory(
        pairs * (_BYTES_IN_A_MODEL + 8 * numbers),
        f"A model for each of the {pairs:,} pairs of {classes:,} classes",
        "Use a method that suits many classes: knn, logistic_regression or twin_tree.",
    )


def rows_in_a_pair(rows: int, classes: int) -> int:
    """The mean over the pairs of classes. The largest pair has at least so many."""
    return 2 * rows // max(classes, 2)


def combine_scores(pair_scores: np.ndarray, n_classes: int) -> np.ndarray:
    """A `decision_function` from each pair's scores, which are positive for its second class.

    Two classes keep their one score. More get their votes, plus less than half a vote that rises
    with their summed scores and so settles equal votes.
    """
    if n_classes == 2:
        return pair_scores[0]
    left = pair_scores
    votes = np.zeros((n_classes, *left.shape[1:]))
    sums = np.zeros_like(votes)
    for first in range(n_classes - 1):
        against_later, left = np.split(left, [n_classes - 1 - first])
        votes[first] += (against_later <= 0).sum(axis=0)
        votes[first + 1 :] += against_later > 0
        sums[first] -= against_later.sum(axis=0)
        sums[first + 1 :] += against_later
    return np.moveaxis(votes + sums / (3 * (np.abs(sums) + 1)), 0, -1)


def winning_codes(scores: np.ndarray) -> np.ndarray:
    """The class that `combine_scores` favours in each row."""
    return (scores > 0).astype(np.intp) if scores.ndim == 1 else scores.argmax(axis=1)
