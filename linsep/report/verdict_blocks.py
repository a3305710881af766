"""Verdicts as a page holds them. All their text is plain: each format escapes it itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf, nan

HOW_TO_READ = (
    "Each plot shows intervals against the range that the claim needs, in blue. A claim is "
    "reproduced if they lie inside it, and not reproduced if outside. It is inconclusive if they "
    "cross its edge: this run then neither shows nor refutes it."
)


@dataclass(frozen=True)
class Span:
    """An effect with its interval, and the wider one that new rows would need."""

    mean: float
    low: float = nan
    high: float = nan
    wide_low: float = nan
    wide_high: float = nan
    verdict: str = ""


@dataclass(frozen=True)
class IntervalPlot:
    """Effects against the range that a claim needs. With `is_ratio`, all are logarithms."""

    spans: Sequence[Span]
    low: float = -inf
    high: float = inf
    is_ratio: bool = False
    deciding: int = 0  # the span to show where there is room for one


@dataclass(frozen=True)
class Verdict:
    claim: str
    verdict: str
    evidence: str
    selection: str = ""
    note: str = ""  # shown beside it
    about: str = ""
    next_step: str = ""
    details: Sequence[str] = ()  # folded
    plot: IntervalPlot | None = None
    probabilities: str = ""  # that the method is better, equal or worse

    @property
    def remarks(self) -> list[str]:
        """The lines under the evidence."""
        return [line for line in (self.probabilities, self.next_step, self.note) if line]


@dataclass(frozen=True)
class Verdicts:
    verdicts: Sequence[Verdict]

    def by_claim(self) -> list[list[Verdict]]:
        """Each claim's verdicts, one for each selection."""
        groups: list[list[Verdict]] = []
        for verdict in self.verdicts:
            group = groups[-1] if groups else []
            is_new_selection = verdict.selection not in (each.selection for each in group)
            if group and group[0].claim == verdict.claim and is_new_selection:
                group.append(verdict)
            else:
                groups.append([verdict])
        return groups
