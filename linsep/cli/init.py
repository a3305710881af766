"""`linsep init`."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from linsep.cli.reading import Data, load_each, spec_of, specs_of, with_reading_options
from linsep.common.errors import InputError

if TYPE_CHECKING:
    from linsep.data.dataset import Dataset
    from linsep.data.questions import Keys
    from linsep.data.spec import DataSpec

_DEFAULT_OUT = Path("experiment.yaml")


@with_reading_options()
def init(
    data: Data,
    reading: dict[str, Any],
    out: Annotated[Path, Option(metavar="FILE", help="The config to write.")] = _DEFAULT_OUT,
) -> None:
    """Write a commented config for your data, ready to run."""
    from linsep.config.starter import starter_config
    from linsep.data.spec import FILE_KEYS

    if out.exists():
        raise InputError(f"{out} exists already. Choose another name with --out.")
    loaded, problems = load_each(specs_of(data, reading))
    if problems:
        raise InputError(*problems)
    whole, datasets = spec_of(data, reading), [dataset for _, dataset in loaded]
    entries = _entries(whole, loaded)
    for entry in entries:
        for key in entry.keys() & FILE_KEYS:
            entry[key] = _seen_from(out.parent, str(entry[key]))
    name = _name_of(whole, datasets) if out.stem == _DEFAULT_OUT.stem else out.stem
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_text(starter_config(name, entries, datasets), encoding="utf-8")
    for dataset in datasets:
        print(f"{dataset.name}: {len(dataset.y):,} rows.", *dataset.notes)
    print(f"Wrote {out}. Next: linsep run {_for_the_shell(str(out))}")


def _entries(whole: "DataSpec", loaded: list[tuple["DataSpec", "Dataset"]]) -> list["Keys"]:
    """With all that was answered or decided. A folder whose files are read alike is one entry."""
    from linsep.data.questions import entry

    if loaded[0][0].path is None:
        return [entry(whole)]
    entries = [entry(spec) | dataset.decided for spec, dataset in loaded]
    shared = [each | {"path": str(whole.path or whole.name)} for each in entries]
    if all(each == shared[0] for each in shared):
        return shared[:1]
    return [each | {"as": data.name} for each, (_, data) in zip(entries, loaded, strict=True)]


def _name_of(whole: "DataSpec", datasets: list["Dataset"]) -> str:
    """A name for the results' folder: the data set's, or that of the sets' folder or suite."""
    name = datasets[0].name
    if len(datasets) > 1:
        name = Path(re.split(r"[*?\[]", whole.path or str(whole.name))[0]).resolve().name
    return re.sub(r"[^\w-]+", "_", name).strip("_") or "data"


def _seen_from(folder: Path, path: str) -> str:
    if not os.path.isabs(os.path.expanduser(path)):
        try:
            path = os.path.relpath(path, folder)
        except ValueError:  # on Windows, no relative path leads to another drive
            path = os.path.abspath(path)
    return path.replace(os.path.sep, "/")


def _for_the_shell(argument: str) -> str:
    if sys.platform == "win32":
        return subprocess.list2cmdline([argument])
    return shlex.quote(argument)
