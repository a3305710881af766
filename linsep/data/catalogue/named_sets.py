"""Loading the catalogue's sets."""

from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pyarrow.compute as pc

from linsep.data.building import build
from linsep.data.catalogue.downloads import fetch
from linsep.data.catalogue.entries import DOWNLOADS, ENTRIES, GATES
from linsep.data.catalogue.generators import GENERATORS, generate
from linsep.data.dataset import Dataset
from linsep.data.formats.delimited import read_delimited
from linsep.data.formats.raw_table import Cells, RawTable
from linsep.data.spec import DataSpec

_FOLDER = Path(__file__).parent


def load_named(name: str, spec: DataSpec) -> Dataset:
    if name in GENERATORS:
        table = generate(name, spec.params)
    elif name in GATES:
        table = _truth_table(name)
    else:
        table = _downloaded(name) if name in DOWNLOADS else _embedded(name)
    own_label = spec.label is None or table.find(spec.label, "label") == table.label
    by_catalogue = own_label and spec.positive is None
    if by_catalogue:
        spec = spec.model_copy(update={"positive": ENTRIES[name].positive})
    if not own_label:
        table = replace(
            table, left_out={**table.left_out, str(table.label): "it is the usual label"}
        )
    dataset = build(replace(table, curated=True), spec.model_copy(update={"decimal": "."}))
    if name == "ldpa" and by_catalogue:
        dataset = replace(dataset, classes=("other", "fall or ground"))
    return replace(dataset, score_on_training=name in GATES)


def _embedded(name: str) -> RawTable:
    lines = (_FOLDER / "embedded" / f"{name}.csv").read_text("ascii").splitlines()
    table = read_delimited(name, lines, DataSpec(name=name, header=True, delimiter=","))
    return replace(table, label=list(table.columns)[-1], notes=())


def _downloaded(name: str) -> RawTable:
    entry, lines = DOWNLOADS[name], []
    for listing in (_FOLDER / "checksums.txt").read_text("ascii").splitlines():
        sha256, local = listing.split()
        if local.startswith(f"{name}/"):
            content = fetch(local, f"{entry.folder}/{Path(local).name}", sha256)
            lines += content.decode("ascii").splitlines()
    table = read_delimited(
        name, lines, DataSpec(name=name, header=False, delimiter=entry.delimiter)
    )
    cells = zip(entry.columns, table.columns.values(), strict=True)
    columns = {column: values for column, values in cells if column not in entry.unused}
    left_out = {}
    if name == "ldpa":
        columns["person"] = pc.utf8_slice_codeunits(columns["sequence"], 0, 1)
        left_out = dict.fromkeys(("sequence", "person"), "it is there for `groups:`")
    return RawTable(name, columns, table.rows, label="class", left_out=left_out)


def _truth_table(name: str) -> RawTable:
    outputs = np.array(GATES[name].outputs)
    inputs = np.array(list(product((0, 1), repeat=len(outputs) // 2)))
    columns: dict[str, Cells] = {f"x{n}": column for n, column in enumerate(inputs.T, 1)}
    return RawTable(name, columns | {name: outputs}, np.arange(len(outputs)) + 1, label=name)
