"""The zip for a referee: a run's folder, in its own format, from which `linsep rerun` works.

Whatever has a value for each row of the user's own data stays out unless they ask: their files, the
run's copies of data frames, predictions, and details.json.gz. So do files that a plug-in reads.
"""

import gzip
import json
import os
import shutil
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import yaml

from linsep.api.data_locations import find_file
from linsep.common.errors import InputError
from linsep.common.wording import listed
from linsep.data.formats.joining import fold_sets
from linsep.data.loading import load
from linsep.data.spec import FILE_KEYS
from linsep.store.csv_text import csv_bytes, read_csv
from linsep.store.run import CONFIG_FILE, DETAILS_FILE, StoredRun, read_info

_TOP = "supplement"
_README = """\
The experiment "{name}", run with linsep {version}.

config.yaml   what was run
scores.csv    every fold's scores
run.json      the same config, with the data's fingerprints and the libraries' versions

To run it again and compare the scores, in the folder above this one:

    linsep rerun supplement

If plugins/ holds code, linsep names it and asks before running it.
"""
_WITHHELD = """
These files are not included, and the rerun needs them. Get them from the authors, and put them at
these paths. For the data files, `--data FOLDER` also does.

"""


@dataclass
class Supplement:
    files: dict[str, bytes | Path] = field(default_factory=dict)
    withheld: list[str] = field(default_factory=list)  # what a rerun needs besides
    with_paths: list[str] = field(default_factory=list)  # files in which the user wrote a path

    def write(self, path: Path) -> None:
        """With no dates, so that the same run gives the same bytes."""
        with ZipFile(path, "w") as archive:
            for name, content in sorted(self.files.items()):
                member = ZipInfo(f"{_TOP}/{name}")
                member.compress_type, member.external_attr = ZIP_DEFLATED, 0o644 << 16
                if isinstance(content, bytes):
                    archive.writestr(member, content)
                    continue
                member.file_size = content.stat().st_size
                with content.open("rb") as source, archive.open(member, "w") as target:
                    shutil.copyfileobj(source, target)


def supplement_of(run: StoredRun, folder: Path, with_data: bool, data: Path | None) -> Supplement:
    info, found = read_info(folder), Supplement()
    is_private = not with_data and any(entry.path for entry in run.info.config.datasets)
    _add_data(found, run, info, folder, with_data, data)
    data_files = {*found.files}
    for name in [*run.info.plugins, *(x for x in run.info.inputs if not x.startswith("data/"))]:
        is_data = not name.endswith(".py") if name in run.info.plugins else is_private
        if is_data and not with_data:
            found.withheld.append(name)
        else:
            found.files[name] = _own_file(folder, name).read_bytes()
    found.files["scores.csv"] = _scores(run, folder)
    found.files["datasets.csv"] = csv_bytes(run.datasets)
    if run.has_details and not is_private:
        found.files[DETAILS_FILE] = _details(folder)
    config = yaml.safe_dump(
        info["config"], sort_keys=False, allow_unicode=True, default_flow_style=None
    )
    found.files[CONFIG_FILE] = config.encode()
    for key in ("made_by", "checksums", "report_key"):
        info.pop(key, None)
    info["inputs"] = [name for name in run.info.inputs if name in found.files]
    info["files"] = sorted({"run.json", *found.files} - (data_files - {*info["inputs"]}))
    found.files["run.json"] = json.dumps(info, indent=1, ensure_ascii=False).encode()
    found.with_paths = list(_naming_this_machine(found, folder))
    readme = _README.format(name=run.info.name, version=run.info.versions.get("linsep"))
    absent = _WITHHELD + "".join(f"    {name}\n" for name in found.withheld)
    found.files["README.txt"] = (readme + absent * bool(found.withheld)).encode()
    return found


