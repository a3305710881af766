"""The unit of work: it is seeded, cached and sent to a worker as one."""

import hashlib
import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from linsep.data.dataset import Dataset
from linsep.data.prepare.noise import Noise

if TYPE_CHECKING:
    from linsep.config.batches import Batches


def digest(*parts: Any) -> str:
    """A hash of JSON-ready values that ignores the order of keys."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


@dataclass(frozen=True)
class Task:
    """All that decides a score, apart from the data set and the method."""

    seed: int
    noise: Noise
    scale: str
    repeat: int = 0
    fold: int | None = None  # None: all folds of the repeat, or all its batches
    selection: str = "nested"
    folds: int = 10
    inner_folds: int = 3
    train_rows: int | None = None
    budget: int | None = None  # None: the whole grid
    metric: str = "accuracy"
    batches: "Batches | None" = None

    def seed_for(self, dataset: Dataset, purpose: str, fold: int | None = None) -> int:
        """The same for every method, noise level and worker, and another for each purpose."""
        return int(digest(self.seed, dataset.fingerprint, self.repeat, fold, purpose)[:8], 16)
