"""A finished run, in memory and on disk. docs/results-format.md describes every field."""

import gzip
import json
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from linsep.errors import InputError
from linsep.store.csv_text import read_csv, write_csv

FORMAT_VERSION = 1
CONFIG_FILE, FAILURE_LOG = "config.yaml", "failures.log"
NOISE_COLUMNS = ["noise_kind", "noise_share", "noise_scale", "noise_on_test"]
KEY_COLUMNS = ["dataset", "algorithm", *NOISE_COLUMNS, "repeat", "fold", "batch", "selection"]
TEXT_COLUMNS = ["dataset", "algorithm", "params", "status", "machine", "fingerprint"]


@dataclass
class StoredRun:
    info: dict[str, Any]  # run.json
    scores: pd.DataFrame
    datasets: pd.DataFrame
    details: list[dict[str, Any]]  # one for each row of `scores`, in its order
    splits: dict[str, dict[str, Any]]  # by data set: each row's class and test fold

    def write(self, folder: Path) -> None:
        write_csv(self.scores, folder / "scores.csv")
        write_csv(self.datasets, folder / "datasets.csv")
        stored = {"keys": _keys(self.scores), "rows": self.details, "splits": self.splits}
        details = json.dumps(stored, separators=(",", ":"))
        (folder / "details.json.gz").write_bytes(gzip.compress(details.encode(), 6, mtime=0))
        text = json.dumps(self.info, indent=1, ensure_ascii=False)
        (folder / "run.json").write_text(text + "\n", encoding="utf-8")

    def own_files(self) -> set[str]:
        """The files of its folder that no report can rebuild."""
        stored = {"run.json", "scores.csv", "datasets.csv", "details.json.gz"}
        return {*stored, CONFIG_FILE, FAILURE_LOG, *self.info["plugins"]} & {*self.info["files"]}

    @classmethod
    def read(cls, folder: Path) -> "StoredRun":
        info = read_info(folder)
        path = folder / "scores.csv"
        try:
            scores = read_csv(path, TEXT_COLUMNS, required=[*KEY_COLUMNS, "status"])
            path = folder / "datasets.csv"
            datasets = read_csv(path, TEXT_COLUMNS, required=["dataset", "fingerprint"])
            path = folder / "details.json.gz"
            details = json.loads(gzip.decompress(path.read_bytes()))
        except (OSError, EOFError, ValueError, zlib.error) as error:
            raise InputError(_damaged(path, error)) from None
        # By key, so that a scores.csv sorted in a spreadsheet still gets its own details.
        by_key = dict(zip(map(tuple, details["keys"]), details["rows"], strict=True))
        rows = [by_key.get(key, {}) for key in _keys(scores)]
        return cls(info, scores, datasets, rows, details["splits"])


def _keys(scores: pd.DataFrame) -> list[tuple[Any, ...]]:
    return list(zip(*(scores[name].tolist() for name in KEY_COLUMNS), strict=True))


def read_info(folder: Path) -> dict[str, Any]:
    path = folder / "run.json"
    if not path.is_file():
        raise InputError(f"{folder}: no run.json here. Name a folder that `linsep run` wrote.")
    try:
        info = json.loads(path.read_text(encoding="utf-8"))
        version = int(info["format_version"])
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(_damaged(path, error)) from None
    if version > FORMAT_VERSION:
        raise InputError(
            f"{path}: format version {version} is newer than this linsep's {FORMAT_VERSION}. "
            "Upgrade linsep."
        )
    return dict(info)


def _damaged(path: Path, error: Exception) -> str:
    return f"{path}: cannot be read ({error}). Restore it, or run again with a new --out."
