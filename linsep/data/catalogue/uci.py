"""`uci:ID`: any set that ucimlrepo can fetch, read by the roles and types that UCI declares."""

import urllib.error
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from types import FunctionType, SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import ucimlrepo.fetch
from pyarrow import csv
from pydantic import BaseModel

from linsep.common.errors import InputError
from linsep.common.locations import downloads_folder
from linsep.common.wording import shortened
from linsep.data.building import build
from linsep.data.catalogue import downloads
from linsep.data.catalogue.entries import origin_of_uci
from linsep.data.columns.spelling import quoted
from linsep.data.dataset import Dataset
from linsep.data.formats.raw_table import TEXT, Cells, RawTable, unique_names
from linsep.data.spec import DataSpec

_DECLARED = ["name", "role", "type", "missing_values"]
Variable = dict[str, str]  # what UCI declares of a column


class Fetched(BaseModel):
    """A set as ucimlrepo gave it, and as the cache keeps it."""

    header: list[str]
    columns: list[list[str]]
    variables: list[Variable]
    num_instances: int | None


_POINTERS = {
    16: "UCI's features include Time, which gives the outcome away. The catalogue's `wpbc` is the"
    " set as the literature uses it.",
    60: "UCI's target is drinks, a quantity. The literature classifies the column selector, as the"
    " catalogue's `bupa` does.",
    196: "The catalogue has this set as `ldpa`.",
}
_NUMBER = r"^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$"


def load_uci(spec: DataSpec) -> Dataset:
    number = _number(spec)
    return replace(build(_read(number, spec), spec), origin=origin_of_uci(number))


def _read(number: int, spec: DataSpec) -> RawTable:
    source, pointer = f"uci:{number}", _POINTERS.get(number, "")
    fetched = _cached(number) or _fetch(number, pointer)
    table, variables = _as_raw_table(source, fetched), fetched.variables
    described = {name: v for v in variables if (name := table.named_like(v["name"]))}
    targets = [name for name, variable in described.items() if variable["role"] == "Target"]
    if spec.label is None and (len(targets) != 1 or number == 60):
        listed = f"its targets are {', '.join(targets)}" if targets else "it has no target"
        raise InputError(f"{source}: {listed}. Name a column of classes with `label:`. {pointer}")
    left_out = {
        name: f"UCI gives it the role {variable['role']}"
        for name, variable in described.items()
        if variable["role"] != "Feature"
    }
    left_out |= dict.fromkeys(
        [n for n in table.columns if n not in described], "UCI does not declare it"
    )
    if number == 16 and (leak := table.named_like("Time")):
        left_out[leak] = "it gives the outcome away"
    return replace(
        _with_declared_types(table, described, spec),
        label=targets[0] if targets else None,
        left_out=left_out,
        notes=(*table.notes, *filter(None, [pointer])),
    )


def _number(spec: DataSpec) -> int:
    digits = str(spec.name).partition(":")[2].strip()
    if not (digits.isdecimal() and len(digits) < 10 and int(digits)):
        raise InputError(f"{spec.name}: give the number in the set's address at UCI, as in uci:53.")
    return int(digits)


def _with_declared_types(
    table: RawTable, described: dict[str, Variable], spec: DataSpec
) -> RawTable:
    """Columns of other types than UCI's four, such as dates, stay as text."""
    columns, nominal = dict(table.columns), set()
    no_numbers_needed = {
        table.find(name, key) for key in ("nominal", "drop") for name in getattr(spec, key)
    }
    for name, variable in described.items():
        kind = variable["type"]
        if kind not in ("Categorical", "Binary", "Integer", "Continuous"):
            continue
        marks = ["", "NaN", *spec.missing]
        if kind != "Categorical" or variable.get("missing_values") != "no":
            marks.append("?")
        if kind in ("Integer", "Continuous"):
            marks.append("NA")
        texts = columns[name]
        missing = pc.is_in(texts, pa.array(marks, pa.large_string()))
        words = np.flatnonzero(pc.invert(pc.or_(missing, pc.match_substring_regex(texts, _NUMBER))))
        if kind != "Categorical" and len(words) == 0:
            numbers = pc.if_else(missing, None, texts).cast(pa.float64())
            columns[name] = numbers.to_numpy(zero_copy_only=False)
            continue
        is_feature = variable["role"] == "Feature" and name not in no_numbers_needed
        if kind in ("Integer", "Continuous") and is_feature:
            raise InputError(
                f"{table.place(words[:1], name)}: UCI declares numbers, but here it holds"
                f" {quoted(str(texts[words[0]]))}. List that under `missing:`, or the column"
                " under `nominal:`."
            )
        columns[name] = pc.if_else(missing, "", texts)
        nominal.add(name)
    return replace(table, columns=columns, nominal=frozenset(nominal))


