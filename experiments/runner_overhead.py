"""What the runner itself costs: trivial tasks through `linsep run`, from start to report."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from experiments.study import main
from linsep.api.study import (
    Study,
    Target,
)

REPEATS = 3
CONFIG = """
datasets: hepatitis
algorithms: sklearn.dummy:DummyClassifier
validation: {{folds: 10, repeats: {repeats}}}
"""


def seconds_for(tasks: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder) / "trivial.yaml"
        config.write_text(CONFIG.format(repeats=tasks // 10))
        start = perf_counter()
        subprocess.run(
            [sys.executable, "-m", "linsep", "run", config.name, "--jobs", "1"],
            cwd=folder,
            env=os.environ | {"LINSEP_CACHE": folder},
            check=True,
            capture_output=True,
        )
        return perf_counter() - start


def work(study: Study) -> None:
    runs = {tasks: [seconds_for(tasks) for _ in range(REPEATS)] for tasks in (1000, 10_000)}
    seconds = {tasks: median(taken) for tasks, taken in runs.items()}
    for tasks, taken in seconds.items():
        study.measure(f"seconds for {tasks} tasks", taken, None)
    study.check(
        "10,000 trivial tasks cost under 5 ms each", seconds[10_000] / 10, Target(high=5), "ms"
    )
    ratio = seconds[10_000] / seconds[1000]
    study.check(
        "Ten times the tasks cost at most twelve times the time", ratio, Target(high=12), "×"
    )
    rows = [[f"{tasks:,}", *(f"{each:.1f}" for each in taken)] for tasks, taken in runs.items()]
    header = ["tasks", *(f"run {number + 1}" for number in range(REPEATS))]
    study.page.table("times", "Wall time of the whole command, in seconds.", header, rows)


if __name__ == "__main__":
    main(
        work,
        "The runner's own cost",
        "A classifier that learns nothing is run on one worker with an empty cache. The time "
        "covers start-up, preparing each fold, scoring, caching and the report. "
        f"Each time is the median of {REPEATS} runs.",
    )
