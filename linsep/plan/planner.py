"""Checking everything that a config names, before any work, and listing the work."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from linsep.config.checking import checked_config
from linsep.config.claims import claim_problems
from linsep.config.repeats import Schedule, UntilDecided
from linsep.config.schema import Config, Data, Folds, Tuning
from linsep.config.source import Source
from linsep.data.dataset import Dataset
from linsep.data.formats.parquet import frame_as_parquet
from linsep.data.loading import expand, load
from linsep.data.prepare.noise import Noise, noise_problem
from linsep.errors import InputError, suggest
from linsep.plan.method import Method
from linsep.plan.method_checks import MethodProblem, method_of
from linsep.plan.protocol import Protocol, ProtocolsFor
from linsep.plan.record import Record
from linsep.plan.task import Task

MAX_TASKS = 500_000


@dataclass
class DatasetPlan:
    """A data set, and how each method is run on it."""

    entry: Data
    dataset: Dataset
    tasks: list[Task]  # one for each protocol: a whole repeat, without noise
    repeats: int
    methods: dict[str, Method] = field(default_factory=dict)  # by label

    @property
    def task_count(self) -> int:
        """For each method and noise setting."""
        return self.repeats * sum(len(t.protocol.parts(t, self.dataset)) for t in self.tasks)


@dataclass
class Given:
    """A task's records, where they need no computing."""

    records: list[Record]
    origin: str
    machine: str = ""
    hardware: dict[str, Any] = field(default_factory=dict)


@dataclass
class Plan:
    name: str
    config: Config
    folder: Path  # what the config's paths are relative to
    methods: dict[str, Method]  # by label, before any data set's overrides
    subjects: list[DatasetPlan]
    given: dict[str, Given] = field(default_factory=dict)  # by the task's key
    inputs: dict[str, bytes] = field(default_factory=dict)  # files for the run's folder to keep
    notes: list[str] = field(default_factory=list)
    schedule: Schedule | None = None  # with `until_decided`: where each comparison stops


