"""The commands that only read stored scores: `report` and `compare`."""

from typing import TYPE_CHECKING

from typer import Exit

from linsep.cli.options import Folder

if TYPE_CHECKING:
    from linsep.analysis.run_comparison import RunComparison


def report(folder: Folder) -> None:
    """Rebuild a run's tables, figures and pages from its scores."""
    from linsep.api.folders import rebuild_report
    from linsep.api.study_folder import is_study, rebuild_study
    from linsep.cli.console import plain_console
    from linsep.report.terminal import print_summary

    if is_study(folder):
        rebuild_study(folder, plain_console())
    else:
        print_summary(rebuild_report(folder), plain_console())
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
