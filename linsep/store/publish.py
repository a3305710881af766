"""Every folder that linsep writes, under one rule: only the same experiment or command replaces.

A manifest lists what was written: run.json for a run, study.json for a study, and a hidden file for
each other command. A file that the manifest does not list is never replaced. A run or a study also
replaces its manifest only if it is the same experiment, as `Maker` decides.
"""

import filecmp
import json
import os
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from linsep.common.errors import InputError
from linsep.store.info import RunInfo
from linsep.store.run import StoredRun, read_info
from linsep.store.swap import (
    Checksums,
    OwnFiles,
    copy_files,
    is_unedited,
    listed_in,
    refuse_to_overwrite,
)

FAILED_RUN, EXPORT_FOLDER = "failed-run", "export"
RUN_MANIFEST, _DETAILS = "run.json", "details.json.gz"
_ALWAYS_WRITTEN = ("README.md", "report.html", "scores.csv", "datasets.csv", "config.yaml")

Fill = Callable[[Path], None]  # writes the new files into the folder that it is given


@dataclass(frozen=True)
class Maker:
    """The experiment, and the command, that a run's folder comes from."""

    name: str
    command: str = "run"
    # Hashes, each of which identifies the config. None for a rerun, a merge or an earlier release.
    origins: list[str] | None = None
    columns: Mapping[str, list[str]] = field(default_factory=dict)  # by data set
    labels: list[str] = field(default_factory=list)

    @classmethod
    def of_run(cls, info: RunInfo, command: str) -> Self:
        """For a command that has no config file, such as `merge`."""
        return cls.in_manifest(info.as_json() | {"made_by": {"command": command}})

    @classmethod
    def in_manifest(cls, fields: Mapping[str, Any]) -> Self:
        made_by = fields.get("made_by", {})
        return cls(
            fields.get("name") or fields.get("title", ""),  # a study has a title
            made_by.get("command", "run"),
            made_by.get("origins"),
            {each["name"]: each["columns"] for each in fields.get("datasets", [])},
            [each["label"] for each in fields.get("algorithms", [])],
        )

    @property
    def made_by(self) -> dict[str, object]:
        """What run.json records, beyond the name, data sets and methods that it has anyway."""
        return {"command": self.command, "origins": self.origins}

    def may_replace(self, earlier: Self) -> bool:
        """The same command, name and config. Where no config is identified, the content decides."""
        if (self.command, self.name) != (earlier.command, earlier.name):
            return False
        if earlier.origins is None or not (self.origins or earlier.origins):
            return self == earlier or self._overlaps(earlier)
        return any(origin in earlier.origins for origin in self.origins or [])

    def _overlaps(self, earlier: Self) -> bool:
        """Whether both share a method and a data set.

        Columns are compared too, since all data frames have the same default name.
        """
        return bool({*self.labels} & {*earlier.labels}) and any(
            {*columns} & {*earlier.columns.get(name, [])} for name, columns in self.columns.items()
        )


def open_run(folder: Path) -> StoredRun:
    _own_files(folder).recover()
    return StoredRun.read(folder)


def maker_of(folder: Path) -> Maker | None:
    """None if the folder holds no run."""
    _own_files(folder).recover()
    return _maker_in(folder, RUN_MANIFEST)


def check_destination(folder: Path, maker: Maker, replace: bool) -> None:
    """Refuse, before any work, a folder that this experiment must not write to."""
    _own_files(folder).recover()
    _check(folder, maker, replace, RUN_MANIFEST)


def publish(
    folder: Path,
    fields: dict[str, Any],
    fill: Fill,
    replace: bool = False,
    keep: Collection[str] = (),
    manifest: str = RUN_MANIFEST,
) -> None:
    """Write a run or a study in place of all its earlier files but `keep`.

    `fields` become the manifest. `replace` allows a folder that holds another experiment.
    """
    own = _own_files(folder, manifest)
    with own.locked():
        _check(folder, Maker.in_manifest(fields), replace, manifest)
        own.replace(fill, fields, keep)


