"""The protocols that a config can ask for."""

from collections.abc import Sequence

from linsep.config.batches import Batches
from linsep.data.dataset import Dataset
from linsep.evaluate.batches import InBatches
from linsep.evaluate.cross_validation import BestOnTest, Nested
from linsep.plan.method import Method
from linsep.plan.task import Protocol, Record, Task

_BY_SELECTION = {protocol.selection: protocol for protocol in (Nested(), BestOnTest())}


def protocols_for(selections: Sequence[str], batches: Batches | None) -> list[Protocol]:
    if batches is not None:
        return [InBatches(batches)]
    return [_BY_SELECTION[selection] for selection in selections]


def evaluate(task: Task, dataset: Dataset, method: Method) -> list[Record]:
    return task.protocol.evaluate(task, dataset, method)
