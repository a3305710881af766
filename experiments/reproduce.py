"""Runs the experiments of list.yaml: `write` rewrites results/, `check` compares with it."""

import argparse
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import Any

import yaml

import linsep
from experiments.results_index import RESULTS, write_index
from experiments.study import compare_measures
from linsep.analysis.run_comparison import compare
from linsep.api.elsewhere.shipped_scores import BENCHMARKS, write_benchmark
from linsep.api.planning import source_of
from linsep.api.replay import plan_as_run
from linsep.api.running import run_in_memory
from linsep.cli.run_display import run_with_progress
from linsep.common.errors import InputError, suggest
from linsep.common.locations import downloads_folder
from linsep.execute.runner import RunOptions
from linsep.plan.jobs import Job

ROOT = RESULTS.parent
SCRATCH = ROOT / "scratch" / "reproduce"


@dataclass(frozen=True)
class Experiment:
    """configs/NAME.yaml if there is one, else the study experiments/NAME.py."""

    name: str
    subset: dict[str, list[Any]] | bool

    @property
    def config(self) -> Path:
        return ROOT / "configs" / f"{self.name}.yaml"

    def run(self, out: Path, *options: str) -> None:
        if self.config.exists():
            command = ["linsep", "run", str(self.config)]
        else:
            command = [f"experiments.{self.name}"]
        subprocess.run(
            [sys.executable, "-m", *command, "--out", str(out), *options], cwd=ROOT, check=True
        )

    def in_subset(self, job: Job) -> bool:
        assert isinstance(self.subset, dict)
        values = {
            "datasets": job.dataset.name,
            "algorithms": job.label,
            "shares": job.noise.share,
            "selections": job.task.protocol.selection,
            "repeats": job.task.repeat,
            "folds": job.places[0][0],
        }
        return all(values[key] in wanted for key, wanted in self.subset.items())


def listed() -> list[Experiment]:
    entries = yaml.safe_load((ROOT / "experiments" / "list.yaml").read_text(encoding="utf-8"))
    return [Experiment(name, entry.get("subset", False)) for name, entry in entries.items()]


def write(experiment: Experiment) -> None:
    """A stopped run goes on from the task cache."""
    experiment.run(folder := RESULTS / experiment.name)
    if (BENCHMARKS / f"{experiment.name}.json.xz").exists():
        write_benchmark(linsep.load_results(folder))


def check(experiment: Experiment, full: bool) -> tuple[str, list[str]]:
    """How much was run, and how it differs from what is committed."""
    committed, out = RESULTS / experiment.name, SCRATCH / experiment.name
    whole = full or not experiment.subset
    if not experiment.config.exists():
        experiment.run(out, *([] if whole else ["--subset"]))
        return "whole" if whole else "its fixed subset", compare_measures(committed, out)
    stored = linsep.load_results(committed)
    if whole:
        # It stops where the committed run did: how soon a claim on time is decided varies.
        plan = plan_as_run(stored, source_of(experiment.config))
        fresh = run_with_progress(plan, RunOptions(out), "run").run
        return "whole", compare(stored, fresh).differences
    fresh = run_in_memory(experiment.config, only=experiment.in_subset)
    extent = f"a fixed subset, {len(fresh.scores):,} of {len(stored.scores):,} rows"
    return extent, compare(stored, fresh, subset=True).differences


def check_all(experiments: list[Experiment], full: bool) -> bool:
    downloads = downloads_folder()
    downloads.mkdir(parents=True, exist_ok=True)
    shutil.rmtree(SCRATCH, ignore_errors=True)
    os.environ["LINSEP_CACHE"] = str(SCRATCH / "cache")
    downloads_folder().parent.mkdir(parents=True)
    downloads_folder().symlink_to(downloads.resolve())
    lines, all_same = [], True
    for experiment in experiments:
        print(f"== {experiment.name}", flush=True)
        start = perf_counter()
        extent, differences = check(experiment, full)
        verdict = "DIFFERS" if differences else "same"
        lines.append(f"{verdict:8}{experiment.name} ({extent}; {perf_counter() - start:.0f} s)")
        lines += [f"          {difference}" for difference in differences]
        all_same &= not differences
    print("\nAgainst the committed results:", *lines, sep="\n")
    if not full:
        print("Subsets are held against the same committed rows. FULL=1 runs everything.")
    return all_same


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["write", "check"])
    parser.add_argument("--full", action="store_true", help="check whole experiments")
    parser.add_argument("names", nargs="*", help="default: all")
    options = parser.parse_intermixed_args()
    by_name = {experiment.name: experiment for experiment in listed()}
    for name in set(options.names) - by_name.keys():
        parser.error(f"experiments/list.yaml has no '{name}'. {suggest(name, by_name)}")
    chosen = [by_name[name] for name in options.names or by_name]
    try:
        if options.action == "check":
            return int(not check_all(chosen, options.full))
        for experiment in chosen:
            write(experiment)
    except (InputError, subprocess.CalledProcessError) as error:
        print(error, file=sys.stderr)
        return 1
    write_index()
    return 0


if __name__ == "__main__":
    sys.exit(main())
