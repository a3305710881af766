"""The `linsep` command. Each command parses, calls and prints, and imports the rest lazily."""

import atexit
import gc
import signal
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from linsep.cli import (
    exchange,
    fit,
    init,
    inspect,
    listing,
    paper,
    predict,
    report,
    run,
    separable,
    stats,
    suspects,
)
from linsep.cli.console import guarded_output
from linsep.common.errors import InputError, StorageError

MAX_PROBLEMS_SHOWN = 40

app = typer.Typer(
    help="Compare separating-hyperplane classifiers: one YAML file in; tables, figures and a "
    "verdict out. Try `linsep run quick`.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
COMMANDS: dict[str, Callable[..., None]] = {
    "run": run.run,
    "sweep-noise": run.sweep_noise,
    "report": report.report,
    "paper": paper.paper,
    "compare": report.compare,
    "export": exchange.export,
    "merge": exchange.merge,
    "stats": stats.stats,
    "rerun": run.rerun,
    "fit": fit.fit,
    "predict": predict.predict,
    "suspects": suspects.suspects,
    "inspect": inspect.inspect,
    "separable": separable.separable,
    "init": init.init,
    "list": listing.list_,
    "schema": listing.schema,
    "cache": listing.cache,
}
for name, command in COMMANDS.items():
    app.command(name, cls=getattr(command, "command_class", None))(command)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"linsep {version('linsep')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    atexit.register(gc.freeze)  # else exiting walks all the libraries' objects, for 0.4 s
    gc.set_threshold(50_000)  # the default spends a tenth of a short run walking the imports
    with guarded_output():
        _run_command()


def _run_command() -> None:
    try:
        app(windows_expand_args=False)  # linsep expands globs itself
    except InputError as error:
        for problem in error.problems[:MAX_PROBLEMS_SHOWN]:
            print(f"Error: {problem}", file=sys.stderr)
        if (more := len(error.problems) - MAX_PROBLEMS_SHOWN) > 0:
            print(f"… and {more} more.", file=sys.stderr)
        sys.exit(2)
    except (StorageError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(1)
