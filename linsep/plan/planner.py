"""Checking everything that a config names, before any work, and listing the work."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from linsep.common.errors import InputError, suggest
from linsep.common.metrics import extra_outputs
from linsep.config.checking import checked_config
from linsep.config.claims import Claim, claim_problems
from linsep.config.repeats import UntilDecided
from linsep.config.schema import Config, Data, Folds, Tuning
from linsep.config.source import Source
from linsep.data.dataset import Dataset
from linsep.data.loading import expand, frame_as_file, load
from linsep.data.prepare.noise import LABEL_KINDS, Noise, noise_problem
from linsep.data.prepare.preparer import KEEPING_ZEROS, ROW_SCALES
from linsep.plan.file_terms import FileTerms
from linsep.plan.method import Method
from linsep.plan.method_checks import MethodProblem, method_of
from linsep.plan.plan import DatasetPlan, Plan, dataset_under, frame_home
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

    def add_problem(self, place: Sequence[str | int], *messages: str) -> None:
        self.problems += [self.source.problem(place, message) for message in messages]

    def plan(self) -> Plan:
        entries = self.entries()
        self.check_task_count(sum(self.config.folds_of(entry).repeats for _, entry in entries))
        methods = self.methods()
        dataset_plans = list(self.dataset_plans(entries, methods))
        claims = self.claims_on({planned.dataset.name for planned in dataset_plans})
        if not self.problems:
            self.check_task_count(sum(planned.task_count for planned in dataset_plans))
            unknown = _unknown_names(self.config, claims, dataset_plans, self.searches)
            for place, problems in unknown:
                self.add_problem(place, *problems)
        if self.problems:
            raise InputError(*dict.fromkeys(self.problems))
        name = self.config.name or self.source.default_name
        inputs = {
            frame_home(planned): frame_as_file(planned.entry.frame)[1]
            for planned in dataset_plans
            if planned.entry.frame is not None
        }
        folder, file = self.source.folder, self.source.file
        config = self.config.model_copy(update={"claims": list(claims.values())})
        notes = [
            f"Claim {position + 1} is left out, since it names data sets that are not in this run."
            for position in range(len(self.config.claims))
            if position not in claims
        ]
        return Plan(name, config, folder, methods, dataset_plans, file, inputs=inputs, notes=notes)

    def claims_on(self, datasets: set[str]) -> dict[int, Claim]:
        """By position. A claim goes whole: on fewer sets it would be another, yet read the same."""
        return {
            position: claim
            for position, claim in enumerate(self.config.claims)
            if datasets.issuperset(claim.datasets) or not self.source.claims_may_name_other_sets
        }

    def entries(self) -> list[tuple[int, Data]]:
        """Folders, globs and suites expanded. A set's own entry replaces a glob's or a suite's."""
        found: list[tuple[int, Data, bool]] = []
        for position, entry in enumerate(self.config.datasets):
            try:
                files = expand(entry, self.source.folder)
            except InputError as error:
                self.add_problem(["datasets", position], *error.problems)
            else:
                found += [
                    (position, one, entry.path not in (None, one.path) or _is_of_a_suite(one))
                    for one in files
                ]
        entries = _with_own_entries(found, self.source.folder)
        return [(at, sized) for at, entry in entries for sized in _at_each_size(entry, self.config)]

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
                scale=config.scale_of(entry),
                protocol=protocol,
                folds=len(dataset.y) if folds.folds == "loo" else folds.folds,
                inner_folds=folds.inner_folds,
                train_rows=folds.train_rows,
                pooled=folds.pooled,
                budget=None if config.search.budget == "all" else config.search.budget,
                metric=config.metrics[0],
                extra_outputs=extra_outputs(config.metrics, len(dataset.classes)),
            )
            for protocol in self.protocols_of(entry)
        ]

    def check_task_count(self, tasks_per_method: int) -> None:
        settings = sum(sweep.size for sweep in self.config.noise)
        if (count := tasks_per_method * len(self.config.algorithms) * settings) > MAX_TASKS:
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
                self.add_problem(["algorithms", position], message)
            elif method := self.method(position, Tuning(), ["algorithms", position]):
                methods[label] = method
            seen.add(label)
        return methods

    def method(self, position: int, override: Tuning, place: list[str | int]) -> Method | None:
        entry = self.config.algorithms[position]
        try:
            return method_of(entry, override, self.source.folder, self.searches)
        except MethodProblem as problem:
            self.add_problem([*place, *problem.place], str(problem))
            return None

    def dataset_plans(
        self, entries: list[tuple[int, Data]], methods: dict[str, Method]
    ) -> Iterator[DatasetPlan]:
        names = set()
        for position, entry in entries:
            place: list[str | int] = ["datasets", position]
            try:
                entry, dataset = self.with_scale(entry, load(entry, self.source.folder))
            except InputError as error:
                self.add_problem(place, *error.problems)
                continue
            if dataset.name in names:
                message = f"two data sets are called '{dataset.name}'. Rename one with `as`."
                self.add_problem(place, message)
            names.add(dataset.name)
            tasks, repeats = self.tasks_for(entry, dataset), self.config.folds_of(entry).repeats
            planned = DatasetPlan(entry, dataset, tasks, repeats, dict(methods))
            self.override_methods(planned, place)
            self.translate_names(planned)
            self.check_dataset(planned, place)
            yield planned

    def with_scale(self, entry: Data, dataset: Dataset) -> tuple[Data, Dataset]:
        """The entry with its data's own default, and the data as its scaling needs it."""
        scale = self.config.scale_of(entry, dataset.default_scale)
        if scale != self.config.scale_of(entry):
            entry = entry.model_copy(update={"scale": scale})
        if scale not in KEEPING_ZEROS:
            fix = f"Give this data set `scale: {dataset.default_scale}`, which keeps zeros."
            dataset = dataset.dense_for(f"`scale: {scale}`", fix)
        return entry, dataset

    def override_methods(self, planned: DatasetPlan, place: list[str | int]) -> None:
        labels = [entry.shown_name for entry in self.config.algorithms]
        for label, override in planned.entry.algorithms.items():
            here = [*place, "algorithms", label]
            if label not in labels:
                self.add_problem(here, f"no algorithm has this label. {suggest(label, labels)}")
            elif label in planned.methods and (
                method := self.method(labels.index(label), override, here)
            ):
                planned.methods[label] = method

    def translate_names(self, planned: DatasetPlan) -> None:
        terms = FileTerms.of(planned.dataset)
        for position, entry in enumerate(self.config.algorithms):
            if method := planned.methods.get(entry.shown_name):
                try:
                    planned.methods[entry.shown_name] = method.on(terms)
                except ValueError as error:
                    self.add_problem(
                        ["algorithms", position], f"on {planned.dataset.name}, {error}"
                    )

    def check_dataset(self, planned: DatasetPlan, place: list[str | int]) -> None:
        dataset, entry = planned.dataset, planned.entry
        is_all_nominal = all(column.categories is not None for column in dataset.columns)
        for noise in self.config.noise_settings():
            try:
                reason = noise_problem(noise, dataset_under(noise, dataset))
            except InputError as error:
                self.add_problem(["noise"], *error.problems)
                continue
            if noise.drawn.rounded and (scale := self.config.scale_of(entry)) in ROW_SCALES:
                reason = (
                    f"under `scale: {scale}`, the columns of {dataset.name} have no resolution to"
                    " round to. Remove `rounded`, or give the data set `scale: maxabs`."
                )
            if (
                reason
                and _is_of_a_suite(entry)
                and is_all_nominal
                and noise.kind not in LABEL_KINDS
            ):
                # The user chose the suite, not this set, so it does not stop the others.
                note = "It has no numeric column, so noise on the features leaves it clean."
                dataset = replace(dataset, notes=(*dataset.notes, note))
            elif reason:
                self.add_problem(["noise"], reason)
        task = planned.tasks[0]
        protocol, before = task.protocol, len(self.problems)
        if protocol.searches != self.searches:
            self.add_problem(place, "other data sets have `batches`. Give this one some too.")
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
                self.add_problem(
                    [*(place if entry.validation else []), "validation", "folds"], message
                )
                return
        tuned = any(method.grid.size > 1 for method in planned.methods.values())
        for key, message in protocol.dataset_problems(task, dataset, tuned):
            self.add_problem([*(place if getattr(entry, key[0]) else []), *key], message)
        if len(self.problems) == before:
            notes = tuple(dict.fromkeys([*dataset.notes, *protocol.notes(task, dataset)]))
            if notes != planned.dataset.notes:  # a copy works out its fingerprint again
                planned.dataset = replace(dataset, notes=notes)
        for position, algorithm in enumerate(self.config.algorithms):
            if method := planned.methods.get(algorithm.shown_name):
                try:
                    given = planned.dataset_for(algorithm.shown_name)
                except InputError as error:
                    self.add_problem(["algorithms", position], *error.problems)
                    continue
                for key, message in protocol.method_problems(task, given, method):
                    self.add_problem(["algorithms", position, *key], message)


