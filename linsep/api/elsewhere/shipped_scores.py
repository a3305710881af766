"""The benchmarks' scores that ship with linsep, as compressed files in the package."""

import json
import lzma
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from linsep.common.metrics import METRICS, tally_in
from linsep.common.sources import digest
from linsep.store.info import RunInfo
from linsep.store.run import NOISE_COLUMNS, StoredRun

BENCHMARKS = Path(__file__).parents[1] / "benchmarks"

_FROM_COUNTS = [name for name, metric in METRICS.items() if metric.of_tally]
FROM_RANKS = [name for name, metric in METRICS.items() if metric.of_ranking]
_TOO_HEAVY = ("score", "losses")  # details with a real number for each test row
_REPEAT_COLUMNS = ["dataset", "algorithm", *NOISE_COLUMNS, "repeat", "selection"]


def write_benchmark(run: StoredRun) -> Path:
    """Store a finished run of a shipped config in the package, with every metric that it allows."""
    run.require_details("a shipped benchmark")
    scores = with_metrics(run, FROM_RANKS).drop(columns=_FROM_COUNTS, errors="ignore")
    # Scores that are computed later on the same machine are told from these by its name.
    machines = {name: digest(name, "shipped")[:8] for name in run.info.hardware}
    hardware = {machines[name]: about for name, about in run.info.hardware.items()}
    keys = sorted({key for row in run.details for key in row}.difference(_TOO_HEAVY))
    content = {  # by column, which compresses best
        "info": run.info.as_json() | {"hardware": hardware, "files": []},
        "scores": scores.assign(machine=scores["machine"].map(machines)).to_dict("list"),
        "datasets": run.datasets.to_dict("list"),
        "details": {key: [row.get(key) for row in run.details] for key in keys},
        "splits": run.splits,
    }
    text = json.dumps(content, separators=(",", ":"))
    path = BENCHMARKS / f"{run.info.name}.json.xz"
    path.write_bytes(lzma.compress(text.encode(), preset=7 | lzma.PRESET_EXTREME))
    return path


def read_benchmark(name: str) -> StoredRun | None:
    """None if no scores of this config ship."""
    if not (path := BENCHMARKS / f"{name}.json.xz").is_file():
        return None
    content = json.loads(lzma.decompress(path.read_bytes()))
    details = [
        {
            key: value
            for key, value in zip(content["details"], row, strict=True)
            if value is not None
        }
        for row in zip(*content["details"].values(), strict=True)
    ]
    tables = pd.DataFrame(content["scores"]), pd.DataFrame(content["datasets"])
    return StoredRun(RunInfo.model_validate(content["info"]), *tables, details, content["splits"])


def with_metrics(run: StoredRun, metrics: Iterable[str]) -> pd.DataFrame:
    """The scores with these metrics too: from the details, or NaN if they do not allow it."""
    if not (lacking := [name for name in metrics if name not in run.scores]):
        return run.scores
    values = np.full((len(run.scores), len(lacking)), np.nan)
    pooled = {about.name for about in run.info.datasets if about.pooled}
    folds = run.scores["fold"].to_numpy()
    for (dataset, *_, repeat, _), rows in run.scores.groupby(_REPEAT_COLUMNS).indices.items():
        for scored in [rows] if dataset in pooled else rows[:, None]:
            fits = [run.details[row] for row in scored]
            tallies = [tally for fit in fits if (tally := tally_in(fit)) is not None]
            if len(tallies) < len(fits):
                continue
            truth, scores = np.empty(0), None
            if all("score" in fit for fit in fits):
                split = run.splits[dataset]
                labels, fold_of_rows = np.array(split["labels"]), np.array(split["folds"][repeat])
                truth = np.concatenate([labels[fold_of_rows == fold] for fold in folds[scored]])
                scores = np.concatenate([fit["score"] for fit in fits])
            tally = np.sum(tallies, axis=0)
            values[scored] = [METRICS[name](tally, truth, scores) for name in lacking]
    return run.scores.assign(**dict(zip(lacking, values.T, strict=True)))
