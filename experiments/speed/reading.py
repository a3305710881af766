"""`linsep inspect` on large files, beside the loaders that users would call: whole processes."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import scipy.sparse
from pyarrow import csv
from sklearn.datasets import dump_svmlight_file

from experiments.speed.ratio import Ratio, require

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_REPEATS = 3
_PANDAS = "import sys, pandas; pandas.read_csv(sys.argv[1])"
_SCIKIT_LEARN = (
    "import sys; from sklearn.datasets import load_svmlight_file as load;"
    " load(sys.argv[1])[0].toarray()"
)
# A child starts with its parent's peak memory on record, so a small process starts and measures it.
_MEASURE = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
    " used = resource.getrusage(resource.RUSAGE_CHILDREN);"
    " print(used.ru_utime + used.ru_stime, used.ru_maxrss, file=sys.stderr)"
)


def tall_csv() -> Iterator[Ratio]:
    yield from _csv("tall CSV", 1_000_000, 30, decimals=4)


def tall_csv_of_long_numbers() -> Iterator[Ratio]:
    yield from _csv("tall CSV, all digits", 1_000_000, 30, decimals=None, repeats=1)


def wide_csv() -> Iterator[Ratio]:
    yield from _csv("wide CSV", 1000, 30_000, decimals=4, repeats=1)


def sparse_libsvm() -> Iterator[Ratio]:
    rng, rows, columns = np.random.default_rng(0), 2000, 47_000
    X = scipy.sparse.random_array((rows, columns), density=0.002, format="csr", rng=rng)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "sparse.svm")
        dump_svmlight_file(X, rng.choice([-1, 1], rows), str(path), zero_based=False)
        ours, theirs = _compared(path, _SCIKIT_LEARN, (rows, X.indices.max() + 1), _REPEATS)
    work = f"linsep inspect on {rows:,} × {columns:,} in LIBSVM's form, 0.2% filled"
    against = "scikit-learn's loader, made dense"
    yield Ratio("LIBSVM", work, against, ours[0], theirs[0], 2, is_speed_up=False)


def _csv(
    name: str, rows: int, columns: int, decimals: int | None, repeats: int = _REPEATS
) -> Iterator[Ratio]:
    rng = np.random.default_rng(0)
    X = rng.normal(size=(columns, rows))
    table = {f"x{n}": x if decimals is None else x.round(decimals) for n, x in enumerate(X)}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        csv.write_csv(pa.table(table | {"y": rng.integers(0, 2, rows)}), path)
        ours, theirs = _compared(path, _PANDAS, (rows, columns), repeats)
    digits = "all their digits" if decimals is None else f"{decimals} decimals"
    work, against = f"linsep inspect on {rows:,} × {columns:,} with {digits}", "pandas.read_csv"
    yield Ratio(name, work, against, ours[0], theirs[0], 1, is_speed_up=False)
    yield Ratio(f"{name}, memory", work, against, ours[1], theirs[1], 1.5, False, unit="MB")


def _compared(
    path: Path, peer: str, shape: tuple[int, int], repeats: int
) -> tuple[list[list[float]], list[list[float]]]:
    """Our CPU seconds and megabytes, and the peer's."""
    ours, theirs = [], []
    for _ in range(repeats):
        shown, cost = _measured(["-m", "linsep", "inspect", str(path), "--json"])
        facts = json.loads(shown)
        require((facts["rows"], facts["columns"]) == shape, "every row and column is read")
        ours.append(cost)
        theirs.append(_measured(["-c", peer, str(path)])[1])
    return np.transpose(ours).tolist(), np.transpose(theirs).tolist()


def _measured(arguments: Sequence[str]) -> tuple[str, tuple[float, float]]:
    command = [sys.executable, "-c", _MEASURE, sys.executable, *arguments]
    done = subprocess.run(
        command, env=os.environ | _ONE_THREAD, check=True, capture_output=True, text=True
    )
    seconds, peak = map(float, done.stderr.split()[-2:])
    return done.stdout, (seconds, peak / (2**20 if sys.platform == "darwin" else 2**10))