def _is_of_a_suite(entry: Data) -> bool:
    return entry.path is None and str(entry.name).lower().startswith("suite:")


def _with_own_entries(found: list[tuple[int, Data, bool]], folder: Path) -> list[tuple[int, Data]]:
    """Each item is (position, entry, whether a folder, glob or suite gave it)."""

    def source_of(entry: Data) -> Path | str:
        if entry.path:
            return (folder / entry.path).resolve()
        # Under a title of its own, a built-in set is a further set beside the suite's.
        return entry.shown_name

    globbed = {source_of(entry): entry for _, entry, from_glob in found if from_glob}
    listed_alone = {source_of(entry) for _, entry, from_glob in found if not from_glob}
    entries = []
    for position, entry, from_glob in found:
        if from_glob and source_of(entry) in listed_alone:
            continue
        if not from_glob and (general := globbed.get(source_of(entry))):
            entry = general.model_copy(
                update={k: getattr(entry, k) for k in entry.model_fields_set}
            )
        entries.append((position, entry))
    return entries


def _at_each_size(entry: Data, config: Config) -> list[Data]:
    """A list under `train_rows` makes a data set of each size."""
    if not isinstance(sizes := config.folds_of(entry).train_rows, list):
        return [entry]
    return [
        entry.model_copy(
            update={
                "title": f"{entry.shown_name}, {size:,} rows",
                "validation": (entry.validation or Folds()).model_copy(update={"train_rows": size}),
            }
        )
        for size in sizes
    ]


