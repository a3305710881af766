"""The files in the cache that linsep wrote. LINSEP_CACHE may name a folder that holds others."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from linsep.common import locations
from linsep.data.catalogue.entries import TABLES

DOWNLOADS = "downloads"
_PARTIAL = r"(.+/)?\.?[0-9a-f]{32}\.partial"
_TASK = r"([0-9a-f]{2})/\1[0-9a-f]{62}\.gz"
_IN_HASHED_FOLDER = r"[0-9a-f]{16}/.+"
_FROM_UCI = r"uci/\d+\.(csv|json)"
_DOWNLOADED_BY_FORMAT_1 = (
    r"optdigits/optdigits\.(tra|tes)|vehicle/xa[a-i]\.dat"
    r"|iris/iris\.data|wdbc/wdbc\.data|ionosphere/ionosphere\.data"
)


def cached_files() -> dict[str, list[Path]]:
    originals = [re.escape(f"{t.name}/{t.download.file}") for t in TABLES.values() if t.download]
    return {
        "tasks": _matching(locations.tasks_folder(), _TASK),
        "notes of finished runs": _matching(locations.runs_folder(), r"[0-9a-f]{64}\.json"),
        "plug-in files": _matching(locations.plugins_folder(), _IN_HASHED_FOLDER),
        "files of compiled code": _matching(locations.compiled_folder(), _IN_HASHED_FOLDER),
        DOWNLOADS: _matching(
            locations.downloads_folder(), _FROM_UCI, _DOWNLOADED_BY_FORMAT_1, *originals
        ),
    }


def delete(files: Iterable[Path]) -> None:
    """The folders that they leave empty go too."""
    folders: set[Path] = set()
    for file in files:
        file.unlink(missing_ok=True)
        folders.update(file.relative_to(locations.cache_folder()).parents[:-1])
    for folder in sorted(folders, reverse=True):
        with suppress(OSError):
            (locations.cache_folder() / folder).rmdir()


def _matching(folder: Path, *patterns: str) -> list[Path]:
    own = re.compile("|".join([*patterns, _PARTIAL]))
    named = (
        path for path in folder.rglob("*") if own.fullmatch(path.relative_to(folder).as_posix())
    )
    return [path for path in named if path.is_file()]
