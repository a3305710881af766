"""Telling quickly which rows are the same."""

from collections.abc import Iterator

import numpy as np

_BLOCK_CELLS = 2**15  # so that a block and its copies stay in the processor's cache
_ODD = np.uint64(0x9E3779B97F4A7C15)


def row_blocks(X: np.ndarray) -> Iterator[np.ndarray]:
    step = 1 + _BLOCK_CELLS // max(1, X.shape[1])
    return (X[start : start + step] for start in range(0, len(X), step))


def canonical_blocks(X: np.ndarray) -> Iterator[np.ndarray]:
    """Copies of the rows in which equal values have equal bytes: one NaN, and no −0."""
    for block in row_blocks(X):
        values = np.add(block, 0.0, order="C", dtype=float).astype("<f8", copy=False)
        values[np.isnan(values)] = np.nan
        yield values


def row_hashes(X: np.ndarray, *, any_order: bool = False) -> np.ndarray:
    """A 64-bit hash of each row. With `any_order`, of its values but 0, in whichever columns."""
    drawn = np.random.default_rng(0).integers(2**64, size=X.shape[1], dtype=np.uint64)
    weights = np.ones_like(drawn) if any_order else drawn | 1
    hashes = []
    for block in canonical_blocks(X):
        bits = block.view(np.uint64)
        for _ in range(2):
            bits ^= bits >> 32
            bits *= _ODD
        bits ^= bits >> 32
        hashes.append(bits @ weights)
    return np.concatenate(hashes)


def first_copies(X: np.ndarray) -> np.ndarray:
    """For each row, the first row that has the same values."""
    first = np.arange(len(X))
    rows, width = first.copy(), 4
    # Most rows differ in their first few columns, so only the others are read further.
    while len(rows):
        parts = np.array_split(rows, min(len(rows), 1 + len(rows) * width // 2**21))
        hashes = np.concatenate([row_hashes(X[part, :width]) for part in parts])
        ordered = np.sort(hashes)
        repeats = np.isin(hashes, ordered[1:][ordered[1:] == ordered[:-1]])
        rows, hashes = rows[repeats], hashes[repeats]
        if width >= X.shape[1]:
            _, earliest, copies = np.unique(hashes, return_index=True, return_inverse=True)
            first[rows] = rows[earliest[copies]]
            break
        width *= 8
    return first


def repeats_by_chance(X: np.ndarray) -> float:
    """How many rows repeat an earlier one, on average, once each column is shuffled by itself."""
    rng, shuffles = np.random.default_rng(0), min(20, 1 + 20_000 // len(X))
    hashes, repeats = np.zeros((shuffles, len(X)), np.uint64), 0
    for start in range(0, X.shape[1], 16):
        shuffled = [rng.permuted(X[:, start : start + 16], axis=0) for _ in range(shuffles)]
        hashes = hashes * _ODD + np.array([row_hashes(each) for each in shuffled])
        if not (repeats := int(np.count_nonzero(np.diff(np.sort(hashes)) == 0))):
            break
    return repeats / shuffles
