"""The commands that compute scores: `run`, `sweep-noise` and `rerun`."""

from typing import Annotated

from typer import Argument, Exit, Option

from linsep.cli.console import ask_to_run
from linsep.cli.options import (
    DataFolder,
    DryRun,
    Folder,
    Fresh,
    Jobs,
    Out,
    Overrides,
    Replace,
    Scheduler,
    Yes,
)
from linsep.cli.report import print_comparison
from linsep.common.errors import InputError

_CONFIG_HELP = "A YAML file, or the name of a shipped config."


def run(
    config: Annotated[str, Argument(help=_CONFIG_HELP)],
    out: Out = None,
    jobs: Jobs = None,
    overrides: Overrides = None,
    fresh: Fresh = False,
    replace: Replace = False,
    dry_run: DryRun = False,
    scheduler: Scheduler = None,
) -> None:
    """Run an experiment, and write its scores and report."""
    from linsep.cli.run_display import start
    from linsep.config.source import Source
    from linsep.execute.runner import RunOptions

    source = Source.of(config, overrides or [])
    raise Exit(start(source, RunOptions(out, jobs, fresh, replace, scheduler), dry_run))


def sweep_noise(
    config: Annotated[str, Argument(help=_CONFIG_HELP)] = "ulstsvm_sweep",
    levels: Annotated[
        str | None, Option(metavar="0,20,40", help="Noisy shares of the rows, in percent.")
    ] = None,
    out: Out = None,
    jobs: Jobs = None,
    overrides: Overrides = None,
    fresh: Fresh = False,
    replace: Replace = False,
    dry_run: DryRun = False,
    scheduler: Scheduler = None,
) -> None:
    """Run an experiment at rising shares of noise."""
    from linsep.cli.run_display import start
    from linsep.config.source import Source
    from linsep.config.sweep import as_sweep
    from linsep.execute.runner import RunOptions

    source = as_sweep(Source.of(config, overrides or []), levels)
    raise Exit(start(source, RunOptions(out, jobs, fresh, replace, scheduler), dry_run))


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
    from linsep.api.replay import changes_since, outside_code, plan_as_run, stored_source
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
    raise Exit(int(differs or finished.run.info.tasks.failed > 0))
