"""Moved."""

from linsep.plan.plugins import plugin_at

MethodProblem = OSError
__all__ = ["MethodProblem", "plugin_at"]
