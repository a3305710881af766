"""A labelled table, as every later step sees it."""

import hashlib
import json
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from linsep.data.columns.spelling import spelling_key
from linsep.data.limits import check_shape, fits_a_table
from linsep.data.row_hashes import canonical_blocks, first_copies, row_blocks

if TYPE_CHECKING:
    import pyarrow as pa
    from scipy.sparse import csr_array

    from linsep.data.questions import Keys

Rows: TypeAlias = "np.ndarray | csr_array"
TABLE_SCALE, SPARSE_SCALE = "standard", "log_unit"  # the defaults of `scale`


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


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    X: Rows  # float64, rows × columns, NaN where missing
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
        state = vars(self) | {"places": None}  # workers have no use for them
        state.pop("_dense", None)
        return state

    @property
    def is_sparse(self) -> bool:
        return not isinstance(self.X, np.ndarray)

    @property
    def default_scale(self) -> str:
        return SPARSE_SCALE if self.is_sparse else TABLE_SCALE

    def dense_for(self, user: str, fix: str) -> "Dataset":
        """With its zeros filled in. If it does not fit, an InputError names the `user`."""
        if not self.is_sparse:
            return self
        width = sum(column.width for column in self.columns)
        check_shape(f"{user} needs dense rows, and {self.name} is sparse", len(self.y), width, fix)
        return self._dense

    @cached_property
    def _dense(self) -> "Dataset":
        return replace(self, X=self.X.toarray())  # type: ignore[union-attr]

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the parsed values. No format, name or choice of positive class moves it."""
        names = [spelling_key(name) for name in self.classes]
        if len(set(names)) < len(names):  # classes such as hid and hId
            names = list(self.classes)
        order = sorted(names)
        categories = [[spelling_key(text) for text in c.categories or ()] for c in self.columns]
        digest = hashlib.sha256(json.dumps([self.X.shape, order, categories]).encode())
        # Sparse rows have the fingerprint of their dense copy, and so its folds, if one fits.
        X: Any = self.X
        parts = [X]
        if self.is_sparse and not fits_a_table(*X.shape):
            parts = [each[:, None] for each in (X.indptr, X.indices, X.data)]
        for block in chain.from_iterable(map(canonical_blocks, parts)):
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
        return int(np.count_nonzero(first_copies(self.X) != np.arange(len(self.y))))

    @cached_property
    def missing_cells(self) -> int:
        blocks = row_blocks(self.X) if isinstance(self.X, np.ndarray) else [self.X.data]
        return sum(int(np.count_nonzero(np.isnan(block))) for block in blocks)


def extremes_of(X: Rows) -> tuple[np.ndarray, np.ndarray]:
    """Each column's least and greatest value; NaN if it has none."""
    if not isinstance(X, np.ndarray):
        return X.nanmin(axis=0).toarray(), X.nanmax(axis=0).toarray()
    # NumPy is quicker over a few long rows than over the many short ones of a tall table.
    stack = max(1, min(len(X), 4096 // max(1, X.shape[1])))
    whole = len(X) - len(X) % stack
    long_rows = X[:whole].reshape(whole // stack, stack * X.shape[1])

    def over_rows(extreme: np.ufunc) -> np.ndarray:
        found = extreme.reduce(long_rows, initial=np.nan).reshape(stack, X.shape[1])
        return extreme.reduce(np.vstack([found, X[whole:]]))

    return over_rows(np.fmin), over_rows(np.fmax)
