"""Moved."""

from linsep.cli.console import ask_to_run
from linsep.cli.run import rerun

__all__ = ["ask_to_run", "rerun"]
