"""From a config to a checked plan."""

from linsep.config.source import Source
from linsep.evaluate.protocols import protocols_for
from linsep.plan.planner import Plan, plan_with


def make_plan(source: Source) -> Plan:
    """Raises one InputError with all the problems found."""
    return plan_with(protocols_for, source)
