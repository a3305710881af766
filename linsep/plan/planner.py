"""Checking everything that a config names, before any work, and listing the work."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from linsep.config.batches import Batches, batch_problems
from linsep.config.checking import checked_config
from linsep.config.claims import claim_problems
from linsep.config.schema import Config, Data, Folds, Tuning
from linsep.config.source import Source
from linsep.data.dataset import Dataset
from linsep.data.loading import expand, load
from linsep.data.prepare.noise import idle_reason
from linsep.errors import InputError, suggest
from linsep.plan.data_checks import fold_problem, size_problem
from linsep.plan.method import Method
from linsep.plan.method_checks import MethodProblem, method_of

MAX_TASKS = 500_000


@dataclass
class DatasetPlan:
    """A data set, and how each method is run on it."""

    entry: Data
    dataset: Dataset
    folds: Folds
    batches: Batches | None
    methods: dict[str, Method] = field(default_factory=dict)  # by label


@dataclass
class Plan:
    name: str
    config: Config
    folder: Path  # what the config's paths are relative to
    methods: dict[str, Method]  # by label, before any data set's overrides
    subjects: list[DatasetPlan]


def make_plan(source: Source) -> Plan:
    """Raises one InputError with all the problems found."""
    return _Planner(source, checked_config(source)).plan()


class _Planner:
    def __init__(self, source: Source, config: Config) -> None:
        self.source, self.config = source, config
        self.in_batches = bool(config.batches or any(entry.batches for entry in config.datasets))
        self.problems: list[str] = []

    def complain(self, place: Sequence[str | int], *messages: str) -> None:
        self.problems += [self.source.problem(place, message) for message in messages]

    def plan(self) -> Plan:
        entries = self.entries()
        self.check_task_count([entry for _, entry in entries])
        methods = self.methods()
        subjects = list(self.subjects(entries, methods))
        if not self.problems:
            self.check_names(subjects)
        if self.problems:
            raise InputError(*dict.fromkeys(self.problems))
        name = self.config.name or self.source.default_name
        return Plan(name, self.config, self.source.folder, methods, subjects)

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
        return _with_own_entries(found, self.source.folder)

    def folds_of(self, entry: Data) -> Folds:
        own = entry.validation.model_dump(exclude_unset=True) if entry.validation else {}
        return Folds(**self.config.validation.model_dump(exclude={"selection"}) | own)

    def check_task_count(self, entries: list[Data]) -> None:
        selection = self.config.validation.selection
        per_method = 0
        for folds in map(self.folds_of, entries):
            each = sum(folds.folds if way == "nested" else 1 for way in selection)
            per_method += folds.repeats * (1 if self.in_batches else each)
        settings = sum(sweep.size for sweep in self.config.noise)
        if (count := per_method * len(self.config.algorithms) * settings) > MAX_TASKS:
            message = (
                f"this makes {count:,} tasks, and the limit is {MAX_TASKS:,}. "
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
            method = method_of(entry, override, self.source.folder, not self.in_batches)
        except MethodProblem as problem:
            self.complain([*place, *problem.place], str(problem))
            return None
        if self.in_batches and method.grid.size > 1:
            self.complain([*place, "grid"], "a batch run searches no grid. Use `params`.")
        if self.in_batches and not hasattr(method.estimator(0), "partial_fit"):
            message = (
                f"{entry.shown_name} has no partial_fit, so it cannot learn batch by batch. "
                f"Wrap it: {{name: retrained, params: {{estimator: {{name: {entry.name}}}}}}}."
            )
            self.complain(place, message)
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
            batches = self.config.batches if entry.batches is None else entry.batches
            subject = DatasetPlan(entry, dataset, self.folds_of(entry), batches, dict(methods))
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
            if reason := idle_reason(noise, dataset):
                self.complain(["noise"], f"it would change nothing in {dataset.name}: {reason}.")
        if subject.batches is not None:
            here = ["batches"] if entry.batches is None else [*place, "batches"]
            self.complain(here, *batch_problems(subject.batches, dataset))
            return
        if self.in_batches:
            self.complain(place, "other data sets have `batches`. Give this one some too.")
            return
        searches = any(method.grid.size > 1 for method in subject.methods.values())
        if problem := fold_problem(dataset, subject.folds, searches):
            self.complain(
                [*(place if entry.validation else []), "validation", problem[0]], problem[1]
            )
        for position, algorithm in enumerate(self.config.algorithms):
            method = subject.methods.get(algorithm.shown_name)
            if method and (reason := size_problem(dataset, subject.folds, method)):
                self.complain(["algorithms", position], reason)

    def check_names(self, subjects: list[DatasetPlan]) -> None:
        config = self.config
        labels = [entry.shown_name for entry in config.algorithms]
        if config.reference is not None and config.reference not in labels:
            hint = suggest(config.reference, labels)
            self.complain(["reference"], f"no algorithm has the label '{config.reference}'. {hint}")
        if self.in_batches and config.validation.selection != ["nested"]:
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
                batches=self.in_batches,
            )
            self.complain(["claims", position], *problems)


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
