"""The commands that only read stored scores: `report` and `compare`."""

from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from linsep.cli.options import Folder
from linsep.common.errors import InputError, printable
from linsep.common.wording import listed

if TYPE_CHECKING:
    from linsep.analysis.run_comparison import RunComparison


Methods = Annotated[
    str | None,
    Option(metavar="A,B,C", help="Show only these methods and the reference. All scores stay."),
]


def report(folder: Folder, methods: Methods = None) -> None:
    """Rebuild a run's tables, figures and pages from its scores."""
    from linsep.api.folders import rebuild_report
    from linsep.cli.console import plain_console
    from linsep.report.terminal import print_summary

    if (folder / "study.json").exists():
        raise InputError(f"{folder} is a study. Its script writes its page; run that again.")
    rebuilt = rebuild_report(folder, methods)
    print_summary(rebuilt.run, plain_console(), rebuilt.methods)
    if rebuilt.kept:
        print(printable(f"Kept as they were, not made again: {listed(rebuilt.kept, 6)}."))
    print(f"\nReport: {folder / 'report.html'}")


def compare(first: Folder, second: Folder) -> None:
    """Check that two runs agree in data, statuses and mean scores."""
    from linsep.analysis import run_comparison as comparing
    from linsep.api.folders import load_results

    raise Exit(print_comparison(comparing.compare(load_results(first), load_results(second))))


def print_comparison(comparison: "RunComparison") -> int:
    """The exit status."""
    print(*comparison.differences, comparison.summary, sep="\n")
    return int(bool(comparison.differences))
