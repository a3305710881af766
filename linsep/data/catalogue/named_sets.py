"""Loading the catalogue's sets. Every column's type is declared, so nothing is guessed."""

import gzip
from dataclasses import replace
from itertools import product

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from linsep.data.building import build
from linsep.data.catalogue.entries import ENTRIES, GATES, PublishedData, TwoClasses
from linsep.data.catalogue.generators import GENERATORS, generate
from linsep.data.dataset import Dataset
from linsep.data.formats.raw_table import Cells, RawTable
from linsep.data.spec import DataSpec


def load_named(name: str, spec: DataSpec) -> Dataset:
    entry = ENTRIES[name]
    if entry.table is not None:
        table = _real_set(name, entry.table, entry.cut)
    else:
        table = generate(name, spec.params) if name in GENERATORS else _truth_table(name)
    own_label = spec.label is None or table.find_all(spec.label, "label") == [table.label]
    by_catalogue = own_label and spec.positive is None
    if by_catalogue:
        spec = spec.model_copy(update={"positive": entry.positive})
    if not own_label:
        table = replace(
            table, left_out={**table.left_out, str(table.label): "it is the usual label"}
        )
    dataset = build(replace(table, curated=True), spec.model_copy(update={"decimal": "."}))
    if by_catalogue and entry.class_names:
        dataset = replace(dataset, classes=tuple(entry.class_names))
    origin = entry.table.origin if entry.table else ""
    return replace(dataset, origin=origin, score_on_training=name in GATES)


def _real_set(name: str, table: PublishedData, cut: TwoClasses | None) -> RawTable:
    columns, label = _read(table), table.label
    if cut is not None:
        classes = pa.array(cut.classes, pa.large_string()).take(_cut(columns, label, cut))
        for outcome in (label, *table.other_outcomes):
            del columns[outcome]
        label = "class"
        columns[label] = classes
    coded = columns if table.nominal == "all" else table.nominal
    words = [column for column, cells in columns.items() if not isinstance(cells, np.ndarray)]
    return RawTable(
        name,
        columns,
        np.arange(len(columns[label])) + 1,
        label=label,
        nominal=frozenset([*coded, *words]),
        left_out=dict.fromkeys(table.for_groups, "it is there for `groups:`"),
    )


def _read(table: PublishedData) -> dict[str, Cells]:
    reading, converting = csv.ReadOptions(use_threads=False), csv.ConvertOptions(null_values=[""])
    if (download := table.download) is None:
        content = gzip.decompress(table.path.read_bytes())
    else:
        from linsep.data.catalogue.downloads import fetch

        local, remote = f"{table.name}/{download.file}", f"{download.folder}/{download.file}"
        content = fetch(local, remote, download.sha256)
        reading.column_names = download.columns
        converting.include_columns = [c for c in download.columns if c not in download.unused]
    parsed = csv.read_csv(pa.BufferReader(content), reading, convert_options=converting)
    columns = {name: _cells(parsed[name].combine_chunks()) for name in parsed.column_names}
    if table.name == "ldpa":
        columns["person"] = pc.utf8_slice_codeunits(columns["sequence"], 0, 1)
    return columns


def _cells(column: pa.Array) -> Cells:
    if pa.types.is_string(column.type):
        return column.cast(pa.large_string())
    return column.to_numpy(zero_copy_only=False).astype(float)


def _cut(columns: dict[str, Cells], label: str, cut: TwoClasses) -> np.ndarray:
    """1 for each row of the positive class, and 0 for the others."""
    if cut.values:
        outcome = np.asarray(columns[label])
        return np.isin(outcome, np.array(cut.values, outcome.dtype)).astype(int)
    total = np.sum([columns[name] for name in cut.sum_of or [label]], axis=0)
    return ((cut.above < total) & (total < cut.below)).astype(int)


def _truth_table(name: str) -> RawTable:
    outputs = np.array(GATES[name])
    inputs = np.array(list(product((0, 1), repeat=len(outputs) // 2)))
    columns: dict[str, Cells] = {f"x{n}": column for n, column in enumerate(inputs.T, 1)}
    return RawTable(name, columns | {name: outputs}, np.arange(len(outputs)) + 1, label=name)
