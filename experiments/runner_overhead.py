"""What the runner itself costs: trivial tasks through `linsep run`, from start to report."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from experiments.study import Study, main
from linsep.report.intervals import Target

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
    seconds = {tasks: seconds_for(tasks) for tasks in (1000, 10_000)}
    for tasks, taken in seconds.items():
        study.measure(f"seconds for {tasks} tasks", taken, None)
    study.judge(
        "10,000 trivial tasks cost under 5 ms each", seconds[10_000] / 10, Target(high=5), "ms"
    )
    ratio = seconds[10_000] / seconds[1000]
    study.judge(
        "Ten times the tasks cost at most twelve times the time", ratio, Target(high=12), "×"
    )
    rows = [[f"{tasks:,}", f"{taken:.1f}"] for tasks, taken in seconds.items()]
    study.page.table("times", "Wall time of the whole command.", ["tasks", "seconds"], rows)


if __name__ == "__main__":
    main(
        work,
        "The runner's own cost",
        "A classifier that learns nothing is run on one worker with an empty cache. The time "
        "covers start-up, preparing each fold, scoring, caching and the report. "
        "Each size is run once.",
    )
