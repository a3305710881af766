"""Doing one task: choose parameters, fit, and score on the test rows."""

import json
import math
from collections.abc import Iterable
from statistics import fmean

from linsep.algorithms.contract import predictions_of
from linsep.data.dataset import Dataset
from linsep.evaluate.boundary import boundary_of, has_plane
from linsep.evaluate.folds import Fold, Split, fold_count, prepare_fold
from linsep.evaluate.record import Record, out_of_fold, scored
from linsep.evaluate.search import Cell
from linsep.evaluate.timing import timed_fit
from linsep.evaluate.tuning import Choice, choose, choose_within
from linsep.plan.method import Method
from linsep.plan.task import Task


def evaluate(task: Task, dataset: Dataset, method: Method) -> list[Record]:
    if task.batches is not None:
        from linsep.evaluate.batches import evaluate_batches

        seed, cell = task.seed_for(dataset, "model"), method.grid.first_cell
        estimator = method.estimator(seed).set_params(**method.settings(cell, seed))
        records = evaluate_batches(task, dataset, estimator)
        return [_with_search(record, method, Choice(cell, []), []) for record in records]
    if task.fold is None:
        return _best_on_test(task, dataset, method)
    fold = prepare_fold(task, dataset, task.fold)
    choice = choose_within(task, dataset, method, task.fold, *fold.split[:2], fold.train)
    record = _test(task, dataset, method, choice.cell, task.fold, fold)
    return [_with_search(record, method, choice, [fmean(scores) for _, scores in choice.tried])]


def _best_on_test(task: Task, dataset: Dataset, method: Method) -> list[Record]:
    """One cell for all folds, chosen by its mean over their test rows."""
    numbers = range(fold_count(dataset, task.folds))

    def splits() -> Iterable[tuple[Split, int]]:
        for number in numbers:
            yield prepare_fold(task, dataset, number).split, task.seed_for(dataset, "model", number)

    choice = choose(task, method, len(dataset.classes), splits)
    return [
        _with_search(
            _test(task, dataset, method, choice.cell, number, prepare_fold(task, dataset, number)),
            method,
            choice,
            [math.nan if math.isnan(sum(scores)) else scores[number] for _, scores in choice.tried],
        )
        for number in numbers
    ]


def _test(
    task: Task, dataset: Dataset, method: Method, cell: Cell, number: int, fold: Fold
) -> Record:
    seed = task.seed_for(dataset, "model", number)
    model, seconds = timed_fit(
        lambda: method.estimator(seed).set_params(**method.settings(cell, seed)), *fold.split[:2]
    )
    predictions = predictions_of(model, fold.split.X_test)
    record = scored(dataset, fold.split.y_test, predictions)
    record.fold = number
    record.columns |= {"fit_seconds": seconds, "train_rows": len(fold.train)}
    record.details |= out_of_fold(dataset, predictions)
    if hasattr(model, "diagnostics"):
        record.details["diagnostics"] = model.diagnostics()
    if has_plane(dataset) and task.repeat == number == 0:
        record.details["boundary"] = boundary_of(model, dataset, fold)
    return record


def _with_search(record: Record, method: Method, choice: Choice, scores: list[float]) -> Record:
    record.columns |= {
        "params": json.dumps(choice.cell, sort_keys=True, ensure_ascii=False),
        "cells_tried": max(len(scores), 1),
        "cells_total": method.grid.size,
        "cells_failed": sum(map(math.isnan, scores)),
    }
    if scores:
        record.details["cells"] = [
            [cell, None if math.isnan(score) else round(score, 5)]
            for (cell, _), score in zip(choice.tried, scores, strict=True)
        ]
    if choice.first_error is not None:
        record.details["cell_error"] = f"{type(choice.first_error).__name__}: {choice.first_error}"
    return record
