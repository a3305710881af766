"""From what a user names to a `Dataset`."""

import glob
import os
import re
from collections import Counter
from itertools import islice
from pathlib import Path, PurePath
from typing import TypeVar

from linsep.data.building import build
from linsep.data.catalogue.entries import ENTRIES
from linsep.data.catalogue.generators import GENERATORS
from linsep.data.catalogue.named_sets import load_named
from linsep.data.dataset import Dataset
from linsep.data.formats.files import read_table
from linsep.data.formats.pairs import join_pair
from linsep.data.limits import MAX_FILES
from linsep.data.spec import DataSpec, without_suffixes
from linsep.errors import InputError, suggest

Spec = TypeVar("Spec", bound=DataSpec)

# What lies beside data files in a folder: hidden and lock files, descriptions, configs and code.
_NOT_DATA = re.compile(
    r"(?i)[.~].*|(readme|licen[cs]e|makefile|index|thumbs|desktop)(\.(txt|db|ini))?"
    r"|.*\.(md|rst|names|info|docx?|pdf|html?|tex|png|jpe?g|ya?ml|toml|json|log|bak|py|ipynb|[mr]|sh)"
)
_FILE_KEYS = ("test", "header", "delimiter", "decimal", "encoding", "sheet")


def expand(spec: Spec, base: Path) -> list[Spec]:
    """One spec for each file of a folder or glob, in order. Paths stay relative to `base`."""
    spec = _settled(spec, base)
    if spec.path is None or (paths := _files(spec.path, base)) is None:
        return [spec]
    if spec.test is not None:
        raise InputError(f"{spec.path}: `test:` goes with one training file, not a folder or glob.")
    stems = [without_suffixes(PurePath(path)).name for path in paths]
    uses, title = Counter(stems), spec.title or spec.name
    names = [stem if uses[stem] == 1 else path for stem, path in zip(stems, paths, strict=True)]
    return [
        spec.model_copy(update={"path": path, "title": f"{title} {name}" if title else name})
        for path, name in zip(paths, names, strict=True)
    ]


def load(spec: DataSpec, base: Path) -> Dataset:
    """Raises one InputError with all that is wrong."""
    spec = _settled(spec, base)
    name = str(spec.name).lower()
    if spec.path is None and name not in ENTRIES and not name.startswith("uci:"):
        hint = suggest(name, ENTRIES, most_listed=len(ENTRIES))
        raise InputError(f"There is no data set or file '{spec.name}'. {hint}")
    if spec.params and (spec.path or name not in GENERATORS):
        raise InputError(f"{spec.path or name}: `params:` is for {', '.join(GENERATORS)}.")
    if spec.path is not None:
        return _load_file(spec, spec.path, base)
    if misplaced := [key for key in _FILE_KEYS if getattr(spec, key) is not None]:
        raise InputError(f"{name}: `{misplaced[0]}:` is for data given by `path:`.")
    if name in ENTRIES:
        return load_named(name, spec)
    from linsep.data.catalogue.uci import read_uci

    return build(read_uci(spec), spec)


def _load_file(spec: DataSpec, path: str, base: Path) -> Dataset:
    if (paths := _files(path, base)) is not None:
        raise InputError(f"{path}: this is a folder or glob. Name one file, such as {paths[0]}.")
    tables, problems = [], list[str]()
    for source in filter(None, (path, spec.test)):
        try:
            tables.append(read_table(_located(source, base), source, spec))
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(*problems)
    return build(join_pair(*tables) if spec.test else tables[0], spec)


def _settled(spec: Spec, base: Path) -> Spec:
    """A name that is not the catalogue's, but is a file's or folder's, is a path."""
    name = str(spec.name)
    if spec.path is None and name not in ENTRIES and os.path.exists(_located(name, base)):
        return spec.model_copy(update={"name": None, "path": name})
    return spec


def _files(pattern: str, base: Path) -> list[str] | None:
    """The data files of a folder or glob; None if `pattern` is meant as one file."""
    place = _located(pattern, base)
    if os.path.isdir(place):
        wanted = f"{glob.escape(os.path.expanduser(pattern))}/*"
    elif not os.path.exists(place) and re.search(r"[*?\[]", pattern):
        # Brackets in a folder's name are part of the name.
        parts = PurePath(os.path.expanduser(pattern)).parts
        literal = max(
            n for n in range(len(parts)) if os.path.exists(base.joinpath(*parts[:n])) or not n
        )
        wanted = str(PurePath(*map(glob.escape, parts[:literal]), *parts[literal:]))
    else:
        return None
    matches = (PurePath(match) for match in glob.iglob(wanted, root_dir=base, recursive=True))
    files = (m for m in matches if not _NOT_DATA.fullmatch(m.name) and (base / m).is_file())
    found = sorted(file.as_posix() for file in islice(files, MAX_FILES + 1))
    if not found:
        raise InputError(f"{pattern}: there are no data files at {place}.")
    if len(found) > MAX_FILES:
        raise InputError(f"{pattern}: there are over {MAX_FILES:,} files. Narrow it with a glob.")
    return found


def _located(path: str, base: Path) -> Path:
    return base / os.path.expanduser(path)
