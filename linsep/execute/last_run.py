"""Knowing, as make does, that a run would change nothing, without the cost of planning it.

Planning imports scikit-learn and numba and reads all the data, which takes seconds. So a finished
run leaves a note of all that it depended on. If any of that differs, the run is planned as usual.
"""

import hashlib
import json
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from linsep.common.atomic import write_atomically
from linsep.common.locations import PACKAGE, runs_folder, tasks_folder
from linsep.execute.cache import TaskCache
from linsep.execute.opened_files import stamp_of, states_of
from linsep.store.swap import OwnFiles, is_unedited, listed_in

_MANIFEST = "run.json"


class Outcome(NamedTuple):
    folder: str
    task_keys: list[str]
    files_read: dict[str, str]  # while planning
    notes: list[str]
    summary: str


class LastRun:
    """`request` is all that the user asked for, in values whose `repr` is complete."""

    def __init__(self, *request: object) -> None:
        settings = {name: value for name, value in os.environ.items() if name.startswith("LINSEP")}
        self._path = runs_folder() / f"{_hash([request, os.getcwd(), settings])}.json"
        self._installation = _installation()

    def remember(self, outcome: Outcome) -> None:
        with suppress(OSError):  # it only saves time
            write_atomically(self._path, json.dumps([self._state(outcome), outcome]).encode())

    def if_unchanged(self) -> Outcome | None:
        """Records in run.json that every task was reused, as the whole run would."""
        try:
            state, fields = json.loads(self._path.read_bytes())
            outcome = Outcome(*fields)
            if state != self._state(outcome) or states_of(outcome.files_read) != outcome.files_read:
                return None
        except (OSError, ValueError, TypeError):
            return None
        own = OwnFiles(Path(outcome.folder), _MANIFEST)
        with own.locked():
            files = listed_in(own.folder / _MANIFEST)
            files.pop(_MANIFEST, None)
            if not all(is_unedited(own.folder / name, files[name]) for name in files):
                return None
            info = json.loads((own.folder / _MANIFEST).read_bytes())
            if state != self._state(outcome):  # another run took the lock first
                return None
            info["tasks"]["reused"] = info["tasks"]["total"]
            own.replace(lambda staging: None, info, keep=files)
            self.remember(outcome)
        return outcome

    def _state(self, outcome: Outcome) -> str:
        cache, folder = TaskCache(tasks_folder()), Path(outcome.folder)
        tasks = [stamp_of(cache.path_of(key)) for key in outcome.task_keys]
        names = sorted(name for name in os.listdir(folder) if not name.startswith("."))
        return _hash([self._installation, tasks, names, (folder / _MANIFEST).read_bytes()])


def _installation() -> list[Any]:
    """Changes with any file of linsep's, and with the version of any package."""
    own = (path for path in PACKAGE.rglob("*.*") if "__pycache__" not in path.parts)
    folders = (Path(entry) for entry in sys.path)
    packages = (path.name for folder in folders for path in folder.glob("*-*.*-info"))
    return [sys.version, sorted((str(path), stamp_of(path)) for path in own), sorted(packages)]


def _hash(values: Iterable[object]) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()