def frame_home(dataset: Dataset) -> str:
    """Where a run's folder keeps a data set that came as a data frame."""
    return f"data/{dataset.fingerprint}.parquet"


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
        subjects = list(self.subjects(entries, methods))
        if not self.problems:
            self.check_task_count(sum(subject.task_count for subject in subjects))
            self.check_names(subjects)
        if self.problems:
            raise InputError(*dict.fromkeys(self.problems))
        name = self.config.name or self.source.default_name
        inputs = {
            frame_home(subject.dataset): frame_as_parquet(subject.entry.frame)
            for subject in subjects
            if subject.entry.frame is not None
        }
        return Plan(name, self.config, self.source.folder, methods, subjects, inputs=inputs)

    def entries(self) -> list[tuple[int, Data]]:
        """Folders and globs expanded. A file's own entry takes the place of a glob's."""
        found: list[tuple[int, Data, bool]] = []
        for position, entry in enumerate(self.config.datasets):
            try:
                files = expand(entry, self.source.folder)
            except InputError as error:
                self.complain(["datasets", position], *error.problems)
            else:
                found += [(position, one, entry.path not in (None, one.path)) for one in files]
        entries = _with_own_entries(found, self.source.folder)
        return [(at, sized) for at, entry in entries for sized in self.at_each_size(entry)]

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

    def at_each_size(self, entry: Data) -> list[Data]:
        """A list under `train_rows` makes a data set of each size."""
        if not isinstance(sizes := self.config.folds_of(entry).train_rows, list):
            return [entry]
        return [
            entry.model_copy(
                update={
                    "title": f"{entry.shown_name}, {size:,} rows",
                    "validation": (entry.validation or Folds()).model_copy(
                        update={"train_rows": size}
                    ),
                }
            )
            for size in sizes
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
            method = method_of(entry, override, self.source.folder, self.searches)
        except MethodProblem as problem:
            self.complain([*place, *problem.place], str(problem))
            return None
        return method

    def subjects(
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
            subject = DatasetPlan(entry, dataset, tasks, repeats, dict(methods))
            self.override_methods(subject, place)
            self.check_subject(subject, place)
            yield subject

    def override_methods(self, subject: DatasetPlan, place: list[str | int]) -> None:
        labels = [entry.shown_name for entry in self.config.algorithms]
        for label, override in subject.entry.algorithms.items():
            here = [*place, "algorithms", label]
            if label not in labels:
                self.complain(here, f"no algorithm has this label. {suggest(label, labels)}")
            elif label in subject.methods and (
                method := self.method(labels.index(label), override, here)
            ):
                subject.methods[label] = method

    def check_subject(self, subject: DatasetPlan, place: list[str | int]) -> None:
        dataset, entry = subject.dataset, subject.entry
        for noise in self.config.noise_settings():
            if reason := noise_problem(noise, dataset):
                self.complain(["noise"], reason)
        task = subject.tasks[0]
        protocol, before = task.protocol, len(self.problems)
        if protocol.searches != self.searches:
            self.complain(place, "other data sets have `batches`. Give this one some too.")
            return
        asked = self.config.folds_of(entry).folds
        if dataset.groups is not None and not dataset.groups_inferred and protocol.searches:
            groups = int(dataset.groups.max()) + 1
            if dataset.test_rows is None and asked != "loo" and task.folds > groups:
                message = (
                    f"{dataset.name} has {groups} groups, fewer than the {task.folds} folds. "
                    f"Use {groups}, or `loo`, to leave one group out at a time."
                )
                self.complain(
                    [*(place if entry.validation else []), "validation", "folds"], message
                )
                return
        tuned = any(method.grid.size > 1 for method in subject.methods.values())
        for key, message in protocol.dataset_problems(task, dataset, tuned):
            self.complain([*(place if getattr(entry, key[0]) else []), *key], message)
        if len(self.problems) == before:
            notes = dict.fromkeys([*dataset.notes, *protocol.notes(task, dataset)])
            subject.dataset = replace(dataset, notes=tuple(notes))
        for position, algorithm in enumerate(self.config.algorithms):
            if method := subject.methods.get(algorithm.shown_name):
                for key, message in protocol.method_problems(task, dataset, method):
                    self.complain(["algorithms", position, *key], message)

    def check_names(self, subjects: list[DatasetPlan]) -> None:
        config = self.config
        labels = [entry.shown_name for entry in config.algorithms]
        if config.reference is not None and config.reference not in labels:
            hint = suggest(config.reference, labels)
            self.complain(["reference"], f"no algorithm has the label '{config.reference}'. {hint}")
        if not self.searches and config.validation.selection != ["nested"]:
            self.complain(["validation", "selection"], "a batch run selects nothing. Remove this.")
        settings = config.noise_settings()
        for position, claim in enumerate(config.claims):
            problems = claim_problems(
                claim,
                labels=labels,
                datasets=[subject.dataset.name for subject in subjects],
                metrics=config.metrics,
                shares=sorted({noise.share for noise in settings}),
                kinds=sorted({noise.kind for noise in settings}),
                batches=not self.searches,
            )
            self.complain(["claims", position], *problems)
        is_open_ended = isinstance(config.validation.repeats, UntilDecided)
        if is_open_ended and not any(claim.about == "these_data" for claim in config.claims):
            message = (
                "`until_decided` needs a claim with `about: these_data`, since repeats decide no "
                "other. Add one, or write a number of repeats."
            )
            self.complain(["validation", "repeats"], message)
        names = [subject.dataset.name for subject in subjects]
        for position, table in enumerate(config.published):
            problems = list(table.problems(names, labels, config.metrics, settings))
            self.complain(["published", position], *problems)
        methods = [method for subject in subjects for method in subject.methods.values()]
        searched = {name for method in methods for name in method.grid.values_by_name()}
        self.complain(["report", "sensitivity"], *config.report.problems(sorted(searched)))


def _with_own_entries(found: list[tuple[int, Data, bool]], folder: Path) -> list[tuple[int, Data]]:
    """Each item is (position, entry, whether a folder or glob gave it)."""

    def file_of(entry: Data) -> Path | None:
        return (folder / entry.path).resolve() if entry.path else None

    globbed = {file_of(entry): entry for _, entry, from_glob in found if from_glob}
    singled_out = {file_of(entry) for _, entry, from_glob in found if not from_glob}
    entries = []
    for position, entry, from_glob in found:
        if from_glob and file_of(entry) in singled_out:
            continue
        if not from_glob and (general := globbed.get(file_of(entry))):
            entry = general.model_copy(
                update={k: getattr(entry, k) for k in entry.model_fields_set}
            )
        entries.append((position, entry))
    return entries
