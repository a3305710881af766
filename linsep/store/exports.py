"""The files that `linsep export` writes."""

from pathlib import Path

from linsep.store.publish import Fill, write_outputs


def write_exports(folder: Path, fill: Fill) -> list[Path]:
    return write_outputs(folder, "export", fill)
