"""A key that changes whenever a run's report would. Importing this draws nothing, and is quick."""

import hashlib
import json
from importlib.metadata import version
from pathlib import Path

from linsep.common.locations import PACKAGE
from linsep.common.sources import hash_of
from linsep.store.info import RunInfo

_CODE = (
    "*.py",
    "analysis/*.py",
    "common/*.py",
    "config/*.py",
    "report/**/*.py",
    "report/**/*.jinja",
)
_STORED = ("scores.csv", "datasets.csv", "details.json.gz")
_NOT_SHOWN = {"created", "seconds", "tasks", "files"}


def report_key(info: RunInfo, folder: Path) -> str:
    """`folder` holds the run's stored files."""
    code = [p.relative_to(PACKAGE).as_posix() for pattern in _CODE for p in PACKAGE.glob(pattern)]
    shown = {name: value for name, value in info.as_json().items() if name not in _NOT_SHOWN}
    digest = hashlib.sha256(json.dumps([shown, hash_of(code), version("matplotlib")]).encode())
    for path in filter(Path.exists, map(folder.joinpath, _STORED)):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
