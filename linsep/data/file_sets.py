"""From an entry under `datasets` to one entry for each data set: folders, globs and suites."""

import glob
import os
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path, PurePath
from typing import TypeVar

from linsep.common.errors import InputError
from linsep.data.catalogue.entries import expand_suite, shadows_files
from linsep.data.formats.files import NOT_DATA
from linsep.data.formats.joining import fold_sets, without_fold
from linsep.data.limits import MAX_FILES
from linsep.data.spec import FILE_KEYS, DataSpec, without_suffixes

Spec = TypeVar("Spec", bound=DataSpec)


def expand(spec: Spec, base: Path) -> list[Spec]:
    """One spec for each data set, in order. Paths stay relative to `base`."""
    if spec.frame is not None:
        return [spec]
    if (members := expand_suite(spec)) is not None:
        return members
    name = str(spec.name)
    if spec.path is None and not shadows_files(name) and os.path.exists(located(name, base)):
        spec = spec.model_copy(update={"name": None, "path": name})
    if spec.path is None or (paths := _files(spec.path, base)) is None:
        return [spec]
    if second_files := [key for key in FILE_KEYS[1:] if getattr(spec, key) is not None]:
        raise InputError(
            f"{spec.path}: `{second_files[0]}:` goes with one file, not a folder or glob."
        )
    # The folds of a set go by their first file.
    sets = {} if spec.given_folds is False else {files[0]: files for files in fold_sets(paths)}
    later_folds = {path for files in sets.values() for path in files[1:]}
    paths = [path for path in paths if path not in later_folds]
    stems = [without_suffixes(PurePath(without_fold(p) if p in sets else p)).name for p in paths]
    uses, title = Counter(stems), spec.title or spec.name
    specs = []
    for stem, path in zip(stems, paths, strict=True):
        name = stem if uses[stem] == 1 else path
        if title:
            name = title if len(paths) == len(sets) == 1 else f"{title} {name}"
        folds = {"given_folds": True} if path in sets else {}
        specs.append(spec.model_copy(update={"path": path, "title": name} | folds))
    return specs


def located(path: str, base: Path) -> Path:
    return base / os.path.expanduser(path)


def _files(pattern: str, base: Path) -> list[str] | None:
    """The data files of a folder or glob; None if `pattern` is meant as one file."""
    place = located(pattern, base)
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
    files = (file for match in matches for file in _data_files(match, base))
    found = sorted(set(islice(files, 20 * MAX_FILES + 1)))
    if not found:
        raise InputError(f"{pattern}: there are no data files at {place}.")
    if len(found) - sum(len(files) - 1 for files in fold_sets(found)) > MAX_FILES:
        raise InputError(f"{pattern}: there are over {MAX_FILES:,} files. Narrow it with a glob.")
    return found


def _data_files(match: PurePath, base: Path) -> Iterator[str]:
    """The file itself, or the folds in a folder such as KEEL's iris-5-fold."""
    if NOT_DATA.fullmatch(match.name):
        return
    if (base / match).is_file():
        yield match.as_posix()
    elif match.name.endswith(("-fold", "dobscv")) and (base / match).is_dir():
        for files in fold_sets(os.listdir(base / match)):
            yield from ((match / file).as_posix() for file in files)
