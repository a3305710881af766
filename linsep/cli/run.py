"""`linsep run` and `linsep sweep-noise`."""

from typing import Annotated

from typer import Argument, Exit, Option

from linsep.cli.options import DryRun, Fresh, Jobs, Out, Overrides, Replace, Scheduler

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
