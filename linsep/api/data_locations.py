"""Finding the data files of a stored run, which holds no absolute path."""

from contextlib import suppress
from pathlib import Path, PurePosixPath

from linsep.common.errors import InputError
from linsep.common.locations import cache_folder
from linsep.data.file_sets import located
from linsep.data.spec import FILE_KEYS
from linsep.plan.plan import Plan


def _note(fingerprint: str, key: str) -> Path:
    return cache_folder() / "whereabouts" / f"{Path(fingerprint).name}.{key}"


def remember_files(plan: Plan) -> None:
    """Note in this user's cache where each file is, so that it is found from any folder."""
    for planned in plan.dataset_plans:
        for key in FILE_KEYS:
            if written := getattr(planned.entry, key):
                note = _note(planned.dataset.fingerprint, key)
                with suppress(OSError):  # only a convenience: --data does the same
                    note.parent.mkdir(parents=True, exist_ok=True)
                    note.write_text(str(located(written, plan.folder).resolve()), encoding="utf-8")


def find_file(stored: str, key: str, fingerprint: str, folder: Path, data: Path | None) -> Path:
    """`stored` is the path as the run in `folder` wrote it; `data` is the user's --data."""
    parts = [part for part in PurePosixPath(stored).parts if part not in ("..", "/")]
    if data is None:
        note = _note(fingerprint, key)
        places = [folder / stored, *([Path(note.read_text("utf-8"))] if note.is_file() else [])]
    else:
        places = [data.joinpath(*parts[start:]) for start in range(len(parts))]
        if stored.startswith("data/"):  # the run's own copy of a data frame
            places.append(folder / stored)
    if found := next((place for place in places if place.is_file()), None):
        return found.resolve()
    below = [path for path in data.rglob("*") if path.name == parts[-1]] if data else []
    if len(below) == 1:
        return below[0].resolve()
    if data is None:
        raise InputError(f"{folder}: its data file {stored} is not there. Pass --data FOLDER.")
    raise InputError(
        f"--data {data}: {len(below) or 'no'} files here are called {parts[-1]}. "
        "Name the folder that holds the run's data."
    )
