"""A checked experiment: its data sets, loaded, and the methods to run on each."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from linsep.config.repeats import Schedule
from linsep.config.schema import Config, Data
from linsep.data.dataset import Dataset
from linsep.plan.method import Method
from linsep.plan.task import Record, Task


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
    versions: dict[str, str] = field(default_factory=dict)


@dataclass
class Plan:
    name: str
    config: Config
    folder: Path  # what the config's paths are relative to
    methods: dict[str, Method]  # by label, before any data set's overrides
    dataset_plans: list[DatasetPlan]
    file: Path | None = None  # the config's, unless it came from Python
    given: dict[str, Given] = field(default_factory=dict)  # by the task's key
    inputs: dict[str, bytes] = field(default_factory=dict)  # files for the run's folder to keep
    notes: list[str] = field(default_factory=list)
    schedule: Schedule | None = None  # with `until_decided`: where each comparison stops


def frame_home(dataset: Dataset) -> str:
    """Where a run's folder keeps a data set that came as a data frame."""
    return f"data/{dataset.fingerprint}.parquet"
