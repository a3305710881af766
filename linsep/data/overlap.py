"""Which data sets hold the same rows, and so are no independent evidence."""

from collections.abc import Sequence

from linsep.data.dataset import Dataset


def sources_of(datasets: Sequence[Dataset]) -> list[str]:
    """For each set, the name of the first set that it shares rows or an origin with."""
    first: dict[str, str] = {}
    return [first.setdefault(each.origin or each.fingerprint, each.name) for each in datasets]