def _unknown_names(
    config: Config, claims: dict[int, Claim], dataset_plans: list[DatasetPlan], searches: bool
) -> Iterator[tuple[list[str | int], Iterable[str]]]:
    """Where the claims or the report's settings name something that is not run, by place."""
    labels = [entry.shown_name for entry in config.algorithms]
    if config.reference is not None and config.reference not in labels:
        hint = suggest(config.reference, labels)
        yield ["reference"], [f"no algorithm has the label '{config.reference}'. {hint}"]
    if not searches and config.validation.selection != ["nested"]:
        yield ["validation", "selection"], ["a batch run selects nothing. Remove this."]
    settings = config.noise_settings()
    for position, claim in claims.items():
        problems = claim_problems(
            claim,
            labels=labels,
            datasets=[planned.dataset.name for planned in dataset_plans],
            metrics=config.metrics,
            shares=sorted({noise.share for noise in settings}),
            kinds=sorted({noise.kind for noise in settings}),
            batches=not searches,
        )
        yield ["claims", position], problems
    is_open_ended = isinstance(config.validation.repeats, UntilDecided)
    if is_open_ended and not any(claim.about == "these_data" for claim in claims.values()):
        message = (
            "`until_decided` needs a claim with `about: these_data`, since repeats decide no "
            "other. Add one, or write a number of repeats."
        )
        yield ["validation", "repeats"], [message]
    names = [planned.dataset.name for planned in dataset_plans]
    for position, table in enumerate(config.published):
        yield ["published", position], table.problems(names, labels, config.metrics, settings)
    methods = [method for planned in dataset_plans for method in planned.methods.values()]
    searched = {name for method in methods for name in method.grid.values_by_name()}
    yield ["report"], config.report.problems(sorted(searched), settings)
