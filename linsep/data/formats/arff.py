"""Weka's ARFF, and KEEL's dialect of it."""

import re

import arff
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linsep.data.formats.raw_table import TEXT, RawTable, unique_names
from linsep.data.limits import check_shape
from linsep.errors import InputError

_ATTRIBUTE = re.compile(r"""(?i)\s*@attribute\s+("[^"]*"|'[^']*'|[^\s{]+)\s*(.*)""")
_ROLE = re.compile(r"(?i)\s*@(input|output)s?\s+(.*)")


def read_arff(source: str, lines: list[str]) -> RawTable:
    data = next((n for n, line in enumerate(lines) if line.strip().lower()[:5] == "@data"), None)
    if data is None:
        raise InputError(f"{source}: an ARFF or KEEL file needs an @data line above its rows.")
    head, body = lines[:data], lines[data + 1 :]
    rows = [n for n, line in enumerate(body, data + 2) if line.strip()[:1] not in ("", "%")]
    if not rows:
        raise InputError(f"{source}: there are no rows below @data.")
    check_shape(source, len(rows), sum(bool(_ATTRIBUTE.match(line)) for line in head), slow=True)
    try:
        gaps_marked = (line.replace("<null>", "?") for line in body)
        parsed = arff.load([*map(_plain_arff, head), "@data", *gaps_marked])
    except arff.ArffException as error:
        raise InputError(f"{source}, row {error.line}: {error} Mend the line.") from None

    names = unique_names([name for name, _ in parsed["attributes"]])
    columns = {
        name: pc.utf8_trim_whitespace(pa.array(cells, TEXT).fill_null(""))
        for name, cells in zip(names, zip(*parsed["data"], strict=True), strict=True)
    }
    kinds = zip(names, parsed["attributes"], strict=True)
    roles = {
        found[1].lower(): [name.strip(" '\"") for name in found[2].split(",")]
        for found in map(_ROLE.match, head)
        if found
    }
    label = next((name for name in roles.get("output", []) if name in columns), None)
    inputs = {*roles.get("input", names), label}
    return RawTable(
        source,
        columns,
        np.array(rows),
        label=label,
        nominal=frozenset(name for name, (_, kind) in kinds if isinstance(kind, list)),
        left_out={name: "it is not among the @inputs" for name in names if name not in inputs},
    )


def _plain_arff(line: str) -> str:
    """A header line without KEEL's additions.

    Numbers and dates are passed on as text, so that they are checked like those of any other
    file. The library would cut a fraction off a value declared as an integer.
    """
    if line.strip().lower().startswith("@relation"):
        return "@relation data"
    if found := _ATTRIBUTE.match(line):
        name, kind = found[1], found[2].strip()
        return f"@attribute {name} {kind if kind.startswith('{') else 'string'}"
    return ""
