"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Folder = Annotated[Path, Argument(metavar="DIR", help="A folder that `linsep run` wrote.")]
Out = Annotated[Path | None, Option(metavar="DIR", help="Where the results go.")]
Jobs = Annotated[int | None, Option(min=1, metavar="N", help="Workers. Default: one per core.")]
Overrides = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Change a key of the config: noise.share=20%."),
]
Fresh = Annotated[bool, Option("--fresh", help="Ignore cached tasks.")]
Replace = Annotated[bool, Option("--replace", help="Replace another experiment's results.")]
DryRun = Annotated[bool, Option("--dry-run", help="Try each method, and estimate the time.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask scheduler.")]
DataFolder = Annotated[
    Path | None, Option("--data", metavar="FOLDER", help="Where the run's data files are now.")
]
Yes = Annotated[bool, Option("--yes", "-y", help="Run the folder's plug-in code without asking.")]
