"""Moved."""

from linsep.cli.listing import cache

__all__ = ["cache"]
