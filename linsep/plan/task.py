"""The unit of work, the protocol that turns it into scores, and the records that it leaves."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from linsep.common.sources import digest
from linsep.config.batches import Batches
from linsep.data.dataset import Dataset
from linsep.data.prepare.noise import Noise
from linsep.plan.method import Method


@dataclass(frozen=True)
class Task:
    """All that decides a score, apart from the data set and the method."""

    seed: int
    noise: Noise
    scale: str
    protocol: "Protocol"
    repeat: int = 0
    folds: int = 10
    inner_folds: int = 3
    train_rows: int | None = None
    pooled: bool | None = None  # None: where a test fold lacks a class
    budget: int | None = None  # None: the whole grid
    metric: str = "accuracy"  # the one that picks the parameters
    extra_outputs: tuple[str, ...] = ()  # what the metrics need beyond labels, if that costs more

    def key(self) -> dict[str, object]:
        return vars(self) | {"noise": vars(self.noise), "protocol": self.protocol.key()}

    def seed_for(self, dataset: Dataset, purpose: str, fold: int | None = None) -> int:
        """The same for every method, noise level and worker, and another for each purpose."""
        return int(digest(self.seed, dataset.fingerprint, self.repeat, fold, purpose)[:8], 16)


@dataclass
class Record:
    """One tested model, in JSON values: `columns` for scores.csv, `details` for the figures."""

    fold: int = 0
    batch: int = 0
    columns: dict[str, Any] = field(default_factory=dict)
    details: dict[str, Any] = field(default_factory=dict)


class ConfigProblem(NamedTuple):
    key: tuple[str, ...]  # of the config
    message: str


class Layout(NamedTuple):
    """How one repeat divides the rows."""

    scheme: str
    folds: int = 1
    fold_of_rows: np.ndarray | None = None
    pooled: bool = False


@dataclass(frozen=True)
class Protocol(ABC):
    """A way to turn a data set and a method into scores. linsep.evaluate has three."""

    selection: ClassVar[str] = "nested"  # as scores.csv names it
    searches: ClassVar[bool] = True

    def parts(self, task: Task, dataset: Dataset) -> list[Self]:
        """The protocol of each task in a repeat: one for each fold, say."""
        return [self]

    @abstractmethod
    def places(self, task: Task, dataset: Dataset) -> list[tuple[int, int]]:
        """The (fold, batch) of each row that the task adds to the scores."""

    def splits_searched(self, task: Task, dataset: Dataset) -> int:
        """On how many splits a setting is tried, for each row of the scores."""
        return 1

    @abstractmethod
    def layout(self, task: Task, dataset: Dataset) -> Layout: ...

    @abstractmethod
    def evaluate(self, task: Task, dataset: Dataset, method: Method) -> list[Record]: ...

    @abstractmethod
    def dataset_problems(
        self, task: Task, dataset: Dataset, tuned: bool
    ) -> Iterator[ConfigProblem]:
        """Why the data cannot be divided as asked."""

    @abstractmethod
    def method_problems(
        self, task: Task, dataset: Dataset, method: Method
    ) -> Iterator[ConfigProblem]:
        """Why the method cannot run this way. Keys are those within its entry."""

    def notes(self, task: Task, dataset: Dataset) -> Iterator[str]:
        """What the user should know of how these rows are divided and scored."""
        return iter(())

    def key(self) -> object:
        """Its part in a task's key in the cache."""
        return [type(self).__name__, vars(self)]


# From the selections and the batches that a config names.
ProtocolsFor = Callable[[Sequence[str], Batches | None], list[Protocol]]
