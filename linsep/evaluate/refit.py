"""One method, tuned and fitted on all training rows, as a pipeline that takes raw data frames."""

import re
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline

from linsep.algorithms.named_classes import NamedClasses
from linsep.data.new_rows import FrameEncoder
from linsep.data.prepare.preparer import Preparer
from linsep.evaluate.folds import training_rows
from linsep.evaluate.tuning import choose, inner_holdouts
from linsep.plan.plan import Plan


def refit(plan: Plan) -> tuple[Pipeline, dict[str, Any], int]:
    """For a plan of one data set and one method: the pipeline, the chosen cell, the rows used.

    The experiment's noise is a test of the method, so none is added here.
    """
    (planned,) = plan.dataset_plans
    (method,) = planned.methods.values()
    dataset = planned.dataset
    task = planned.tasks[0]
    available = np.ones(len(dataset.y), bool) if dataset.test_rows is None else ~dataset.test_rows
    train = training_rows(task, dataset, None, available)
    preparer = Preparer(dataset.columns, task.scale).fit(dataset.X[train])
    X, y = preparer.transform(dataset.X[train]), dataset.y[train]
    cell = choose(task, dataset, method, inner_holdouts(task, dataset, None, X, y, train)).setting
    seed = task.seed_for(dataset, "model")
    estimator = method.estimator(seed, cell)
    names = _typed(dataset.classes)
    classifier = NamedClasses(estimator, names).fit(X, np.array(names)[y])
    encoder = FrameEncoder(dataset.columns, planned.entry.missing)
    steps = [("encode", encoder), ("prepare", preparer), ("classify", classifier)]
    return Pipeline(steps), cell, len(train)


def _typed(classes: tuple[str, ...]) -> tuple[Any, ...]:
    """Whole numbers stay numbers, so that predictions compare equal to a data frame's labels."""
    if all(re.fullmatch(r"0|-?[1-9]\d{0,17}", name) for name in classes):
        return tuple(map(int, classes))
    return classes
