"""`linsep rerun`."""

import sys
from pathlib import Path

import typer

from linsep.cli.options import DataFolder, Folder, Jobs, Out, Replace, Yes
from linsep.cli.report import print_comparison
from linsep.common.errors import InputError


def rerun(
    folder: Folder,
    data: DataFolder = None,
    out: Out = None,
    jobs: Jobs = None,
    yes: Yes = False,
    replace: Replace = False,
) -> None:
    """Run a stored experiment again, and compare the scores.

    Nothing is taken from the cache. The new results go to DIR-rerun, unless --out is given.
    """
    from linsep.analysis.run_comparison import compare
    from linsep.api.folders import load_results
    from linsep.api.replay import (
        changes_since,
        outside_code,
        plan_as_run,
        stored_source,
    )
    from linsep.cli.run_display import run_with_progress
    from linsep.execute.runner import RunOptions

    out = out or folder.resolve().with_name(f"{folder.resolve().name}-rerun")
    if out.resolve() == folder.resolve():
        raise InputError(f"--out {out}: that is the run to compare with. Choose another folder.")
    stored = load_results(folder)
    source = stored_source(stored, folder, data)
    if code := outside_code(source):
        ask_to_run(code, folder, yes)
    plan = plan_as_run(stored, source)
    changes = list(changes_since(stored, plan))
    print(*changes or ["The data's fingerprints and the versions are the same."], sep="\n")
    finished = run_with_progress(plan, RunOptions(out, jobs, fresh=True, replace=replace), "rerun")
    differs = print_comparison(compare(stored, finished.run))
    raise typer.Exit(int(differs or finished.run.info.tasks.failed > 0))


def ask_to_run(code: list[str], folder: Path, yes: bool) -> None:
    named = [f"  {name!a}" if not name.isprintable() else f"  {name}" for name in code]
    print(
        f"{folder} names code that would run with your rights:", *named, sep="\n", file=sys.stderr
    )
    try:
        agreed = yes or typer.confirm("Run it?", err=True)
    except typer.Abort:
        agreed = False
    if not agreed:
        raise InputError("Nothing was run. Read that code, then answer yes or pass --yes.")
