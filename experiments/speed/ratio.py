"""One line of the benchmark table."""

from dataclasses import dataclass
from statistics import median

from linsep.common.wording import significant


@dataclass(frozen=True)
class Ratio:
    """Our cost beside a baseline's, each measured once or more.

    With `is_speed_up`, the baseline must cost at least `target` times as much as ours. Otherwise
    ours may cost at most `target` times the baseline's.
    """

    name: str
    work: str
    against: str
    ours: list[float]
    baseline: list[float]
    target: float
    is_speed_up: bool = True
    unit: str = "s"
    note: str = ""

    @property
    def value(self) -> float:
        speed_up = median(self.baseline) / median(self.ours)
        return speed_up if self.is_speed_up else 1 / speed_up

    @property
    def headroom(self) -> float:
        """At least 1 if the target is met."""
        return self.value / self.target if self.is_speed_up else self.target / self.value

    def in_words(self, number: float) -> str:
        kind = "faster" if self.is_speed_up else "the time" if self.unit == "s" else "the size"
        return f"{significant(number)}× {kind}"


def require(agree: object, what: str) -> None:
    """A time means nothing if the answer is wrong."""
    if not agree:
        raise RuntimeError(f"the benchmark's check failed: {what}")
