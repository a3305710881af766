"""Choosing a cell of a method's grid by its mean score over some splits."""

import math
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

from linsep.algorithms.contract import Predictions, predict_cells
from linsep.data.dataset import Dataset
from linsep.evaluate.folds import Split, inner_folds
from linsep.evaluate.record import checked
from linsep.evaluate.search import Cell, Search, best_of
from linsep.metrics import score_of
from linsep.plan.grid import cell_order
from linsep.plan.method import Method
from linsep.plan.task import Task

# Each call gives the same splits again, each with the seed of the model fitted on it.
Splits = Callable[[], Iterable[tuple[Split, int]]]


class Choice(NamedTuple):
    cell: Cell
    tried: list[tuple[Cell, list[float]]]  # each cell's score on each split; NaN where it failed
    first_error: Exception | None = None


def choose_within(
    task: Task,
    dataset: Dataset,
    method: Method,
    fold: int | None,
    X: np.ndarray,
    y: np.ndarray,
    train: np.ndarray,
) -> Choice:
    """Nested selection: choose by inner folds of the training rows."""
    seed = task.seed_for(dataset, "model", fold)

    def splits() -> Iterable[tuple[Split, int]]:
        for fitted, held in inner_folds(task, dataset, fold, y, train):
            yield Split(X[fitted], y[fitted], X[held], y[held]), seed

    return choose(task, method, len(dataset.classes), splits)


def choose(task: Task, method: Method, n_classes: int, splits: Splits) -> Choice:
    if method.grid.size == 1:
        return Choice(method.grid.first_cell, [])
    by_cell: dict[tuple[Any, ...], list[float]] = {}
    errors: list[Exception] = []

    def score(outcome: Predictions | Exception, truth: np.ndarray) -> float:
        try:
            if isinstance(outcome, Exception):
                raise outcome
            labels, scores = checked(outcome, len(truth), n_classes)
            value = score_of(task.metric, truth, labels, scores, n_classes)
            if math.isnan(value):
                raise ValueError("AUC needs decision values, and both classes in every fold")
        except (MemoryError, OSError):
            raise  # the machine's fault, not the cell's: skipping it would cache a wrong choice
        except Exception as error:
            errors[:] = errors[:1] or [error]
            return math.nan
        return value

    def mean_scores(cells: list[Cell]) -> list[float]:
        table = []
        for split, seed in splits():
            settings = [method.settings(cell, seed) for cell in cells]
            outcomes = predict_cells(
                method.estimator(seed), settings, *split[:3], with_scores=task.metric == "auc"
            )
            table.append([score(outcome, split.y_test) for outcome in outcomes])
        by_cell.update(zip(map(cell_order, cells), np.transpose(table).tolist(), strict=True))
        return list(np.mean(table, axis=0).tolist())

    tried = Search(mean_scores).run(method.grid, task.budget)
    if (best := best_of(tried)) is None:
        raise errors[0]
    return Choice(best, [(cell, by_cell[cell_order(cell)]) for cell, _ in tried], *errors)
