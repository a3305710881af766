"""Which rows go in each batch, and which are tested on after it."""

from typing import NamedTuple

import numpy as np

from linsep.common.errors import InputError, suggest
from linsep.config.batches import MAX_BATCHES, Batches
from linsep.data.dataset import Dataset

DEFAULT_TEST_SHARE = 0.3


class BatchRows(NamedTuple):
    """The rows of one batch, and the rows on which the model is then tested."""

    train: np.ndarray
    test: np.ndarray


def batch_problems(batches: Batches, dataset: Dataset) -> list[str]:
    try:
        count = batch_count(batches, dataset)
    except InputError as error:
        return list(error.problems)
    return [
        f"`published` has {len(figures.accuracy)} figures for {figures.algorithm}, "
        f"but there are {count} batches. Give one for each."
        for figures in batches.published
        if len(figures.accuracy) != count
    ]


def batch_count(batches: Batches, dataset: Dataset) -> int:
    """How many scores a run gives. The last batch of a stream is only tested on."""
    return len(batch_steps(batches, dataset, seed=0))


def batch_steps(batches: Batches, dataset: Dataset, seed: int) -> list[BatchRows]:
    if batches.stream:
        return _stream_steps(batches, dataset)
    rng = np.random.default_rng(seed)
    held_out = _held_out(batches, dataset, rng)
    pools = [
        rng.permutation(np.flatnonzero((dataset.y == code) & ~held_out))
        for code in range(len(dataset.classes))
    ]
    table = _class_table(batches, dataset, np.array([len(pool) for pool in pools]))
    *parts, rest = zip(
        *(np.split(pool, ends) for pool, ends in zip(pools, table.cumsum(0).T, strict=True)),
        strict=True,
    )
    test = np.flatnonzero(held_out) if held_out.any() else np.sort(np.concatenate(rest))
    if dataset.groups is not None and not held_out.any():
        learned = dataset.groups[np.concatenate([rows for part in parts for rows in part])]
        test = test[~np.isin(dataset.groups[test], learned)]
    if not len(test):
        left = "row" if dataset.groups is None else "whole group"
        raise InputError(
            f"the batches leave no {left} to test on. Make them smaller, or give `test` a share."
        )
    steps = [BatchRows(rng.permutation(np.concatenate(part)), test) for part in parts]
    if isinstance(batches.order, list):
        return [steps[number - 1] for number in batches.order]
    if batches.order == "shuffled":
        return [steps[index] for index in rng.permutation(len(steps))]
    return steps[::-1] if batches.order == "reversed" else steps


def _stream_steps(batches: Batches, dataset: Dataset) -> list[BatchRows]:
    if dataset.test_rows is not None:
        raise InputError("a stream is tested on its next batch. Remove the data set's test file.")
    rows = np.arange(len(dataset.y))
    if batches.sizes is None:
        parts = np.array_split(rows, batches.stated_count())
    else:
        fitting = len(rows) // batches.sizes if isinstance(batches.sizes, int) else 0
        ends = np.broadcast_to(batches.sizes, batches.stated_count(fitting)).cumsum()
        if len(ends) and ends[-1] > len(rows):
            raise InputError(f"the batches need {ends[-1]} rows of {len(rows)}. Make them smaller.")
        parts = np.split(rows, ends)[:-1]
    if not 2 <= len(parts) <= min(len(rows), MAX_BATCHES):
        raise InputError(
            f"a stream of {len(rows)} rows needs 2 to {min(len(rows), MAX_BATCHES)} batches, "
            f"not {len(parts)}. Change `count` or `sizes`."
        )
    tested = parts[1:] if dataset.groups is None else _of_new_groups(parts, dataset.groups)
    return list(map(BatchRows, parts, tested))


def _of_new_groups(parts: list[np.ndarray], groups: np.ndarray) -> list[np.ndarray]:
    """Of each batch after the first, the rows whose group is in no earlier batch."""
    _, first, codes = np.unique(groups, return_index=True, return_inverse=True)
    first_row = first[codes]
    tested = [rows[first_row[rows] >= rows[0]] for rows in parts[1:]]
    for number, (rows, new) in enumerate(zip(parts[1:], tested, strict=True), 2):
        if not len(new):
            raise InputError(
                f"batch {number} of the stream has nothing new to test on: each of its rows shares "
                f"a group with an earlier batch, as row {rows[0] + 1} does with row "
                f"{first_row[rows[0]] + 1}. Sort the rows by group, or make the batches larger. To "
                "test on groups already learned, write `groups: false` and "
                "`duplicates: independent`."
            )
    return tested


