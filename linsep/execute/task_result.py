"""What comes back from a task."""

import json
from dataclasses import dataclass, field
from typing import Any


@dataclass
class TaskResult:
    records: list[dict[str, Any]] = field(default_factory=list)  # each a `Record`, as a mapping
    machine: str = ""
    hardware: dict[str, Any] = field(default_factory=dict)
    status: str = "ok"
    traceback: str = ""
    files_read: dict[str, str] = field(default_factory=dict)  # by path: a hash of the content
    seconds: float = 0.0
    setup_seconds: float = 0.0  # importing and compiling, which `seconds` leaves out
    start_seconds: float = 0.0  # starting the worker's process, likewise
    out_of_memory: bool = False

    def encode(self) -> bytes:
        return json.dumps(vars(self), separators=(",", ":"), default=_plain).encode()

    @classmethod
    def decode(cls, encoded: bytes) -> "TaskResult":
        return cls(**json.loads(encoded))


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)
