"""The files that `linsep export` writes, in a run's folder or in one of the user's."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from linsep.store.swap import Checksums, OwnFiles, listed_in

EXPORT_FOLDER = "export"
_MANIFEST = ".linsep-export.json"
# Exports of format 1 have no manifest, and are known by their names and headers.
_FORMAT_1 = {
    "*_folds.csv": b"row,class,fold_in_repeat_0",
    "*_predictions.csv": b"algorithm,noise_kind,noise_share,noise_scale,noise_on_test,repeat,",
}


def write_exports(folder: Path, fill: Callable[[Path], None]) -> list[Path]:
    """Put what `fill` writes in place of the earlier export. No other file is overwritten."""
    own = OwnFiles(folder, _MANIFEST, lambda _: _of_format_1(folder))
    fields: dict[str, Any] = {}
    with own.locked():
        own.replace(fill, fields)
    return [folder / name for name in fields["files"] if name != _MANIFEST]


def exported_files(run_folder: Path) -> Checksums:
    """What was exported into a run's own folder, by path within that folder."""
    folder = run_folder / EXPORT_FOLDER
    files = _of_format_1(folder) | listed_in(folder / _MANIFEST)
    files.pop(_MANIFEST, None)
    return {f"{EXPORT_FOLDER}/{name}": recorded for name, recorded in files.items()}


def _of_format_1(folder: Path) -> Checksums:
    if (folder / _MANIFEST).exists():
        return {}
    found: Checksums = {}
    for pattern, header in _FORMAT_1.items():
        for path in filter(Path.is_file, folder.glob(pattern)):
            with path.open("rb") as file:
                if file.read(len(header)) == header:
                    found[path.name] = None
    return found
