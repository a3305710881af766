"""The keys that make today's reader read a file as format 1 runs read it."""

from typing import Any


def entry_as_read(entry: dict[str, Any], about: dict[str, Any]) -> dict[str, Any]:
    """`entry` is from the stored config's `datasets`, and `about` from run.json's own."""
    return entry