def _held_out(batches: Batches, dataset: Dataset, rng: np.random.Generator) -> np.ndarray:
    """A mask of the test rows; all False if they are whatever the batches leave."""
    if dataset.test_rows is not None:
        if batches.test:
            raise InputError("the data set has a test file. Remove `test` from `batches`.")
        return dataset.test_rows
    rows = len(dataset.y)
    mask = np.zeros(rows, dtype=bool)
    leaves_rows = (batches.sizes or batches.per_class) and (
        dataset.groups is None or dataset.groups_inferred
    )
    test = batches.test or ("rest" if leaves_rows else DEFAULT_TEST_SHARE)
    if test == "rest":
        return mask
    wanted = test if isinstance(test, int) else max(1, round(test * rows))
    if wanted >= rows:
        raise InputError(f"`test` takes {wanted} rows of {rows}. Leave some to train on.")
    if dataset.groups is not None:
        groups = rng.permutation(np.unique(dataset.groups))
        if len(groups) < 2:
            raise InputError("one group cannot be both learned and tested on. Remove `groups`.")
        reached = np.bincount(dataset.groups)[groups].cumsum()[:-1]
        return np.isin(dataset.groups, groups[: np.abs(reached - wanted).argmin() + 1])
    for code, count in enumerate(_apportion(wanted, dataset.class_counts)):
        mask[rng.choice(np.flatnonzero(dataset.y == code), count, replace=False)] = True
    return mask


def _class_table(batches: Batches, dataset: Dataset, available: np.ndarray) -> np.ndarray:
    """How many rows of each class (column) each batch (row) takes."""
    count = batches.stated_count()
    table = np.zeros((count, len(available)), dtype=int)
    open_to = np.zeros_like(table, dtype=bool)  # classes named without a number of rows
    for batch, entry in enumerate(batches.classes or ["all"] * count):
        codes = slice(None) if entry == "all" else [_code(name, dataset) for name in entry]
        if isinstance(entry, dict):
            table[batch, codes] = list(entry.values())
        else:
            open_to[batch, codes] = True
    if batches.per_class:
        table += open_to * np.broadcast_to(batches.per_class, count)[:, None]
    elif batches.sizes:
        for batch, size in enumerate(np.broadcast_to(batches.sizes, count)):
            left = available - table.sum(0)
            # Shares of the rows that are left, so that rounding never takes more than a class has.
            shares = left if batches.classes is None and left.sum() >= size else available
            table[batch] += _apportion(size, shares * open_to[batch])
    else:
        for code, left in enumerate(np.maximum(available - table.sum(0), 0)):
            if len(takers := np.flatnonzero(open_to[:, code])):
                smallest_first = takers[np.argsort(table.sum(1)[takers], kind="stable")]
                table[smallest_first, code] = _apportion(left, np.ones(len(takers), dtype=int))
    _check_table(table, available, dataset)
    return table


def _check_table(table: np.ndarray, available: np.ndarray, dataset: Dataset) -> None:
    short = [
        f"{need} rows of class '{name}' ({have} are free)"
        for name, need, have in zip(dataset.classes, table.sum(0), available, strict=True)
        if need > have
    ]
    if short:
        raise InputError(f"the batches need {', '.join(short)}. Make them, or `test`, smaller.")
    if not table.sum(1).all():
        empty = table.sum(1).argmin() + 1
        raise InputError(f"no row is left for batch {empty}. Ask for fewer batches.")


def _code(name: str, dataset: Dataset) -> int:
    if name not in dataset.classes:
        raise InputError(f"`classes` names '{name}', not a class. {suggest(name, dataset.classes)}")
    return dataset.classes.index(name)


def _apportion(total: int, shares: np.ndarray) -> np.ndarray:
    """Whole numbers in proportion to `shares` that sum to `total`, by largest remainder."""
    if not shares.any():
        return np.zeros_like(shares)
    counts, remainders = np.divmod(total * shares, shares.sum())
    counts[np.argsort(-remainders, kind="stable")[: total - counts.sum()]] += 1
    return counts
