"""`linsep init`."""

import os
import shlex
import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option, prompt

from linsep.cli.reading import Data, load_each, raise_together, specs_of, with_reading_options
from linsep.common.errors import InputError

if TYPE_CHECKING:
    from linsep.data.columns.label_choice import LabelQuestion
    from linsep.data.dataset import Dataset

_DEFAULT_OUT = Path("experiment.yaml")


@with_reading_options()
def init(
    data: Data,
    reading: dict[str, Any],
    out: Annotated[Path, Option(metavar="FILE", help="The config to write.")] = _DEFAULT_OUT,
) -> None:
    """Write a commented config for your data, ready to run."""
    from linsep.config.starter import starter_config
    from linsep.data.columns.label_choice import LabelQuestion
    from linsep.data.spec import FILE_KEYS

    if out.exists():
        raise InputError(f"{out} exists already. Choose another name with --out.")
    specs = specs_of(data, reading)
    datasets, errors = load_each(specs)
    question = next((error for error in errors if isinstance(error, LabelQuestion)), None)
    if question is not None and sys.stdin.isatty():
        reading = reading | {"label": _ask(question, len(specs))}
        datasets, errors = load_each(specs_of(data, reading))
    raise_together(errors)

    entry: dict[str, Any] = {"name": data} if specs[0].path is None else {"path": data}
    if "path" in entry and (label := _common_label(datasets)) is not None:
        entry["label"] = label
    entry = entry | reading
    for key in entry.keys() & FILE_KEYS:
        entry[key] = _seen_from(out.parent, entry[key])
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_text(starter_config(entry, datasets), encoding="utf-8")
    for dataset in datasets:
        print(f"{dataset.name}: {len(dataset.y):,} rows.", *dataset.notes)
    print(f"Wrote {out}. Next: linsep run {_for_the_shell(str(out))}")


def _ask(question: "LabelQuestion", files: int) -> str | int:
    scope = f" The answer holds for all {files} files." if files > 1 else ""
    print(f"Which column of {question.source} is the label?{scope}")
    values = {str(number): value for number, value in enumerate(question.choices, 1)}
    for number, value in values.items():
        print(f"  {number}. {question.choices[value]}")
    while (answer := prompt(f"Type {' or '.join(values)}").strip()) not in values:
        continue
    return values[answer]


def _common_label(datasets: list["Dataset"]) -> str | int | None:
    """What `label:` must say to pick each set's label, if one value does."""
    from linsep.data.formats.raw_table import numbered

    names = {dataset.label for dataset in datasets}
    positions = {dataset.source_columns.index(dataset.label) + 1 for dataset in datasets}
    if len(names) == 1 and names.isdisjoint(numbered(max(positions))):
        return min(names)
    if all(dataset.label == dataset.source_columns[-1] for dataset in datasets):
        return -1
    return min(positions) if len(positions) == 1 else None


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