def _own_file(folder: Path, name: str) -> Path:
    path = (folder / name).resolve()
    if not path.is_relative_to(folder.resolve()) or not path.is_file():
        raise InputError(
            f"{folder / 'run.json'} lists {name}, which is not in that folder. Restore it, or run "
            "the experiment again."
        )
    return path


def _add_data(
    found: Supplement,
    run: StoredRun,
    info: dict[str, Any],
    folder: Path,
    with_data: bool,
    data: Path | None,
) -> None:
    """Point the config in `info` to data/, and put the files there if they are wanted."""
    entries = run.info.config.datasets
    stored = {getattr(entry, key) for entry in entries for key in FILE_KEYS} - {None}
    uses = Counter(PurePosixPath(path).name for path in stored)
    holders: dict[str, object] = {}  # by path in the zip: the file that has it
    for entry, written, about in zip(
        entries, info["config"]["datasets"], info["datasets"], strict=True
    ):
        if entry.path is None:
            continue
        about["notes"] = []  # they quote the file's path and values
        fingerprint = run.datasets.set_index("dataset")["fingerprint"][about["name"]]
        paths = {key: PurePosixPath(written[key]) for key in FILE_KEYS if written.get(key)}
        files = {
            key: find_file(str(path), key, fingerprint, folder, data)
            for key, path in paths.items()
            if with_data
        }
        if with_data and fingerprint:
            now = load(entry.model_copy(update={k: str(v) for k, v in files.items()}), folder)
            if now.fingerprint != fingerprint:
                raise InputError(
                    f"{listed(files.values())}: this is not the data that {folder} was run on. "
                    "Name the folder that holds it with --data, or run the experiment again."
                )
        for key, path in paths.items():
            holder = files.get(key, path)
            places = _places(path, is_shared=uses[path.name] > 1)
            written[key] = next(x for x in places if holders.setdefault(x, holder) == holder)
            if key not in files:
                found.withheld += [] if written[key] in found.withheld else [written[key]]
                continue
            found.files[written[key]] = file = files[key]
            folds = fold_sets(os.listdir(file.parent)) if entry.given_folds else []
            for name in next((names for names in folds if file.name in names), []):
                found.files[str(PurePosixPath(written[key]).with_name(name))] = file.with_name(name)


def _places(path: PurePosixPath, is_shared: bool) -> Iterator[str]:
    """Where a file can go. It keeps its folder's name only if another file has its own name."""
    parent = path.parent.name if is_shared and path.parent.name != ".." else ""
    yield str(PurePosixPath("data", parent, path.name))
    yield from (f"data/{number}/{path.name}" for number in count(2))


def _kind_of_error(message: str) -> str:
    """The message up to its colon, since the rest may quote a path or a value."""
    return message.partition(":")[0]


def _scores(run: StoredRun, folder: Path) -> bytes:
    path = folder / "scores.csv"
    if (run.scores["status"] == "ok").all():
        return path.read_bytes()
    scores = read_csv(path, list(run.scores.columns))
    return csv_bytes(scores.assign(status=scores["status"].map(_kind_of_error)))


def _details(folder: Path) -> bytes:
    packed = (folder / DETAILS_FILE).read_bytes()
    if b'"cell_error"' not in (text := gzip.decompress(packed)):
        return packed
    details = json.loads(text)
    for row in details["rows"]:
        if "cell_error" in row:
            row["cell_error"] = _kind_of_error(row["cell_error"])
    return gzip.compress(json.dumps(details, separators=(",", ":")).encode(), 6, mtime=0)


def _naming_this_machine(found: Supplement, folder: Path) -> Iterator[str]:
    """The files that hold a path of this machine. linsep does not edit a user's code or values."""
    roots = (Path(*place.parts[:3]) for place in (Path.home(), folder.resolve()))
    marks = [f"{root.as_posix()}/".encode() for root in roots if root != root.parent]
    for name, content in found.files.items():
        if isinstance(content, bytes) and any(mark in content for mark in marks):
            yield name
