"""The keys that make today's reader read a file as format 1 runs read it."""

import re
from typing import Any

# Format 1 read these as missing even where a file declared them as categories.
_MISSING = ("?", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "<null>")
_VARIABLE_NOTE = re.compile(r"(?:In .*: )?The (?:features are|table is) '(.*)'(?:, with a .*)?\.")


def entry_as_read(entry: dict[str, Any], about: dict[str, Any]) -> dict[str, Any]:
    """`entry` is from the stored config's `datasets`, and `about` from run.json's own."""
    if "path" not in entry and not entry["name"].lower().startswith("uci:"):
        return entry
    as_read = {"groups": False} | entry
    as_read |= {
        "label": about["label"],
        "columns": about["columns"],
        "missing": [*entry.get("missing", []), *_MISSING],
        "class_spellings": "merged",
        "duplicates": "independent",
    }
    if "path" not in entry:
        return as_read
    notes = filter(None, map(_VARIABLE_NOTE.fullmatch, about["notes"]))
    variables = list(dict.fromkeys(note[1] for note in notes))
    return as_read | {"codes": "numbers", "merged_cells": "empty", "variables": variables}
