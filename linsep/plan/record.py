"""What one tested model leaves behind: a row of scores.csv, and the details that figures need."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class Record:
    """`columns` go to scores.csv and `details` to details.json.gz. Both hold plain JSON values."""

    fold: int = 0
    batch: int = 0
    columns: dict[str, Any] = field(default_factory=dict)
    details: dict[str, Any] = field(default_factory=dict)
