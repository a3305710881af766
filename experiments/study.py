"""The command line of every study. `linsep.api.study` shows how to write one."""

import argparse
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from linsep import InputError
from linsep.api.study import Study, compare_measures, run_study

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
