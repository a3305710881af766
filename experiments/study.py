"""The command line of every study, and comparing two of its runs.

`linsep.api.study` shows how to write one.
"""

import argparse
import sys
from collections.abc import Callable, Sequence
from math import isnan
from pathlib import Path

from linsep import InputError
from linsep.api.study import Study, run_study
from linsep.store.csv_text import read_csv

__all__ = ["Study", "compare_measures", "main"]


def main(
    work: Callable[[Study], None],
    title: str,
    description: str,
    arguments: Sequence[str] | None = None,
) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--out", type=Path, required=True, help="the folder to write")
    parser.add_argument("--subset", action="store_true", help="compute only a fixed cheap part")
    parser.add_argument("--jobs", type=int, help="worker processes; by default, one a core")
    options = parser.parse_args(arguments)
    try:
        study = run_study(
            work, title, description, options.out, subset=options.subset, jobs=options.jobs
        )
    except InputError as error:
        print(error, file=sys.stderr)
        raise SystemExit(2) from None
    for verdict in (*study.verdicts, *study.checks):
        print(f"{verdict.verdict}: {verdict.claim} {verdict.evidence}")


def compare_measures(committed: Path, fresh: Path) -> list[str]:
    """Each fresh measure that strays from the committed one by more than its tolerance."""
    old, new = (
        read_csv(folder / "measures.csv", ["measure"]).set_index("measure")
        for folder in (committed, fresh)
    )
    differences = []
    for name, value in new["value"].items():
        if name not in old.index:
            differences.append(f"{name}: not among the committed measures")
            continue
        expected, tolerance = old.loc[name, ["value", "tolerance"]]
        same = value == expected or (isnan(value) and isnan(expected))
        if not (isnan(tolerance) or same or abs(value - expected) <= tolerance):
            differences.append(f"{name}: {value:g}, against {expected:g} ± {tolerance:g}")
    if old["tolerance"].reindex(new.index).isna().all():
        differences.append("no measure with a tolerance was computed, so nothing was compared")
    return differences
