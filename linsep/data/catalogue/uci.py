"""`uci:ID`: any set that UCI offers for import, read by the roles and types that UCI declares."""

import json
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from linsep.common.errors import InputError
from linsep.common.locations import downloads_folder
from linsep.data.building import build
from linsep.data.catalogue import downloads
from linsep.data.catalogue.entries import origin_of_uci
from linsep.data.columns.spelling import quoted
from linsep.data.dataset import Dataset
from linsep.data.formats.raw_table import Cells, RawTable, unique_names
from linsep.data.spec import DataSpec

Variable = dict[str, Any]  # name, role, type and missing_values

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
    table, variables = _cached(number) or _download(number, pointer)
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
    if number == 16 and (leak := table.named_like("Time")):
        left_out[leak] = "it gives the outcome away"
    return replace(
        _with_declared_types(table, described, spec),
        label=targets[0] if targets else None,
        left_out=left_out,
        notes=(pointer,) if pointer else (),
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


def _parsed(number: int, content: bytes, variables: list[Variable]) -> RawTable:
    """Every cell as text. Raises ValueError if this is not the table that was described."""
    header = csv.open_csv(pa.BufferReader(content)).schema.names
    names = unique_names(header)
    parsed = csv.read_csv(
        pa.BufferReader(content),
        csv.ReadOptions(column_names=names, skip_rows=1),
        csv.ParseOptions(newlines_in_values=True),
        csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
    )
    columns: dict[str, Cells] = {
        name: pc.utf8_trim_whitespace(parsed[name].combine_chunks()) for name in names
    }
    table = RawTable(f"uci:{number}", columns, np.arange(len(parsed)) + 2)
    if not len(parsed) or not any(table.named_like(v["name"]) for v in variables):
        raise ValueError("the table has no rows, or none of the declared columns")
    return table


def _cached(number: int) -> tuple[RawTable, list[Variable]] | None:
    path = downloads_folder() / "uci" / f"{number}.csv"
    try:
        variables = json.loads(path.with_suffix(".json").read_bytes())
        return _parsed(number, path.read_bytes(), variables), variables
    except (OSError, ValueError):
        return None


def _download(number: int, pointer: str) -> tuple[RawTable, list[Variable]]:
    try:
        answer = json.loads(_get(f"{downloads.uci_url()}/api/dataset?id={number}"))
        if answer["status"] != 200:
            message = quoted(answer.get("message", "not found"), 200)
            raise InputError(f"uci:{number}: UCI answers {message}. {pointer}")
        if not str(address := answer["data"]["data_url"]).startswith(("https://", "http://")):
            raise InputError(
                f"uci:{number}: UCI offers no table of this set for import. Download its files"
                f" from its page, and give their path. {pointer}"
            )
        variables = [
            {key: variable[key] for key in ("name", "role", "type")}
            | {"missing_values": variable.get("missing_values")}
            for variable in answer["data"]["variables"]
        ]
        content = _get(address)
        table = _parsed(number, content, variables)
    except InputError:
        raise
    except downloads.NETWORK_ERRORS as error:
        raise InputError(
            f"uci:{number}: the download failed: {downloads.cause(error)}. Try again later, or"
            f" fetch the file in another way and give its path. {pointer}"
        ) from None
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(
            f"uci:{number}: the server's answer is not in UCI's usual form ({error!r})."
            " Is a proxy or a login page in the way?"
        ) from None
    path = downloads_folder() / "uci" / f"{number}.csv"
    downloads.store(path, content)
    downloads.store(path.with_suffix(".json"), json.dumps(variables).encode())
    return table, variables


def _get(url: str) -> bytes:
    return downloads.with_retries(lambda: downloads.download(url))