def write_outputs(folder: Path, command: str, fill: Fill) -> list[Path]:
    """Write a command's files in place of those that it wrote there before, and list them."""
    _check_writable(folder)
    own = OwnFiles(folder, _manifest_of(command))
    fields: dict[str, Any] = {}
    with own.locked():
        # Earlier releases listed the files of `stats` as an export's.
        if "report.html" in listed_in(shared := folder / _manifest_of("export")):
            _hand_over(shared, folder / _manifest_of("stats"))
        own.replace(fill, fields)
    return [folder / name for name in fields["files"] if name != own.manifest]


def copy_report(folder: Path, staging: Path, report_key: str) -> bool:
    """Within `fill`: complete the staged files with the earlier report, if it would be the same."""
    if not (folder / RUN_MANIFEST).is_file() or read_info(folder).get("report_key") != report_key:
        return False
    files = listed_in(folder / RUN_MANIFEST)
    lacking = [name for name in files if name != RUN_MANIFEST and not (staging / name).exists()]
    own = _own_files(folder)
    if not all(own.holds(name) and is_unedited(folder / name, files[name]) for name in lacking):
        return False
    copy_files(lacking, folder, staging)
    return True


def remove_run(folder: Path) -> None:
    """Delete what linsep wrote in a folder, if it holds a run."""
    if (folder / RUN_MANIFEST).is_file():
        own = _own_files(folder)
        with own.locked():
            own.remove()
        with suppress(OSError):
            folder.rmdir()


def _manifest_of(command: str) -> str:
    return f".linsep-{command}.json"


def _hand_over(manifest: Path, new_manifest: Path) -> None:
    files = listed_in(manifest)
    files.pop(manifest.name, None)
    new_manifest.write_text(json.dumps({"files": [*files], "checksums": files}), encoding="utf-8")
    manifest.unlink()


def _own_files(folder: Path, manifest: str = RUN_MANIFEST) -> OwnFiles:
    def outdated_exports(new: Path) -> Checksums:
        before, after = folder / _DETAILS, new / _DETAILS
        if not after.is_file() or (before.is_file() and filecmp.cmp(before, after, False)):
            return {}
        files = listed_in(folder / EXPORT_FOLDER / _manifest_of("export"))
        # Predictions that were made from the export are still checked against its conditions.
        staying = _manifest_of("export"), "conditions.json"
        return {f"{EXPORT_FOLDER}/{name}": files[name] for name in files if name not in staying}

    return OwnFiles(folder, manifest, outdated_exports)


def _maker_in(folder: Path, manifest: str) -> Maker | None:
    if not (path := folder / manifest).exists():
        return None
    try:
        fields = read_info(folder) if manifest == RUN_MANIFEST else json.loads(path.read_bytes())
        return Maker.in_manifest(fields)
    except (json.JSONDecodeError, UnicodeError, AttributeError, KeyError, TypeError):
        raise InputError(f"{path}: cannot be read. Restore it, or choose another --out.") from None


def _check_writable(folder: Path) -> None:
    existing = next(path for path in [folder, *folder.absolute().parents] if path.exists())
    if not existing.is_dir() or not os.access(existing, os.W_OK):
        raise InputError(f"{existing}: not a folder that can be written to. Choose another --out.")


def _check(folder: Path, maker: Maker, replace: bool, manifest: str) -> None:
    _check_writable(folder)
    if (earlier := _maker_in(folder, manifest)) is None:
        refuse_to_overwrite(folder, _ALWAYS_WRITTEN)
    elif not replace and not maker.may_replace(earlier):
        if earlier.name != maker.name:
            held = f"the results of '{earlier.name}', and this is '{maker.name}'"
        elif earlier.command != maker.command:
            held = f"the results of `linsep {earlier.command}`"
        else:
            held = f"the results of another config that is also called '{maker.name}'"
        raise InputError(f"{folder} holds {held}. Choose another --out, or pass --replace.")
