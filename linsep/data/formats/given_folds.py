"""KEEL's folds: files such as iris-5-1tra.dat and iris-5-1tst.dat, which are one data set."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import reduce

import numpy as np

from linsep.common.errors import InputError
from linsep.data.columns.categories import as_codes
from linsep.data.columns.numerals import MISSING_NUMBERS
from linsep.data.formats.joining import join_pair
from linsep.data.formats.raw_table import RawTable
from linsep.data.row_hashes import row_hashes

_FOLD_FILE = re.compile(r"(?P<stem>.*\D)(?P<fold>\d{1,3})(?P<part>tra|tst)(?P<suffix>\.[\w.]+)")
_SEPARATELY = "or use one pair with `test:`, or read each file by itself with `given_folds: false`"


def fold_sets(paths: Iterable[str]) -> list[list[str]]:
    """The files of each data set that has several folds, with a training file first."""
    by_stem = defaultdict(list)
    for file in filter(None, map(_FOLD_FILE.fullmatch, paths)):
        by_stem[file["stem"], file["suffix"]].append(file)
    return [
        [file[0] for file in sorted(files, key=lambda file: (file["part"], int(file["fold"])))]
        for files in by_stem.values()
        if len({file["fold"] for file in files}) > 1 and len({file["part"] for file in files}) > 1
    ]


def without_fold(path: str) -> str:
    """a/iris-5-1tra.dat is a/iris.dat."""
    file = _FOLD_FILE.fullmatch(path)
    if file is None:
        return path
    return re.sub(r"(?<=[^/])([-_]\d+(dobscv)?)?[-_]$", "", file["stem"]) + file["suffix"]


def read_folds(source: str, paths: list[str], read: Callable[[str], RawTable]) -> RawTable:
    """The test files' rows, each in its fold. `paths` are one of `fold_sets`."""
    files = list(filter(None, map(_FOLD_FILE.fullmatch, paths)))
    folds = sorted({file["fold"] for file in files}, key=int)
    stem, suffix = files[0]["stem"], files[0]["suffix"]
    training, test = ([f"{stem}{n}{part}{suffix}" for n in folds] for part in ("tra", "tst"))
    if absent := [path for path in (*training, *test) if path not in paths]:
        raise InputError(f"{source}: its folds lack {absent[0]}. Add it, {_SEPARATELY}.")
    tested = [read(path) for path in test]
    whole = reduce(join_pair, tested)
    fold_of_row = np.repeat(np.arange(len(folds)), [len(table.rows) for table in tested])
    for fold, path in enumerate(training):
        both = join_pair(whole, read(path))
        codes = [as_codes(cells, MISSING_NUMBERS)[0] for cells in both.columns.values()]
        hashes = row_hashes(np.column_stack(codes))
        others, trained = hashes[: len(whole.rows)][fold_of_row != fold], hashes[len(whole.rows) :]
        if not np.array_equal(np.sort(others), np.sort(trained)):
            raise InputError(
                f"{both.source_of(len(whole.rows))}: its rows are not those of the other test"
                f" files, so these are no folds of one data set. Restore the files, {_SEPARATELY}."
            )
    note = f"Its {len(paths)} -tra and -tst files are one data set, with {len(folds)} given folds."
    return replace(whole, test_count=0, folds=fold_of_row, notes=(note, *tested[0].notes))
