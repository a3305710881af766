"""A plan's tasks, each with its data set, its method and its key in the cache."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from linsep.config.batches import batch_count
from linsep.data.dataset import Dataset
from linsep.data.prepare.noise import Noise
from linsep.evaluate.folds import fold_count
from linsep.plan.method import Method
from linsep.plan.planner import DatasetPlan, Plan
from linsep.plan.provenance import code_key
from linsep.plan.task import Task, digest


@dataclass(frozen=True, slots=True)
class Job:
    task: Task
    dataset: Dataset
    method: Method
    label: str
    noise: Noise  # as configured; at a share of 0 the task's own is plain "none"
    code: str
    key: str

    @property
    def cells(self) -> int:
        return min(self.task.budget or self.method.grid.size, self.method.grid.size)

    @property
    def places(self) -> list[tuple[int, int]]:
        """The (fold, batch) of each row that the job adds to the scores."""
        task = self.task
        if task.batches is not None:
            return [(0, batch + 1) for batch in range(batch_count(task.batches, self.dataset))]
        folds = range(fold_count(self.dataset, task.folds)) if task.fold is None else [task.fold]
        return [(fold, 0) for fold in folds]

    @property
    def fits(self) -> int:
        """Models fitted, counting each searched cell on each split as one."""
        inner = self.task.selection == "nested" and not self.dataset.score_on_training
        searched = 0 if self.cells == 1 else self.cells * (self.task.inner_folds if inner else 1)
        return (searched + 1) * len(self.places)

    @property
    def effort(self) -> float:
        """A rough cost, for starting long jobs first and for the time left."""
        rows = min(len(self.dataset.y), self.task.train_rows or len(self.dataset.y))
        return self.fits * float(rows + 100) ** 2


def list_jobs(plan: Plan) -> list[Job]:
    """In the order of the rows of scores.csv."""
    codes: dict[Method, tuple[str, str]] = {}
    jobs = []
    for subject in plan.subjects:
        data_key = _data_key(subject)
        for label, method in subject.methods.items():
            if method not in codes:
                code = code_key(method)
                codes[method] = code, _method_key(method, code)
            code, method_key = codes[method]
            for noise, task in tasks_of(plan, subject):
                protocol = vars(task) | {"noise": vars(task.noise), "batches": None}
                key = digest(data_key, method_key, protocol)
                jobs.append(Job(task, subject.dataset, method, label, noise, code, key))
    return jobs


def tasks_of(plan: Plan, subject: DatasetPlan) -> Iterator[tuple[Noise, Task]]:
    config, folds = plan.config, subject.folds
    for noise, selection, repeat in product(
        config.noise_settings(), config.validation.selection, range(folds.repeats)
    ):
        whole = selection == "best_on_test" or subject.batches is not None
        for fold in [None] if whole else range(fold_count(subject.dataset, folds.folds)):
            yield (
                noise,
                Task(
                    seed=config.seed,
                    noise=noise if noise.share > 0 else Noise(),
                    scale=config.scale,
                    repeat=repeat,
                    fold=fold,
                    selection=selection,
                    folds=folds.folds,
                    inner_folds=folds.inner_folds,
                    train_rows=folds.train_rows,
                    budget=None if config.search.budget == "all" else config.search.budget,
                    metric=config.metrics[0],
                    batches=subject.batches,
                ),
            )


def _data_key(subject: DatasetPlan) -> str:
    dataset = subject.dataset
    roles = hashlib.sha256()
    for array in (dataset.y, dataset.groups, dataset.test_rows):
        roles.update(b"-" if array is None else array.astype("<i8").tobytes())
    batches = subject.batches and subject.batches.model_dump(mode="json", exclude={"published"})
    return digest(dataset.fingerprint, roles.hexdigest(), dataset.score_on_training, batches)


def _method_key(method: Method, code: str) -> str:
    """A plug-in counts by its code and class, wherever its file lies."""
    in_file = method.name in method.plugins
    name = (
        [method.plugins[method.name].key, method.name.rpartition(":")[2]]
        if in_file
        else method.name
    )
    return digest(name, method.params, method.grid.as_written(), method.denoise, code)
