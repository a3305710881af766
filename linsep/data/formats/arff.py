"""Weka's ARFF, and KEEL's dialect of it.

As in Weka, any run of commas, spaces and tabs parts two values, and % starts a comment.
"""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linsep.common.errors import InputError
from linsep.data.columns.spelling import quoted
from linsep.data.formats.raw_table import DATES, TEXT, RawTable, column_words, unique_names
from linsep.data.limits import check_shape

_QUOTED = r"""'(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?"""
_TOKEN = re.compile(rf"{_QUOTED}|%.*|[{{}}]|[^\s,{{}}%]++")
_NEEDS_TOKENS = re.compile(r"""['"%{}]""")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
_NUMERIC = ("numeric", "real", "integer")
_KIND = re.compile(r"(?i)numeric|real|integer|string|date")


@dataclass(frozen=True)
class _Attribute:
    name: str
    kind: str  # nominal, numeric, real, integer, string or date
    values: tuple[str, ...] = ()


def is_arff(opening: list[str]) -> bool:
    return any(line.strip().lower().startswith(("@relation", "@attribute")) for line in opening)


def read_arff(source: str, lines: list[str], codes_are_numbers: bool = False) -> RawTable:
    data = next((n for n, line in enumerate(lines) if line.strip().lower()[:5] == "@data"), None)
    if data is None:
        raise InputError(f"{source}: an ARFF or KEEL file needs an @data line above its rows.")
    attributes, roles = [], dict[str, list[str]]()
    for number, line in enumerate(lines[:data], 1):
        keyword, *tokens = _tokens(line) or [""]
        if keyword.lower() == "@attribute":
            attributes.append(_attribute(f"{source}, row {number}", line, tokens))
        elif keyword.lower().rstrip("s") in ("@input", "@output"):
            roles[keyword.lower().rstrip("s")] = [" ".join(_unquoted(t).split()) for t in tokens]
    body = enumerate(lines[data + 1 :], data + 2)
    rows = {number: line for number, line in body if line.lstrip(" \t,")[:1] not in ("", "%")}
    if not rows or not attributes:
        raise InputError(f"{source}: it needs @attribute lines, and rows below @data.")
    check_shape(source, len(rows), len(attributes), slow=True)

    zeros = [attribute.values[0] if attribute.values else "0" for attribute in attributes]
    cells = pa.array(
        [_row(f"{source}, row {number}", line, zeros) for number, line in rows.items()],
        pa.large_list(TEXT),
    ).flatten()
    described = dict(zip(unique_names([each.name for each in attributes]), attributes, strict=True))
    starts = np.arange(len(rows)) * len(attributes)
    inputs = roles.get("@input", [])
    inputs = inputs if set(inputs) <= described.keys() else []
    others = [name for name in described if name not in inputs] if inputs else []
    # KEEL's own files sometimes give another name under @outputs than under @attribute.
    outputs = [name for name in roles.get("@output", []) if name in described]
    label = outputs[0] if outputs else others[0] if len(others) == 1 else None
    textual = ("nominal",) if codes_are_numbers else ("nominal", "string")
    table = RawTable(
        source,
        {
            name: _column(cells.take(starts + position), attribute)
            for position, (name, attribute) in enumerate(described.items())
        },
        np.array(list(rows)),
        label=label,
        usual_label=next((name for name in reversed(described) if described[name].values), None),
        inputs=frozenset(inputs),
        nominal=frozenset(name for name, each in described.items() if each.kind in textual),
        numeric=frozenset(name for name, each in described.items() if each.kind in _NUMERIC),
        left_out={name: DATES for name, each in described.items() if each.kind == "date"}
        | {name: "it is not among the @inputs" for name in others if label},
    )
    for name in table.columns:
        if described[name].values:
            _refuse_undeclared(table, name, described[name].values)
    return table


def _tokens(line: str) -> list[str]:
    if not _NEEDS_TOKENS.search(line):
        return line.replace(",", " ").split()
    return [token for token in _TOKEN.findall(line) if token[0] != "%"]


def _unquoted(token: str) -> str:
    if token[:1] not in ("'", '"'):
        return token
    text = token[1:].removesuffix(token[0])
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), text).strip()


def _attribute(place: str, line: str, tokens: list[str]) -> _Attribute:
    if len(tokens) > 2 and tokens[1] == "{" and "}" in tokens[3:]:
        values = [_unquoted(token) for token in tokens[2 : tokens.index("}", 3)]]
        # KEEL leaves the quotes off values that hold spaces.
        phrases = line.partition("{")[2].partition("}")[0].split(",")
        return _Attribute(_unquoted(tokens[0]), "nominal", (*values, *map(str.strip, phrases)))
    if len(tokens) > 1 and (kind := _KIND.match(tokens[1])):
        return _Attribute(_unquoted(tokens[0]), kind[0].lower())
    raise InputError(
        f"{place}: {quoted(line.strip())} is not read. Write a name, in quotes if it holds spaces,"
        " and then numeric, string, date or a list such as {yes, no}."
    )


def _row(place: str, line: str, zeros: list[str]) -> list[str]:
    """The row's values, still in any quotes. `zeros` are those that a sparse row leaves out."""
    tokens = _tokens(line)
    if tokens[-3:-2] == ["{"] and tokens[-1] == "}":
        if tokens[-2] not in ("1", "1.0"):
            raise InputError(
                f"{place}: {{{tokens[-2]}}} is a row weight, and linsep weighs all rows alike."
                " Remove the weights."
            )
        del tokens[-3:]
    if tokens[:1] == ["{"]:
        return _sparse_row(place, tokens, zeros)
    if len(tokens) == len(zeros):
        return tokens
    if len(phrases := line.split(",")) == len(zeros) and not _NEEDS_TOKENS.search(line):
        return [phrase.strip() for phrase in phrases]
    raise InputError(
        f"{place}: {quoted(line.strip())} has {len(tokens):,} values, and there are"
        f" {len(zeros):,} attributes. Write ? for a missing value, and quote text with spaces."
    )


def _sparse_row(place: str, tokens: list[str], zeros: list[str]) -> list[str]:
    row, indices = list(zeros), tokens[1:-1:2]
    in_range = all(i.isdecimal() and len(i) < 10 and int(i) < len(row) for i in indices)
    if tokens[-1] != "}" or len(tokens) % 2 or not in_range or len(set(indices)) < len(indices):
        raise InputError(
            f"{place}: a sparse row is written {{index value, …}}, with each index from 0 to"
            f" {len(row) - 1:,} at most once. Correct the row."
        )
    for index, value in zip(indices, tokens[2:-1:2], strict=True):
        row[int(index)] = value
    return row


def _column(tokens: pa.Array, attribute: _Attribute) -> pa.Array:
    if attribute.kind in _NUMERIC and not any(
        pc.starts_with(tokens, quote).true_count for quote in "'\""
    ):
        return tokens
    missing = {"?", "<null>"}.difference(attribute.values)
    encoded = tokens.dictionary_encode()
    texts = ["" if token == "?" else _unquoted(token) for token in encoded.dictionary.to_pylist()]
    return pa.array(["" if text in missing else text for text in texts], TEXT).take(encoded.indices)


def _refuse_undeclared(table: RawTable, name: str, values: tuple[str, ...]) -> None:
    cells = table.columns[name]
    declared = np.asarray(pc.is_in(cells, pa.array(["", *values], TEXT)))
    if len(others := np.flatnonzero(~declared)):
        raise InputError(
            f"{table.place(others, name)}: {quoted(str(cells[others[0]]))} is not among the values"
            f" that @attribute lists for {column_words(name)}. Correct it, or add it to the list."
        )
