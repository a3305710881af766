"""What run.json says of a run. docs/results-format.md describes every field."""

from typing import Any

from pydantic import BaseModel

from linsep.config.repeats import Schedule
from linsep.config.schema import Config

FORMAT_VERSION = 3


class MethodInfo(BaseModel):
    label: str
    name: str
    solver: str | None = None
    reconstruction: str | None = None
    checked: str | None = None  # against what, in a word or two
    check_note: str | None = None  # that in full, and where it differs from its paper
    references: list[str] = []
    params: dict[str, Any] | None = None  # those not searched, with defaults; None before format 3
    grid: dict[str, list[Any]] = {}
    cells: int = 1  # the settings in its grid
    taken_from: str | None = None  # where its scores came from, if this run did not compute them
    # By `machine` in scores.csv: the libraries behind those scores that another run computed.
    versions: dict[str, dict[str, str]] = {}


class DatasetInfo(BaseModel):
    name: str
    source: str  # the same for sets that share rows, and so are not independent evidence
    label: str
    classes: list[str]
    class_counts: list[int] = []
    positive: str | None
    columns: list[str]
    notes: list[str]
    repeated_rows: int | None = None
    disturbed_columns: int
    scheme: str  # folds, groups, given, holdout, training or batches
    pooled: bool = False  # each fold's row holds the score of all its repeat's predictions together
    folds: int
    repeats: int
    train_rows: int | None = None
    grids: dict[str, dict[str, list[Any]]] = {}  # by label, where they are not the method's own
    params: dict[str, dict[str, Any]] = {}  # likewise


class TaskCounts(BaseModel):
    total: int
    reused: int
    failed: int


class RunInfo(BaseModel):
    format_version: int = FORMAT_VERSION
    name: str
    created: str
    seconds: float
    config: Config
    algorithms: list[MethodInfo]
    datasets: list[DatasetInfo]
    versions: dict[str, str]
    hardware: dict[str, dict[str, Any]]
    tasks: TaskCounts
    schedule: Schedule | None = None
    work_seconds: float | None = None  # the tasks' own times summed, cached ones too
    plugins: list[str] = []
    inputs: list[str] = []  # copies of data frames, and of predictions made elsewhere
    files: list[str] = []

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json") | {"config": self.config.as_written()}

    def other_versions(self) -> list[tuple[list[str], dict[str, str]]]:
        """The labels of methods whose scores come from other versions, and those that differ."""
        found: dict[tuple[tuple[str, str], ...], dict[str, None]] = {}
        for method in self.algorithms:
            for versions in method.versions.values():
                shared = (each for each in versions.items() if each[0] in self.versions)
                if other := tuple(each for each in shared if each not in self.versions.items()):
                    found.setdefault(other, {})[method.label] = None
        return [(list(labels), dict(other)) for other, labels in found.items()]
