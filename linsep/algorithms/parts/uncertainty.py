"""What ULSTSVM and TSVC share: how far each row may move, and when to stop moving them."""

from collections.abc import Iterator
from itertools import islice
from typing import TypeVar

import numpy as np

from linsep.algorithms.constraints import COUNT, NOT_NEGATIVE
from linsep.algorithms.estimator import Estimator, parameter
from linsep.algorithms.parts.features import Explicit, FeatureRows, FeatureSpace
from linsep.algorithms.parts.kernels import Linear
from linsep.algorithms.parts.training_pair import TrainingPair

T = TypeVar("T")
NEIGHBOUR_SHARE = 0.1
SAMPLE_SIZE = 2000
# With still more rows, that sample would cost many times the rest of the fit.
MANY_ROWS, SAMPLE_SIZE_FOR_MANY = 150_000, 250


class MovingRows(Estimator):
    """The parameters of a method that alternates between fitting and moving its rows."""

    delta_scale: float = parameter(
        1.0,
        NOT_NEGATIVE,
        grid=[0.0, 0.01, 0.1, 1.0],
        doc="Multiplies δ, a row's mean distance to the nearest 0.1n rows of its class. At 0 no "
        "row moves.",
    )
    tol: float = parameter(
        0.1, NOT_NEGATIVE, doc="Stop when a round changes the objective by less than this share."
    )
    max_rounds: int = parameter(20, COUNT, doc="The most times that the rows move.")


def class_radii(pair: TrainingPair, space: FeatureSpace) -> list[np.ndarray]:
    """δ for each class's rows: the mean distance to the nearest 0.1n rows of the same class."""
    copies = None if pair.copies is None else np.rint(pair.copies)
    return space.shared(
        _class_radii, *(None if copies is None else copies[m] for m in pair.members)
    )


def input_radii(pair: TrainingPair) -> np.ndarray:
    """δ between the rows themselves, in the rows' order."""
    return pair.shared(_input_radii)


def _input_radii(pair: TrainingPair) -> np.ndarray:
    radii, space = np.empty(len(pair.X)), Explicit(Linear())(pair)
    for members, values in zip(pair.members, class_radii(pair, space), strict=True):
        radii[members] = values
    return radii


def _class_radii(space: FeatureSpace, *copies: np.ndarray | None) -> list[np.ndarray]:
    classes = list(zip(space.classes, copies, strict=True))
    total = sum(rows.count if counts is None else counts.sum() for rows, counts in classes)
    neighbours = max(1, round(NEIGHBOUR_SHARE * total))
    return [neighbour_radii(rows, neighbours, copies=counts) for rows, counts in classes]


def neighbour_radii(
    rows: FeatureRows,
    neighbours: int,
    sample_size: int = SAMPLE_SIZE,
    copies: np.ndarray | None = None,
) -> np.ndarray:
    """Each row's mean distance to its nearest others, where a row may stand for several `copies`.

    Beyond `sample_size` rows it is estimated, from the same share of a fixed random sample.
    """
    total = rows.count if copies is None else int(copies.sum())
    if total == 1:
        return np.zeros(1)
    if rows.count > MANY_ROWS:
        sample_size = min(sample_size, SAMPLE_SIZE_FOR_MANY)
    if total > sample_size:
        sample = np.sort(np.random.default_rng(0).choice(total, sample_size, replace=False))
    else:
        sample = np.arange(total)
    if copies is not None:
        sample = np.searchsorted(np.cumsum(copies), sample, side="right")
    others = len(sample) - 1
    nearest = min(max(round(neighbours * others / (total - 1)), 1), others)
    reference = rows.take(sample)
    middle = reference.mean(axis=0)
    reference -= middle
    half_norms = np.einsum("ij,ij->i", reference, reference) / 2
    radii = np.empty(rows.count)
    is_whole = copies is None and len(sample) == rows.count
    for block, features in [(slice(0, rows.count), reference)] if is_whole else rows.pieces():
        centred = reference if is_whole else features - middle
        # Half the squared distance, less the row's own term, which does not change the order.
        partial = centred @ reference.T
        np.subtract(half_norms, partial, out=partial)
        inside = np.flatnonzero((block.start <= sample) & (sample < block.stop))
        itself, first_copy = np.unique(sample[inside], return_index=True)
        partial[itself - block.start, inside[first_copy]] = np.inf
        partial.partition(nearest - 1, axis=1)
        squares = 2 * partial[:, :nearest] + np.einsum("ij,ij->i", centred, centred)[:, None]
        radii[block] = np.sqrt(np.maximum(squares, 0, out=squares), out=squares).mean(axis=1)
    return radii


def is_small_change(
    previous: float | np.ndarray, latest: float | np.ndarray, tol: float
) -> np.bool_ | np.ndarray:
    """Whether |F(t) − F(t−1)| < tol · the larger of the two, for numbers or arrays."""
    return (abs(latest - previous) < tol * np.maximum(previous, latest)) | (latest == previous)


def until_converged(
    rounds: Iterator[tuple[T, float]], tol: float, max_rounds: int
) -> tuple[T, list[float], bool]:
    """Take (state, objective) pairs until the objective stops changing.

    The first pair is the fit to the unmoved rows. Returns the last state, every objective, and
    whether the rule was met within `max_rounds` moves.
    """
    state, objective = next(rounds)
    objectives = [float(objective)]
    for state, objective in islice(rounds, max_rounds):
        objectives.append(float(objective))
        if is_small_change(objectives[-2], objectives[-1], tol):
            return state, objectives, True
    return state, objectives, False
