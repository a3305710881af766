"""The file that a command's `--out` names. It replaces only what that command wrote, unedited.

A CSV file has no room for a signature, so the cache keeps a receipt for each content written.
"""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from linsep.common.atomic import write_atomically
from linsep.common.errors import InputError
from linsep.common.locations import cache_folder


def check_out(out: Path, command: str, inputs: Iterable[Path], column: str | None = None) -> None:
    """Refuse a wrong `out` before the work starts.

    A table that has the command's own `column` is left for `write_out` to judge.
    """
    if out.is_dir():
        raise InputError(f"--out {out}: this is a folder. Name a file.")
    if not out.is_file():
        return
    if any(path.is_file() and out.samefile(path) for path in inputs):
        raise InputError(f"--out {out}: this would overwrite an input. Name a new file.")
    with out.open("rb") as file:
        has_column = column is not None and column.encode() in file.readline()
    if not has_column:
        _require_own(out, command)


def write_out(out: Path, command: str, content: bytes) -> None:
    written = hashlib.sha256(content).hexdigest()
    if out.exists() and not out.is_file():  # such as /dev/null or a named pipe
        out.write_bytes(content)
        return
    if out.exists():
        _require_own(out, command, unless=written)
    write_atomically(out.resolve(), content)
    with suppress(OSError):  # without it, the next command asks for another name
        write_atomically(_receipt(written, command), b"")


def _require_own(out: Path, command: str, unless: str = "") -> None:
    with out.open("rb") as file:
        found = hashlib.file_digest(file, "sha256").hexdigest()
    if out.stat().st_size and found != unless and not _receipt(found, command).exists():
        raise InputError(
            f"--out {out}: this would overwrite an input or other file that linsep did not write"
            f" here with `{command}`, or one that was edited since. Name a new file, or delete"
            " this one."
        )


def _receipt(digest: str, command: str) -> Path:
    return cache_folder() / "whereabouts" / f"{digest}.{command}"
