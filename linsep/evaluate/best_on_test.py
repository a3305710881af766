"""One cell for all folds, chosen by its score on their test rows. It flatters every method."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from linsep.data.dataset import Dataset
from linsep.evaluate.cross_validation import CrossValidation, test_fold
from linsep.evaluate.folds import Split, fold_count, prepare_fold
from linsep.evaluate.tuning import choose
from linsep.plan.method import Method
from linsep.plan.task import Record, Task


@dataclass(frozen=True)
class BestOnTest(CrossValidation):
    selection: ClassVar[str] = "best_on_test"

    def places(self, task: Task, dataset: Dataset) -> list[tuple[int, int]]:
        return [(fold, 0) for fold in range(fold_count(dataset, task.folds))]

    def evaluate(self, task: Task, dataset: Dataset, method: Method) -> list[Record]:
        numbers = range(fold_count(dataset, task.folds))

        def splits() -> Iterator[tuple[Split, int]]:
            for number in numbers:
                seed = task.seed_for(dataset, "model", number)
                yield prepare_fold(task, dataset, number).split, seed

        choice = choose(task, method, len(dataset.classes), splits)
        records = []
        for number in numbers:
            fold = prepare_fold(task, dataset, number)
            record, _ = test_fold(task, dataset, method, choice.cell, number, fold)
            scores = [math.nan if math.isnan(sum(s)) else s[number] for _, s in choice.tried]
            choice.add_to(record, method, scores)
            records.append(record)
        return records
