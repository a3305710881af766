"""What the two protocols with test folds share: their checks, and testing one fold."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from linsep.algorithms.contract import Setting, predictions_of
from linsep.data.dataset import Dataset
from linsep.evaluate import fold_checks
from linsep.evaluate.boundary import boundary_of, has_plane
from linsep.evaluate.folds import Fold, fold_count, fold_of_rows, is_pooled, scheme_of
from linsep.evaluate.scoring import checked, out_of_fold, scored
from linsep.evaluate.timing import timed_fit
from linsep.plan.method import Method
from linsep.plan.task import Layout, Problem, Protocol, Record, Task


@dataclass(frozen=True)
class CrossValidation(Protocol):
    def layout(self, task: Task, dataset: Dataset) -> Layout:
        return Layout(
            scheme_of(dataset),
            fold_count(dataset, task.folds),
            fold_of_rows(task, dataset),
            is_pooled(task, dataset),
        )

    def dataset_problems(self, task: Task, dataset: Dataset, tuned: bool) -> Iterator[Problem]:
        if problem := fold_checks.fold_problem(task, dataset, tuned):
            yield problem

    def method_problems(self, task: Task, dataset: Dataset, method: Method) -> Iterator[Problem]:
        if method.predictions is None and (
            reason := fold_checks.size_problem(task, dataset, method)
        ):
            yield Problem((), reason)

    def notes(self, task: Task, dataset: Dataset) -> Iterator[str]:
        return fold_checks.fold_notes(task, dataset)


def test_fold(
    task: Task, dataset: Dataset, method: Method, cell: Setting, number: int, fold: Fold
) -> tuple[Record, Any]:
    """Fit with the cell's parameters, and score on the fold's test rows. Gives the model too."""
    X, y, X_test, y_test = fold.split
    seed = task.seed_for(dataset, "model", number)
    model, timing = timed_fit(lambda: method.estimator(seed, cell), X, y)
    answers = checked(predictions_of(model, X_test), len(y_test), len(dataset.classes), y)
    record = scored(y_test, answers, len(dataset.classes))
    record.fold = number
    record.columns |= {"fit_seconds": timing.seconds, "train_rows": len(y)}
    record.columns["converged"] &= not timing.hit_cap
    record.details |= out_of_fold(dataset, answers, y_test, is_pooled(task, dataset))
    if hasattr(model, "diagnostics"):
        record.details["diagnostics"] = model.diagnostics()
    if has_plane(dataset) and task.repeat == number == 0:
        record.details["boundary"] = boundary_of(model, dataset, fold)
    return record, model
