"""Moved to cache.py."""

from linsep.execute.cache import TaskResult

__all__ = ["TaskResult"]
