"""Checking everything that a config names, before any work, and listing the work."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from linsep.common.errors import InputError, suggest
from linsep.config.checking import checked_config
from linsep.config.schema import Config, Data, Tuning
from linsep.config.source import Source
from linsep.data.dataset import Dataset
from linsep.data.formats.parquet import frame_as_parquet
from linsep.data.loading import expand, load
from linsep.data.prepare.noise import Noise, noise_problem
from linsep.plan.data_entries import at_each_size, is_of_a_suite, with_own_entries
from linsep.plan.method import Method
from linsep.plan.method_checks import method_of
from linsep.plan.method_lookup import MethodProblem
from linsep.plan.plan import DatasetPlan, Plan, frame_home
from linsep.plan.references import reference_problems
from linsep.plan.task import Protocol, ProtocolsFor, Task

MAX_TASKS = 500_000


def plan_with(protocols_for: ProtocolsFor, source: Source) -> Plan:
    """Raises one InputError with all the problems found."""
    return _Planner(source, checked_config(source), protocols_for).plan()


class _Planner:
    def __init__(self, source: Source, config: Config, protocols_for: ProtocolsFor) -> None:
        self.source, self.config, self.protocols_for = source, config, protocols_for
        protocols = [each for entry in config.datasets for each in self.protocols_of(entry)]
        self.searches = all(protocol.searches for protocol in protocols)
        self.problems: list[str] = []

    def complain(self, place: Sequence[str | int], *messages: str) -> None:
        self.problems += [self.source.problem(place, message) for message in messages]

    def plan(self) -> Plan:
        entries = self.entries()
        self.check_task_count(sum(self.config.folds_of(entry).repeats for _, entry in entries))
        methods = self.methods()
        dataset_plans = list(self.dataset_plans(entries, methods))
        if not self.problems:
            self.check_task_count(sum(planned.task_count for planned in dataset_plans))
            for place, problems in reference_problems(self.config, dataset_plans, self.searches):
                self.complain(place, *problems)
        if self.problems:
            raise InputError(*dict.fromkeys(self.problems))
        name = self.config.name or self.source.default_name
        inputs = {
            frame_home(planned.dataset): frame_as_parquet(planned.entry.frame)
            for planned in dataset_plans
            if planned.entry.frame is not None
        }
        return Plan(name, self.config, self.source.folder, methods, dataset_plans, inputs=inputs)

    def entries(self) -> list[tuple[int, Data]]:
        """Folders, globs and suites expanded. A set's own entry replaces a glob's or a suite's."""
        found: list[tuple[int, Data, bool]] = []
        for position, entry in enumerate(self.config.datasets):
            try:
                files = expand(entry, self.source.folder)
            except InputError as error:
                self.complain(["datasets", position], *error.problems)
            else:
                found += [
                    (position, one, entry.path not in (None, one.path) or is_of_a_suite(one))
                    for one in files
                ]
        entries = with_own_entries(found, self.source.folder)
        return [(at, sized) for at, entry in entries for sized in at_each_size(entry, self.config)]

    def protocols_of(self, entry: Data) -> list[Protocol]:
        config = self.config
        return self.protocols_for(config.validation.selection, entry.batches or config.batches)

    def tasks_for(self, entry: Data, dataset: Dataset) -> list[Task]:
        config, folds = self.config, self.config.folds_of(entry)
        assert not isinstance(folds.train_rows, list)
        return [
            Task(
                seed=config.seed,
                noise=Noise(),
                scale=config.scale,
                protocol=protocol,
                folds=len(dataset.y) if folds.folds == "loo" else folds.folds,
                inner_folds=folds.inner_folds,
                train_rows=folds.train_rows,
                pooled=folds.pooled,
                budget=None if config.search.budget == "all" else config.search.budget,
                metric=config.metrics[0],
            )
            for protocol in self.protocols_of(entry)
        ]

    def check_task_count(self, tasks_a_method: int) -> None:
        settings = sum(sweep.size for sweep in self.config.noise)
        if (count := tasks_a_method * len(self.config.algorithms) * settings) > MAX_TASKS:
            message = (
                f"this makes {count:,} tasks or more, and the limit is {MAX_TASKS:,}. "
                "Use fewer folds, repeats or noise settings, or split the experiment."
            )
            raise InputError(self.source.problem(["validation"], message))

    def methods(self) -> dict[str, Method]:
        methods, seen = {}, set()
        for position, entry in enumerate(self.config.algorithms):
            if (label := entry.shown_name) in seen:
                message = f"two algorithms have the label '{label}'. Give each its own `label`."
                self.complain(["algorithms", position], message)
            elif method := self.method(position, Tuning(), ["algorithms", position]):
                methods[label] = method
            seen.add(label)
        return methods

    def method(self, position: int, override: Tuning, place: list[str | int]) -> Method | None:
        entry = self.config.algorithms[position]
        try:
            return method_of(entry, override, self.source.folder, self.searches)
        except MethodProblem as problem:
            self.complain([*place, *problem.place], str(problem))
            return None

    def dataset_plans(
        self, entries: list[tuple[int, Data]], methods: dict[str, Method]
    ) -> Iterator[DatasetPlan]:
        names = set()
        for position, entry in entries:
            place: list[str | int] = ["datasets", position]
            try:
                dataset = load(entry, self.source.folder)
            except InputError as error:
                self.complain(place, *error.problems)
                continue
            if dataset.name in names:
                message = f"two data sets are called '{dataset.name}'. Rename one with `as`."
                self.complain(place, message)
            names.add(dataset.name)
            tasks, repeats = self.tasks_for(entry, dataset), self.config.folds_of(entry).repeats
            planned = DatasetPlan(entry, dataset, tasks, repeats, dict(methods))
            self.override_methods(planned, place)
            self.check_dataset(planned, place)
            yield planned

    def override_methods(self, planned: DatasetPlan, place: list[str | int]) -> None:
        labels = [entry.shown_name for entry in self.config.algorithms]
        for label, override in planned.entry.algorithms.items():
            here = [*place, "algorithms", label]
            if label not in labels:
                self.complain(here, f"no algorithm has this label. {suggest(label, labels)}")
            elif label in planned.methods and (
                method := self.method(labels.index(label), override, here)
            ):
                planned.methods[label] = method

    def check_dataset(self, planned: DatasetPlan, place: list[str | int]) -> None:
        dataset, entry = planned.dataset, planned.entry
        is_all_nominal = all(column.categories is not None for column in dataset.columns)
        for noise in self.config.noise_settings():
            reason = noise_problem(noise, dataset)
            if reason and is_of_a_suite(entry) and is_all_nominal and noise.kind != "label":
                # The user chose the suite, not this set, so it does not stop the others.
                note = "It has no numeric column, so noise on the features leaves it clean."
                dataset = replace(dataset, notes=(*dataset.notes, note))
            elif reason:
                self.complain(["noise"], reason)
        task = planned.tasks[0]
        protocol, before = task.protocol, len(self.problems)
        if protocol.searches != self.searches:
            self.complain(place, "other data sets have `batches`. Give this one some too.")
            return
        asked = self.config.folds_of(entry).folds
        if dataset.groups is not None and not dataset.groups_inferred and protocol.searches:
            groups = int(dataset.groups.max()) + 1
            is_dealt = dataset.test_rows is None and dataset.given_folds is None
            if is_dealt and asked != "loo" and task.folds > groups:
                message = (
                    f"{dataset.name} has {groups} groups, fewer than the {task.folds} folds. "
                    f"Use {groups}, or `loo`, to leave one group out at a time."
                )
                self.complain(
                    [*(place if entry.validation else []), "validation", "folds"], message
                )
                return
        tuned = any(method.grid.size > 1 for method in planned.methods.values())
        for key, message in protocol.dataset_problems(task, dataset, tuned):
            self.complain([*(place if getattr(entry, key[0]) else []), *key], message)
        if len(self.problems) == before:
            notes = dict.fromkeys([*dataset.notes, *protocol.notes(task, dataset)])
            planned.dataset = replace(dataset, notes=tuple(notes))
        for position, algorithm in enumerate(self.config.algorithms):
            if method := planned.methods.get(algorithm.shown_name):
                for key, message in protocol.method_problems(task, dataset, method):
                    self.complain(["algorithms", position, *key], message)
