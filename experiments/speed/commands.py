"""Whole commands, by the wall clock, each with an empty task cache."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from time import perf_counter

import pandas as pd

from experiments.speed.ratio import Ratio, require
from linsep.store.run import StoredRun

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_HELP_REPEATS = 7


def wall_seconds(arguments: Sequence[str], folder: str) -> float:
    """How long `python` takes with these arguments."""
    environment = os.environ | _ONE_THREAD | {"LINSEP_CACHE": folder}
    start = perf_counter()
    subprocess.run([sys.executable, *arguments], env=environment, check=True, capture_output=True)
    return perf_counter() - start


def timed_run(config: str, *options: str) -> tuple[float, pd.DataFrame]:
    """The seconds that `linsep run` takes from start-up to report, and its scores."""
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "out"
        seconds = wall_seconds(["-m", "linsep", "run", config, "--out", str(out), *options], folder)
        return seconds, StoredRun.read(out).scores


def workers() -> Iterator[Ratio]:
    part = "ulstsvm_uci", "--set", "validation.selection=nested", "--set"
    timed_run(*part, "datasets=[hepatitis]", "--set", "search.budget=3")  # compiles the solvers
    (two, scores), (one, alone) = (
        timed_run(*part, "datasets=[bupa, heart, votes]", "--jobs", jobs) for jobs in "21"
    )
    require(scores["accuracy"].equals(alone["accuracy"]), "the same scores on one and on two")
    work = "The main job's nested part on three sets, with two workers"
    yield Ratio("two workers", work, "with one", [two], [one], 1.7)


def help_text() -> Iterator[Ratio]:
    commands = (["-m", "linsep", "--help"], ["-c", "import sklearn.svm"])
    with tempfile.TemporaryDirectory() as folder:
        rounds = [[wall_seconds(c, folder) for c in commands] for _ in range(_HELP_REPEATS + 1)]
    ours, baseline = map(list, zip(*rounds[1:], strict=True))
    yield Ratio("--help", "linsep --help", 'python -c "import sklearn.svm"', ours, baseline, 3)
