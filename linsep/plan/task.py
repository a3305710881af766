"""The unit of work: it is seeded, cached and sent to a worker as one."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any

from linsep.data.dataset import Dataset
from linsep.data.prepare.noise import Noise
from linsep.plan.protocol import Protocol


def digest(*parts: Any) -> str:
    """A hash of JSON-ready values that ignores the order of keys."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


@dataclass(frozen=True)
class Task:
    """All that decides a score, apart from the data set and the method."""

    seed: int
    noise: Noise
    scale: str
    protocol: Protocol
    repeat: int = 0
    folds: int = 10
    inner_folds: int = 3
    train_rows: int | None = None
    pooled: bool | None = None  # None: where a test fold lacks a class
    budget: int | None = None  # None: the whole grid
    metric: str = "accuracy"

    def key(self) -> dict[str, Any]:
        return vars(self) | {"noise": vars(self.noise), "protocol": self.protocol.key()}

    def seed_for(self, dataset: Dataset, purpose: str, fold: int | None = None) -> int:
        """The same for every method, noise level and worker, and another for each purpose."""
        return int(digest(self.seed, dataset.fingerprint, self.repeat, fold, purpose)[:8], 16)
