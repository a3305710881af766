"""A finished run, in memory and on disk. docs/results-format.md describes every field."""

import gzip
import json
import zlib
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

import pandas as pd

from linsep.common.errors import InputError
from linsep.data.prepare.noise import Noise
from linsep.store import format_1
from linsep.store.csv_text import read_csv, write_csv
from linsep.store.info import FORMAT_VERSION, RunInfo

CONFIG_FILE, FAILURE_LOG = "config.yaml", "failures.log"


def noise_columns(noise: Noise) -> dict[str, Any]:
    return {
        "noise_kind": noise.kind,
        "noise_share": noise.share,
        "noise_scale": noise.scale,
        "noise_on_test": noise.on_test,
        "noise_rounded": noise.rounded,
        "noise_classes": noise.class_shares_text or "all",
    }


_NO_NOISE = noise_columns(Noise())
NOISE_COLUMNS = list(_NO_NOISE)
KEY_COLUMNS = ["dataset", "algorithm", *NOISE_COLUMNS, "repeat", "fold", "batch", "selection"]
_FORMAT_1_KEYS = [*KEY_COLUMNS[:6], *KEY_COLUMNS[-4:]]
TEXT_COLUMNS = [
    "dataset",
    "algorithm",
    "params",
    "status",
    "machine",
    "fingerprint",
    "noise_classes",
]


@dataclass
class StoredRun:
    info: RunInfo
    scores: pd.DataFrame
    datasets: pd.DataFrame
    details: list[dict[str, Any]]  # one for each row of `scores`, in its order
    splits: dict[str, dict[str, Any]]  # by data set: each row's class and test fold

    def write(self, folder: Path) -> None:
        write_csv(self.scores, folder / "scores.csv")
        write_csv(self.datasets, folder / "datasets.csv")
        self.write_details(folder)
        text = json.dumps(self.info.as_json(), indent=1, ensure_ascii=False)
        (folder / "run.json").write_text(text + "\n", encoding="utf-8")

    def write_details(self, folder: Path) -> None:
        stored = {"keys": _keys(self.scores), "rows": self.details, "splits": self.splits}
        details = json.dumps(stored, separators=(",", ":"))
        (folder / "details.json.gz").write_bytes(gzip.compress(details.encode(), 6, mtime=0))

    def _repr_html_(self) -> str:
        """Jupyter shows this."""
        # The report lies above the store, which reaches up to it for this one purpose.
        return import_module("linsep.report.notebook").html_summary(self)

    def own_files(self) -> set[str]:
        """The files of its folder that no report can rebuild."""
        stored = {"run.json", "scores.csv", "datasets.csv", "details.json.gz"}
        return {*stored, CONFIG_FILE, FAILURE_LOG, *self.info.plugins, *self.info.inputs} & {
            *self.info.files
        }

    @classmethod
    def read(cls, folder: Path) -> "StoredRun":
        stored = read_info(folder)
        is_format_1 = stored["format_version"] == 1
        keys = _FORMAT_1_KEYS if is_format_1 else KEY_COLUMNS
        path = folder / "scores.csv"
        try:
            scores = read_csv(path, TEXT_COLUMNS, required=[*keys, "status"])
            path = folder / "datasets.csv"
            datasets = read_csv(path, TEXT_COLUMNS, required=["dataset", "fingerprint"])
            path = folder / "details.json.gz"
            details = json.loads(gzip.decompress(path.read_bytes()))
            path = folder / "run.json"
            if is_format_1:
                fingerprints = dict(datasets[["dataset", "fingerprint"]].to_numpy())
                stored = format_1.upgraded(stored, fingerprints)
            info = RunInfo.model_validate(stored)
        except (OSError, EOFError, ValueError, KeyError, zlib.error) as error:
            raise InputError(_damaged(path, error)) from None
        # By key, so that a scores.csv sorted in a spreadsheet still gets its own details.
        by_key = dict(zip(map(tuple, details["keys"]), details["rows"], strict=True))
        rows = [by_key.get(key, {}) for key in _keys(scores, keys)]
        absent = {**_NO_NOISE, "collapsed": False}
        scores = scores.assign(**{k: value for k, value in absent.items() if k not in scores})
        _check_names(scores, info, folder)
        return cls(info, scores, datasets, rows, details["splits"])


def _check_names(scores: pd.DataFrame, info: RunInfo, folder: Path) -> None:
    """A report would pass over rows that run.json knows nothing of."""
    for column, known in {
        "algorithm": [method.label for method in info.algorithms],
        "dataset": [dataset.name for dataset in info.datasets],
    }.items():
        if len(strange := scores.index[~scores[column].isin(known)]):
            raise InputError(
                f"{folder / 'scores.csv'}, line {strange[0] + 2}: the {column} "
                f"'{scores[column][strange[0]]}' is not in run.json. Restore the file. To add "
                "results from elsewhere, use `linsep merge`, or `predictions:` in the config."
            )


def _keys(scores: pd.DataFrame, columns: list[str] = KEY_COLUMNS) -> list[tuple[Any, ...]]:
    return list(zip(*(scores[name].tolist() for name in columns), strict=True))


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
