"""Nested selection: each fold chooses its parameters by inner folds of its training rows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Self

import numpy as np

from linsep.common.metrics import METRICS
from linsep.data.dataset import Dataset
from linsep.evaluate.cross_validation import CrossValidation, test_fold
from linsep.evaluate.folds import Split, fold_count, inner_folds, prepare_fold
from linsep.evaluate.tuning import Choice, choose
from linsep.plan.method import Method
from linsep.plan.task import Record, Task

# A model has collapsed if it answers one class, though its inner score led that answer by this.
COLLAPSE_LEAD = 0.05
_ROWS_THAT_SHOW_A_COLLAPSE = 10


@dataclass(frozen=True)
class Nested(CrossValidation):
    fold: int = 0

    def parts(self, task: Task, dataset: Dataset) -> list[Self]:
        return [replace(self, fold=fold) for fold in range(fold_count(dataset, task.folds))]

    def places(self, task: Task, dataset: Dataset) -> list[tuple[int, int]]:
        return [(self.fold, 0)]

    def splits_searched(self, task: Task, dataset: Dataset) -> int:
        return 1 if dataset.score_on_training else task.inner_folds

    def evaluate(self, task: Task, dataset: Dataset, method: Method) -> list[Record]:
        fold = prepare_fold(task, dataset, self.fold)
        X, y = fold.split[:2]
        choice = choose_within(task, dataset, method, self.fold, X, y, fold.train)
        record, model = test_fold(task, dataset, method, choice.cell, self.fold, fold)
        choice.add_to(record, method, [fmean(scores) for _, scores in choice.tried])
        confusion = np.array(record.details["confusion"])
        if choice.tried and np.count_nonzero(confusion.sum(0)) == 1:
            counts = np.bincount(y, minlength=len(dataset.classes))
            lead = choice.score - METRICS[task.metric].of_constant_answer(counts)
            if lead >= COLLAPSE_LEAD:
                # A few test rows can all deserve one answer; then the training rows must show it.
                missed = confusion.sum() - confusion.trace()
                is_plain = missed > 1 and confusion.sum() >= _ROWS_THAT_SHOW_A_COLLAPSE
                record.columns["collapsed"] = bool(is_plain or len(set(model.predict(X))) == 1)
        return [record]


def choose_within(
    task: Task,
    dataset: Dataset,
    method: Method,
    fold: int | None,
    X: np.ndarray,
    y: np.ndarray,
    train: np.ndarray,
) -> Choice:
    """X and y are the prepared rows `train`: those of a fold, or with no fold, of the whole set."""
    seed = task.seed_for(dataset, "model", fold)

    def splits() -> Iterator[tuple[Split, int]]:
        for fitted, held in inner_folds(task, dataset, fold, y, train):
            yield Split(X[fitted], y[fitted], X[held], y[held]), seed

    return choose(task, method, len(dataset.classes), splits)
