"""`linsep init`."""

import os
import shlex
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from linsep.errors import InputError


def init(
    data: Annotated[str, Argument(help="A file, folder, glob, catalogue name or uci:ID.")],
    label: Annotated[str | None, Option(metavar="COLUMN", help="A name or a position.")] = None,
    out: Annotated[Path, Option(metavar="FILE", help="The config to write.")] = Path(
        "experiment.yaml"
    ),
) -> None:
    """Write a commented config for your data, ready to run."""
    from linsep.data.loading import expand, load
    from linsep.data.spec import DataSpec
    from linsep.experiment.config.starter import starter_config

    if out.exists():
        raise InputError(f"{out} exists already. Choose another name with --out.")
    entry: dict[str, Any] = {}
    if label is not None:
        entry["label"] = int(label) if label.lstrip("-").isdigit() else label
    specs = expand(DataSpec.from_text(data).model_copy(update=entry), Path())
    datasets = []
    problems: list[str] = []
    for spec in specs:
        try:
            datasets.append(load(spec, Path()))
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(*problems)
    if specs[0].path is None:
        entry["name"] = data
    else:
        entry["path"] = Path(
            data if os.path.isabs(data) else os.path.relpath(data, out.parent)
        ).as_posix()
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_text(starter_config(entry, datasets), encoding="utf-8")
    for dataset in datasets:
        print(f"{dataset.name}: {len(dataset.y):,} rows.", *dataset.notes)
    print(f"Wrote {out}. Next: linsep run {shlex.quote(str(out))}")
