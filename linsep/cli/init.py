"""`linsep init`."""

import os
import shlex
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from linsep.cli.reading import Data, load_each, specs_of, with_reading_options
from linsep.errors import InputError

_DEFAULT_OUT = Path("experiment.yaml")


@with_reading_options()
def init(
    data: Data,
    reading: dict[str, Any],
    out: Annotated[Path, Option(metavar="FILE", help="The config to write.")] = _DEFAULT_OUT,
) -> None:
    """Write a commented config for your data, ready to run."""
    from linsep.config.starter import starter_config

    if out.exists():
        raise InputError(f"{out} exists already. Choose another name with --out.")
    specs = specs_of(data, reading)
    datasets, problems = load_each(specs)
    if problems:
        raise InputError(*problems)
    entry = {"name" if specs[0].path is None else "path": data} | reading
    for key in entry.keys() & {"path", "test"}:
        if not os.path.isabs(entry[key]):
            entry[key] = Path(os.path.relpath(entry[key], out.parent)).as_posix()
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_text(starter_config(entry, datasets), encoding="utf-8")
    for dataset in datasets:
        print(f"{dataset.name}: {len(dataset.y):,} rows.", *dataset.notes)
    print(f"Wrote {out}. Next: linsep run {shlex.quote(str(out))}")
