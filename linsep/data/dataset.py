"""A labelled table, as every later step sees it."""

import hashlib
import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from linsep.data.columns.spelling import spelling_key
from linsep.data.row_hashes import canonical_blocks, first_copies, row_blocks

if TYPE_CHECKING:
    import pyarrow as pa

    from linsep.data.questions import Keys


@dataclass(frozen=True)
class Column:
    """A feature. A nominal one has `categories`, and its cells hold positions in that tuple."""

    name: str
    categories: tuple[str, ...] | None = None
    mark: str | None = None  # the only value of a tick box, which is 1 there and 0 where blank

    @property
    def width(self) -> int:
        """How many columns this becomes in one-hot form."""
        return 1 if self.categories is None else len(self.categories)


@dataclass(frozen=True, eq=False)
class RowPlaces:
    """Where the user finds each row. No row of data is dropped, so its number is its position."""

    files: tuple[tuple[int, str], ...]  # the position of each file's first row, and its name
    lines: np.ndarray  # the line, or the sheet's row, where each row starts
    ids: "dict[str, pa.Array]"  # the columns that name rows or subjects, as text

    def file_of(self, position: int) -> str:
        return [name for start, name in self.files if start <= position][-1]


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    X: np.ndarray  # float64, rows × columns, NaN where missing
    y: np.ndarray  # positions in `classes`
    columns: tuple[Column, ...]
    classes: tuple[str, ...]  # in the user's spelling; of two, the second is the positive class
    label: str
    groups: np.ndarray | None = None  # integer codes; a group is never split across folds
    groups_inferred: bool = False  # from a repeating ID or from identical rows, at least in part
    named_groups: np.ndarray | None = None  # with `groups_inferred`, those that the user asked for
    test_rows: np.ndarray | None = None  # a mask, if the data came as a train and test pair
    given_folds: np.ndarray | None = None  # each row's test fold, if the data came with folds
    score_on_training: bool = False  # a truth table, too small for folds
    notes: tuple[str, ...] = ()  # what the reader decided, to be shown to the user
    source_columns: tuple[str, ...] = ()  # all that the file had, in its order
    decimal: str | None = None  # the decimal mark of the file, if it showed one
    origin: str = ""  # shared by sets that are cut from one table, or share subjects
    label_columns: tuple[str, ...] = ()  # several for a one-hot label
    decided: "Keys" = field(default_factory=dict)  # config keys that pin what the reader chose
    places: RowPlaces | None = None  # for a user's file or frame

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"places": None}  # workers have no use for them

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the parsed values. No format, name or choice of positive class moves it."""
        names = [spelling_key(name) for name in self.classes]
        if len(set(names)) < len(names):  # classes such as hid and hId
            names = list(self.classes)
        order = sorted(names)
        categories = [[spelling_key(text) for text in c.categories or ()] for c in self.columns]
        digest = hashlib.sha256(json.dumps([self.X.shape, order, categories]).encode())
        for block in canonical_blocks(self.X):
            digest.update(block.data)
        digest.update(np.array([order.index(name) for name in names], "<i8")[self.y].tobytes())
        groups = self.named_groups if self.groups_inferred else self.groups
        splits = {"groups": groups, "test": self.test_rows, "folds": self.given_folds}
        for name, split in splits.items():
            if split is not None:
                digest.update(name.encode() + split.astype("<i8").tobytes())
        return digest.hexdigest()[:16]

    @property
    def class_counts(self) -> np.ndarray:
        return np.bincount(self.y, minlength=len(self.classes))

    @cached_property
    def repeated_rows(self) -> int:
        """How many rows have the features of an earlier row."""
        return int(np.count_nonzero(first_copies(self.X) != np.arange(len(self.X))))

    @cached_property
    def missing_cells(self) -> int:
        return sum(int(np.count_nonzero(np.isnan(block))) for block in row_blocks(self.X))
