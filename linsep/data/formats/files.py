"""Open a data file, unpack it, and hand it to its format's reader.

Readers are imported when they are needed, since some of their libraries are slow to start.
"""

import bz2
import gzip
import lzma
import os
import re
import zipfile
from collections.abc import Callable, Sequence
from io import BytesIO
from pathlib import Path, PurePath
from typing import Any

from linsep.data import limits
from linsep.data.formats.delimited import read_delimited
from linsep.data.formats.raw_table import RawTable
from linsep.data.spec import DataSpec
from linsep.errors import InputError, suggest

_UNPACKERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_LIBSVM_ROW = re.compile(r"\s*([+-]?[\d.]+\s+)?(qid:\d+\s+)?\d+:[-+\d.e]+(\s+\d+:|\s*$|\s*#)")


def read_table(path: Path, source: str, spec: DataSpec, known: Sequence[str] = ()) -> RawTable:
    """`source` is the path as the user wrote it, and `known` any names expected in a header."""
    if not os.path.isfile(path):
        near = [file.name for file in path.parent.iterdir()] if os.path.isdir(path.parent) else []
        hint = suggest(path.name, near, most_listed=5) if near else f"It was looked for at {path}."
        raise InputError(f"{source}: there is no such file. {hint}")
    try:
        name, content = unpack(path, source)
        return _read(source, PurePath(name).suffix.lower(), content, spec, known)
    except InputError:
        raise
    except Exception as error:  # each library has errors of its own for a damaged file
        raise InputError(
            f"{source}: it cannot be read ({type(error).__name__}: {error}). If it is damaged,"
            " save it again; and see that its extension fits its format."
        ) from error


def unpack(path: Path, source: str) -> tuple[str, bytes]:
    """The file's name and content, less any compression."""
    limits.check_bytes(source, path.stat().st_size)
    suffix = path.suffix.lower()
    if suffix in _UNPACKERS:
        with _UNPACKERS[suffix](path) as file:
            size = file.seek(limits.MAX_BYTES + 1)  # unpacks without keeping anything
            limits.check_bytes(source, size)
            file.seek(0)
            return path.stem, file.read()
    if suffix != ".zip":
        return path.name, path.read_bytes()
    with zipfile.ZipFile(path) as archive:
        members = [m for m in archive.infolist() if not re.search(r"(^|/)\.|/$", m.filename)]
        if len(members) != 1:
            raise InputError(f"{source}: it holds {len(members)} files. Unpack it, and name one.")
        limits.check_bytes(source, members[0].file_size)
        return members[0].filename, archive.read(members[0])


def _read(
    source: str, suffix: str, content: bytes, spec: DataSpec, known: Sequence[str]
) -> RawTable:
    if not content:
        raise InputError(f"{source}: the file is empty.")
    if suffix in (".xlsx", ".xlsm", ".npz"):
        with zipfile.ZipFile(BytesIO(content)) as archive:
            limits.check_bytes(source, sum(member.file_size for member in archive.infolist()))
    match suffix:
        case ".xlsx" | ".xlsm":
            from linsep.data.formats.workbook import read_workbook

            return read_workbook(source, content, spec, known)
        case ".parquet" | ".pq":
            from linsep.data.formats.parquet import read_parquet

            return read_parquet(source, content)
        case ".npz" | ".mat":
            from linsep.data.formats.arrays import read_mat, read_npz

            return (read_npz if suffix == ".npz" else read_mat)(source, content)
        case ".xls" | ".ods" | ".json" | ".jsonl" | ".npy" | ".pkl" | ".sav" | ".rds" | ".tar":
            raise InputError(f"{source}: {suffix} files are not read. Save it as CSV or xlsx.")
    return _read_text(source, _lines(source, content, spec.encoding), spec, known)


def _lines(source: str, content: bytes, encoding: str | None) -> list[str]:
    import chardet

    limits.check_shape(source, content.count(b"\n"), 1)
    encoding = encoding or chardet.detect(
        content, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(content)
    ).get("encoding")
    if encoding is None:
        raise InputError(f"{source}: it is not text, and its extension names no known format.")
    try:
        text = content.decode(encoding)
    except (UnicodeError, LookupError) as error:
        raise InputError(f"{source}: {error}. Give the right `encoding:`.") from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _read_text(source: str, lines: list[str], spec: DataSpec, known: Sequence[str]) -> RawTable:
    opening = [line for line in lines[:2000] if line.strip()[:1] not in ("", "%", "#")][:20]
    if opening and opening[0].strip().lower().startswith(("@relation", "@attribute")):
        from linsep.data.formats.arff import read_arff

        return read_arff(source, lines)
    with_pairs = [line for line in opening if len(line.split()) > 1 or ":" in line]
    if 2 * sum(bool(_LIBSVM_ROW.match(line)) for line in with_pairs) > len(with_pairs):
        from linsep.data.formats.libsvm import read_libsvm

        return read_libsvm(source, lines)
    return read_delimited(source, lines, spec, known)
