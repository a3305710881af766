"""The commands that pass folds and results to and from elsewhere: `export` and `merge`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from linsep.cli.options import DataFolder, Folder, Replace
from linsep.common.errors import InputError


def export(
    folder: Folder,
    out: Annotated[Path | None, Option(metavar="DIR", help="Default: DIR/export.")] = None,
    data: DataFolder = None,
) -> None:
    """Write each fold's rows as the methods saw them, and the methods' predictions."""
    from linsep.api.elsewhere import exporting

    out = out or folder / "export"
    paths, problems = exporting.export(folder, out, data)
    print(*(path for path in paths if path.parent == out), sep="\n")
    for home in dict.fromkeys(path.parent for path in paths if path.parent != out):
        print(f"{home}: each fold's training and test rows, as CSV and .mat")
    if problems:
        print("The folds' rows were not written:", *problems, sep="\n", file=sys.stderr)


def merge(
    folders: Annotated[list[Path], Argument(metavar="DIR DIR...", help="Two runs or more.")],
    out: Annotated[Path, Option(metavar="DIR", help="Where the merged run goes.")],
    replace: Replace = False,
) -> None:
    """Join runs that share their data and folds into one report."""
    from linsep.api.elsewhere import merging
    from linsep.cli.console import plain_console
    from linsep.report.terminal import print_summary

    if len(folders) < 2:
        raise InputError("merge needs two runs or more: linsep merge DIR DIR --out DIR.")
    print_summary(merging.merge(folders, out, replace), plain_console())
    print(f"\nReport: {out / 'report.html'}")
