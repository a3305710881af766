"""Every command on a small and a large input, beside starting Python and loading that input."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification

from experiments.speed.commands import wall_seconds
from linsep.cli import COMMANDS

SIZES = {"small": (200, 10), "large": (50_000, 30)}
_METHOD = {"name": "lstsvm", "params": {"kernel": "linear"}, "grid": {"C": [1, 4]}}
# In the order in which they need each other's files. A new command must be given a line here.
_ARGUMENTS = {
    "inspect": "{}/table.csv",
    "separable": "{}/table.csv",
    "init": "{0}/table.csv --out {0}/started.yaml",
    "run": "{0}/a.yaml --out {0}/a",
    "sweep-noise": "{0}/a.yaml --levels 0,40 --out {0}/sweep",
    "report": "{}/a",
    "rerun": "{0}/a --out {0}/b",
    "compare": "{0}/a {0}/b",
    "merge": "{0}/a {0}/b --out {0}/both",
    "export": "{}/a",
    "predict": "{0}/a {0}/table.csv --out {0}/labels.csv",
    "stats": "{0}/scores.csv --out {0}/stats",
    "list": "algorithms",
    "schema": "",
    "cache": "",
}


class CommandTime(NamedTuple):
    command: str
    size: str
    seconds: float
    floor: float  # Python with scikit-learn and pandas, reading the table


def command_times() -> Iterator[CommandTime]:
    if untimed := COMMANDS.keys() - _ARGUMENTS.keys():
        raise RuntimeError(f"give these commands their arguments: {untimed}")
    for size, (rows, features) in SIZES.items():
        with tempfile.TemporaryDirectory() as folder:
            _write_inputs(Path(folder), rows, features)
            loading = f"import pandas, sklearn.svm; pandas.read_csv({folder + '/table.csv'!r})"
            floor = wall_seconds(["-c", loading], folder)
            for command, arguments in _ARGUMENTS.items():
                words = [word.format(folder) for word in arguments.split()]
                seconds = wall_seconds(["-m", "linsep", command, *words], folder)
                yield CommandTime(command, size, seconds, floor)


def _write_inputs(folder: Path, rows: int, features: int) -> None:
    X, y = make_classification(rows, features, random_state=rows)
    table = pd.DataFrame(X.round(4)).add_prefix("x").assign(label=y)
    table.to_csv(folder / "table.csv", index=False)
    config = {"datasets": "table.csv", "algorithms": [_METHOD], "validation": {"folds": 3}}
    (folder / "a.yaml").write_text(json.dumps(config))
    scores = np.random.default_rng(0).uniform(60, 95, (3 * features, features)).round(1)
    frame = pd.DataFrame(scores).add_prefix("method ").add_prefix("set ", axis=0)
    frame.to_csv(folder / "scores.csv", index_label="data set")
