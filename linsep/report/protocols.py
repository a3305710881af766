"""The words that differ between cross-validation and learning in batches."""

from typing import NamedTuple

from linsep.analysis.results import Results


class Protocol(NamedTuple):
    scored_when: str  # ends a caption
    units: str  # what a mean is taken over
    timed: str


CROSS_VALIDATION = Protocol("", "folds", "for one fit at the chosen parameters")
BATCHES = Protocol(" after the last batch", "repeats", "to learn all batches")


def protocol_of(results: Results) -> Protocol:
    return BATCHES if results.has_batches else CROSS_VALIDATION