def _as_raw_table(source: str, fetched: Fetched) -> RawTable:
    names, declared = unique_names(fetched.header), fetched.num_instances
    columns: dict[str, Cells] = {
        name: pc.utf8_trim_whitespace(pa.array(values, TEXT))
        for name, values in zip(names, fetched.columns, strict=True)
    }
    rows = len(fetched.columns[0])
    notes = (
        [f"It has {rows:,} rows, though UCI declares {declared:,}."]
        if declared not in (None, rows)
        else []
    )
    return RawTable(source, columns, np.arange(rows) + 2, notes=tuple(notes))


def _cache_file(number: int) -> Path:
    return downloads_folder() / "uci" / f"{number}.json"


def _cached(number: int) -> Fetched | None:
    try:
        return Fetched.model_validate_json(_cache_file(number).read_bytes())
    except (OSError, ValueError):
        return None


def _fetch(number: int, pointer: str) -> Fetched:
    """Only a whole table is cached."""
    by_hand = f"You can also get the files from the set's page, and give their path. {pointer}"
    try:
        found = _fetch_ucirepo(number)
        frame, declared = found.data.original, found.metadata.num_instances
        fetched = Fetched(
            header=list(frame.columns),
            columns=[column.tolist() for _, column in frame.items()],
            variables=found.variables.filter(_DECLARED).astype("str").fillna("").to_dict("records"),
            num_instances=declared,
        )
    except ucimlrepo.fetch.DatasetNotFoundError as error:
        raise InputError(
            f"uci:{number}: ucimlrepo finds no table: {quoted(str(error), 200)}. {by_hand}"
        ) from None
    except InputError as error:
        raise InputError(*(f"uci:{number}: {each} {by_hand}" for each in error.problems)) from None
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(
            f"uci:{number}: the server's answer is cut short, lacks a declared column, or is not "
            f"in UCI's form ({shortened(repr(error), 200)}). Is a proxy or a login page in the way?"
        ) from None
    if len(frame) < (fetched.num_instances or 0):
        raise InputError(
            f"uci:{number}: the table has {len(frame):,} rows, and UCI declares {declared}. Was "
            f"the download cut short? Try again later. {by_hand}"
        )
    downloads.store(_cache_file(number), fetched.model_dump_json().encode())
    return fetched


def _fetch_ucirepo(number: int) -> Any:
    """ucimlrepo's function, with linsep's limits on downloads, and every value kept as written.

    It has no option for either: it calls `urlopen` with no time-out, and `read_csv` with pandas'
    defaults, which read the category NA as missing and 01 as 1. So its code runs with other values
    for those names. Its module is not changed, so other threads and callers are not affected.
    """
    original = ucimlrepo.fetch.fetch_ucirepo
    request = SimpleNamespace(urlopen=lambda url, context: BytesIO(_download(url)))
    names = original.__globals__ | {
        "API_BASE_URL": f"{downloads.uci_url()}/api/dataset",
        "urllib": SimpleNamespace(request=request, error=urllib.error),
        "pd": SimpleNamespace(read_csv=_read_as_text, DataFrame=pd.DataFrame),
    }
    return FunctionType(original.__code__, names)(name=None, id=number)


def _read_as_text(url: str) -> pd.DataFrame:
    """Unlike pandas, Arrow refuses a row that is cut short."""
    content, parsing = _download(url), csv.ParseOptions(newlines_in_values=True)
    names = csv.open_csv(pa.BufferReader(content), parse_options=parsing).schema.names
    as_text = csv.ConvertOptions(column_types=dict.fromkeys(names, TEXT))
    return csv.read_csv(pa.BufferReader(content), None, parsing, as_text).to_pandas()


def _download(url: str) -> bytes:
    if not url.startswith(("https://", "http://")):
        raise InputError(f"{quoted(url)} is no web address.")
    try:
        return downloads.with_retries(lambda: downloads.download(url))
    except downloads.NETWORK_ERRORS as error:
        raise InputError(
            f"the download failed: {downloads.cause(error)}. Try again later."
        ) from None
