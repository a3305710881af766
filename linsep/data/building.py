"""From a table of cells to a `Dataset`: the label, the features, and what is left out."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from linsep.common.errors import InputError
from linsep.common.wording import listed
from linsep.data.columns import non_features
from linsep.data.columns.categories import Categories, categorise
from linsep.data.columns.classes import find_classes, with_positive
from linsep.data.columns.feature_matrix import FeatureMatrix
from linsep.data.columns.grouping import with_groups
from linsep.data.columns.label_choice import LabelChooser
from linsep.data.columns.labels import lone_class_notes, read_label
from linsep.data.columns.numerals import MISSING_MARKS, NumberReader
from linsep.data.columns.screening import EMPTY, screen
from linsep.data.columns.spelling import quoted
from linsep.data.dataset import Column, Dataset, RowPlaces
from linsep.data.formats.raw_table import RawTable, as_text_cells, column_words
from linsep.data.limits import check_shape
from linsep.data.spec import DataSpec

_MAX_PROBLEMS = 10


def build(table: RawTable, spec: DataSpec) -> Dataset:
    """Raises one InputError with all that is wrong."""
    return _Builder(table, spec).dataset()


class _Builder:
    def __init__(self, table: RawTable, spec: DataSpec) -> None:
        self.table, self.spec = table, spec
        self.problems: list[str] = []
        self.notes = list(table.notes)
        self.left_out: dict[str, list[str]] = defaultdict(list)  # reason: columns
        given_label = set(table.find_all(spec.label, "label"))
        given_groups = set(table.find_all(spec.groups, "groups"))
        self.groups = min(given_groups, default=None)
        self.drop = self._find(spec.drop, "drop")
        self.keep = self._find(spec.keep, "keep")
        self.only = self._find(spec.columns, "columns")
        self.nominal = self._find(spec.nominal, "nominal") | table.nominal
        self.trusted = set(table.columns) if table.curated else self.keep | self.only
        self._raise_problems()

        self.chooser = LabelChooser(table, self._missing, self.drop | self.only | given_groups)
        self.label = min(given_label) if given_label else self._default_label()
        for key, names in (("drop", self.drop), ("groups", given_groups), ("columns", self.only)):
            if self.label in names:
                raise InputError(
                    f"{table.source}: {key}: {column_words(self.label)} is the label."
                    " Name the right label with `label:`."
                )

    def dataset(self) -> Dataset:
        table, label, positive = self.table, None, None
        with self._collecting():
            label = self._read_label()
            if self.spec.positive is not None:
                positive = find_classes(self.spec.positive, label.names, table.source)
        features, decimal = self._read_features()
        self.problems += features.huge_values()
        features = self._without_non_features(features, label, positive)
        left_out = [_left_out_note(reason, names) for reason, names in self.left_out.items()]
        if not features.columns and not self.problems:
            fix = " ".join(left_out) or "Is `delimiter:` needed, or is `drop:` too long?"
            self.problems.append(f"{table.source}: no column is left beside the label. {fix}")
        self._raise_problems()
        assert label is not None
        if not table.curated:
            self.notes += lone_class_notes(table, label)
        self._check_width(list(features.columns))
        dataset = Dataset(
            self.spec.shown_name,
            features.X,
            label.codes,
            tuple(features.columns),
            label.names,
            self.label,
            test_rows=np.arange(len(table.rows)) >= table.train_count if table.test_count else None,
            given_folds=table.folds,
            notes=(*self.notes, *left_out),
            source_columns=tuple(table.columns),
            decimal=decimal,
        )
        used = {self.label, *(column.name for column in dataset.columns)}
        ids = {
            name: as_text_cells(cells)
            for name, cells in table.columns.items()
            if name not in used and not table.curated
            if name in self.left_out[non_features.ID] or non_features.holds_ids(name, cells)
        }
        repeated = [n for n, c in ids.items() if len(c.unique()) not in (len(c), len(label.names))]
        repeated.sort(key=lambda name: not non_features.names_subjects(name))
        files = ((0, table.source), *table.later_sources)
        dataset = replace(dataset, label_columns=(self.label,))
        dataset = with_groups(dataset, table, self.spec, repeated)
        if self.spec.path is None and self.spec.frame is None:
            return with_positive(replace(dataset, decided={}), positive)
        return with_positive(replace(dataset, places=RowPlaces(files, table.rows, ids)), positive)

    def _default_label(self) -> str:
        if self.table.label is None:
            name, note = self.chooser.choose()
        else:
            name = self.table.label
            note = f"The label is {column_words(name)}, as the format declares."
        if not self.table.curated:
            self.notes.append(note)
        return name

    def _read_label(self) -> Categories:
        name, spellings = self.label, self.spec.class_spellings
        if name in self.table.faults:
            raise InputError(self.table.faults[name])
        exact = name in self.table.nominal if spellings is None else spellings == "exact"
        try:
            label = read_label(self.table, name, self._missing(name), exact)
        except InputError as error:
            raise InputError(*self.chooser.likelier_than(name), *error.problems) from None
        self._note_merges(name, label, " `class_spellings: exact` keeps them apart.")
        return label

    def _read_features(self) -> tuple[FeatureMatrix, str | None]:
        """The columns that may be features, and the decimal mark that they use."""
        unused = {self.label, self.groups, *self.drop}
        names = []
        for name, cells in self.table.columns.items():
            if name in unused or (self.only and name not in self.only):
                continue
            reason = None if name in self.keep or self.only else self.table.left_out.get(name)
            if not reason and name not in self.trusted:
                reason = non_features.reason_from_text(name, cells)
            if reason:
                self.left_out[reason].append(name)
            elif name in self.table.faults and name not in self.trusted:
                self.problems.append(self.table.faults[name])
            else:
                names.append(name)
        numbers = NumberReader(self.table, names, self.spec.decimal, self.spec.missing)
        parsed = {}
        for name in names:
            try:
                column, values = self._read_feature(name, numbers)
                parsed[column] = values
            except InputError as error:
                self.problems += error.problems
        decimal = min(numbers.marks_read) if len(numbers.marks_read) == 1 else self.table.decimal
        return FeatureMatrix.of(self.table, parsed), self.spec.decimal or decimal

    def _read_feature(self, name: str, numbers: NumberReader) -> tuple[Column, np.ndarray]:
        if name not in self.nominal:
            values = numbers.require(name) if name in self.table.numeric else numbers.read(name)
            if values is not None:
                return Column(name), values
        cells, missing = self.table.columns[name], self._missing(name)
        found = categorise(cells, missing, exact=name in self.table.nominal)
        if found.merged and len(found.names) == 1:  # as in AA, Aa, aa: the case is the meaning
            found = categorise(cells, missing, exact=True)
        self._note_merges(name, found)
        if name not in self.nominal and "NA" in missing and pc.equal(cells, "NA").true_count:
            self.notes.append(
                f"In {column_words(name)}, NA is read as missing. If it is a category, list the"
                " column under `keep:`."
            )
        return Column(name, found.names), np.where(found.codes < 0, np.nan, found.codes)

    def _without_non_features(
        self, features: FeatureMatrix, label: Categories | None, positive: list[int] | None
    ) -> FeatureMatrix:
        targets = [] if label is None else [label.codes]
        if targets and positive is not None:
            targets.append(np.isin(targets[0], positive).astype(int))
        found = screen(features, targets, self.trusted)
        self.problems += found.questions
        self.notes += found.doubts[:3]
        for position, reason in sorted(found.reasons.items()):
            self.left_out[reason].append(features.columns[position].name)
        return features.without(set(found.reasons))

    def _missing(self, name: str) -> list[str]:
        if name in self.table.nominal:
            return ["", *self.spec.missing]
        marks = [mark for mark in MISSING_MARKS if not (name in self.keep and mark == "NA")]
        return [*marks, *self.spec.missing]

    def _note_merges(self, name: str, found: Categories, fix: str = "") -> None:
        if found.merged:
            self.notes.append(f"In {column_words(name)}, {found.merge_note()}{fix}")

    def _check_width(self, columns: list[Column]) -> None:
        widest = max(columns, key=lambda column: column.width)
        check_shape(
            f"{self.table.source}, one-hot encoded",
            len(self.table.rows),
            sum(column.width for column in columns),
            f"List {column_words(widest.name)}, with {widest.width:,} categories, under `drop:`.",
        )

    def _find(self, wanted: list[str | int], key: str) -> set[str]:
        found = set()
        for column in wanted:
            with self._collecting():
                found.add(self.table.find(column, key))
        return found

    @contextmanager
    def _collecting(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.problems += error.problems

    def _raise_problems(self) -> None:
        if (more := len(self.problems) - _MAX_PROBLEMS) > 0:
            self.problems[_MAX_PROBLEMS:] = [f"{self.table.source}: and {more:,} more problems."]
        if self.problems:
            raise InputError(*self.problems)


def _left_out_note(reason: str, names: list[str]) -> str:
    fix = "" if reason == EMPTY else " `keep:` overrides this."
    return f"Not trained on, as {reason}: {listed(map(quoted, names), 6)}.{fix}"
