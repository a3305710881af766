"""A labelled table, as every later step sees it."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linsep.data.columns.spelling import spelling_key


@dataclass(frozen=True)
class Column:
    """A feature. A nominal one has `categories`, and its cells hold positions in that tuple."""

    name: str
    categories: tuple[str, ...] | None = None

    @property
    def width(self) -> int:
        """How many columns this becomes in one-hot form."""
        return 1 if self.categories is None else len(self.categories)


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    X: np.ndarray  # float64, rows × columns, NaN where missing
    y: np.ndarray  # positions in `classes`
    columns: tuple[Column, ...]
    classes: tuple[str, ...]  # in the user's spelling; of two, the second is the positive class
    label: str
    groups: np.ndarray | None = None  # integer codes; a group is never split across folds
    test_rows: np.ndarray | None = None  # a mask, if the data came as a train and test pair
    given_folds: np.ndarray | None = None  # each row's test fold, if the data came with folds
    score_on_training: bool = False  # a truth table, too small for folds
    notes: tuple[str, ...] = ()  # what the reader decided, to be shown to the user
    source_columns: tuple[str, ...] = ()  # all that the file had, in its order
    origin: str = ""  # shared by catalogue sets that are cut from one table, or share subjects

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the parsed values. No format, name or choice of positive class moves it."""
        names = [spelling_key(name) for name in self.classes]
        order = sorted(names)
        categories = [[spelling_key(text) for text in c.categories or ()] for c in self.columns]
        digest = hashlib.sha256(json.dumps([self.X.shape, order, categories]).encode())
        for block in np.array_split(self.X, 1 + self.X.size // 2**20):
            values = np.where(np.isnan(block), np.nan, block + 0.0)  # one NaN, and no −0
            digest.update(values.astype("<f8").tobytes())
        digest.update(np.array([order.index(name) for name in names], "<i8")[self.y].tobytes())
        for name, split in (("groups", self.groups), ("test", self.test_rows)):
            if split is not None:
                digest.update(name.encode() + split.astype("<i8").tobytes())
        return digest.hexdigest()[:16]

    @property
    def class_counts(self) -> np.ndarray:
        return np.bincount(self.y, minlength=len(self.classes))

    @cached_property
    def repeated_rows(self) -> int:
        """How many rows have the features of an earlier row."""
        return len(self.X) - len(np.unique(np.nan_to_num(self.X, nan=np.inf), axis=0))

    @property
    def missing_cells(self) -> int:
        return int(np.isnan(self.X).sum())
