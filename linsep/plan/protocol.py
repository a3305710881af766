"""A protocol is a way to turn a data set and a method into scores. linsep.evaluate has three."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

import numpy as np

from linsep.config.batches import Batches
from linsep.data.dataset import Dataset
from linsep.plan.record import Record

if TYPE_CHECKING:
    from linsep.plan.method import Method
    from linsep.plan.task import Task


class Problem(NamedTuple):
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
    selection: ClassVar[str] = "nested"  # as scores.csv names it
    searches: ClassVar[bool] = True

    def parts(self, task: "Task", dataset: Dataset) -> list[Self]:
        """One for each task that a repeat is cut into."""
        return [self]

    @abstractmethod
    def places(self, task: "Task", dataset: Dataset) -> list[tuple[int, int]]:
        """The (fold, batch) of each row that the task adds to the scores."""

    def splits_searched(self, task: "Task", dataset: Dataset) -> int:
        """On how many splits a cell is tried, for each row of the scores."""
        return 1

    @abstractmethod
    def layout(self, task: "Task", dataset: Dataset) -> Layout: ...

    @abstractmethod
    def evaluate(self, task: "Task", dataset: Dataset, method: "Method") -> list[Record]: ...

    @abstractmethod
    def dataset_problems(self, task: "Task", dataset: Dataset, tuned: bool) -> Iterator[Problem]:
        """Why the data cannot be divided as asked."""

    @abstractmethod
    def method_problems(
        self, task: "Task", dataset: Dataset, method: "Method"
    ) -> Iterator[Problem]:
        """Why the method cannot run this way. Keys are those within its entry."""

    def notes(self, task: "Task", dataset: Dataset) -> Iterator[str]:
        """What the user should know of how these rows are divided and scored."""
        return iter(())

    def key(self) -> Any:
        """Its part in a task's key in the cache."""
        return [type(self).__name__, vars(self)]


# From the selections and the batches that a config names.
ProtocolsFor = Callable[[Sequence[str], Batches | None], list[Protocol]]
