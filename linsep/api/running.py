"""Running an experiment, from its config to its published folder."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import yaml

from linsep.api.collect import collect, failure_log
from linsep.api.data_locations import remember_files
from linsep.api.planning import AnyConfig, make_plan, source_of
from linsep.api.until_decided import run_plan
from linsep.execute.runner import Progress, planning_for, run_jobs
from linsep.plan.jobs import Job, all_jobs
from linsep.plan.plan import Plan
from linsep.plan.resolved_config import plugins_of
from linsep.report.key import report_key
from linsep.store.publish import FAILED_RUN, check_destination, copy_report, publish, remove_run
from linsep.store.run import CONFIG_FILE, FAILURE_LOG, StoredRun


class Finished(NamedTuple):
    run: StoredRun
    folder: Path


def run(
    config: AnyConfig,
    out: str | Path | None = None,
    *,
    jobs: int | None = None,
    overrides: Iterable[str] = (),
    fresh: bool = False,
    replace: bool = False,
    scheduler: str | None = None,
) -> StoredRun:
    """Do what `linsep run` does. The result's `scores` and `datasets` are data frames.

    `config` is a path, the name of a shipped config, or a mapping with a config's keys. A mapping
    may hold data frames and estimators. Bad input raises `InputError`. A task that fails raises
    nothing: see the `status` column of `scores`.

    >>> config = {"datasets": ["heart"], "algorithms": ["lstsvm", "svm"]}
    >>> run(config).scores.groupby("algorithm").accuracy.mean()  # doctest: +SKIP
    """
    with planning_for(scheduler):
        plan = make_plan(source_of(config, overrides))
    return execute(plan, out, workers=jobs, fresh=fresh, replace=replace, scheduler=scheduler).run


def scores_of(
    config: AnyConfig, *, jobs: int | None = None, only: Callable[[Job], bool] | None = None
) -> StoredRun:
    """As `run`, but with no folder and no report. `only` picks some of the tasks."""
    plan = make_plan(source_of(config))
    compute = partial(run_jobs, workers=jobs, time_limit=plan.config.time_limit)
    if only is None:
        return collect(*run_plan(plan, compute), 0.0, Path())
    if not (chosen := list(filter(only, all_jobs(plan)))):
        raise ValueError("`only` matches no task")
    outcomes, progress = compute([job for job in chosen if job.key not in plan.given])
    return collect(plan, chosen, outcomes, progress, 0.0, Path())


def folder_for(plan: Plan, out: str | Path | None) -> Path:
    if out is not None:
        return Path(out)
    return Path("results") / (re.sub(r"[^\w.-]+", "_", plan.name)[:80].strip("._-") or "experiment")


def execute(
    plan: Plan,
    out: str | Path | None,
    *,
    workers: int | None = None,
    fresh: bool = False,
    replace: bool = False,
    scheduler: str | None = None,
    watch: Callable[[Progress], None] = lambda progress: None,
) -> Finished:
    start, folder = perf_counter(), folder_for(plan, out)
    check_destination(folder, plan.name, replace)
    compute = partial(
        run_jobs,
        workers=workers,
        fresh=fresh,
        scheduler=scheduler,
        time_limit=plan.config.time_limit,
    )
    plan, jobs, outcomes, progress = run_plan(plan, compute, watch)
    earlier = check_destination(folder, plan.name, replace)
    if progress.failed and earlier and not earlier["tasks"]["failed"]:
        folder, replace = folder / FAILED_RUN, True  # the good results stay
    stored = collect(plan, jobs, outcomes, progress, perf_counter() - start, folder)

    def add_files(staging: Path) -> None:
        for home, plugin in plugins_of(plan).items():
            plugin.write(staging / home)
        for name, content in plan.inputs.items():
            (staging / name).parent.mkdir(exist_ok=True)
            (staging / name).write_bytes(content)
        if progress.failed:
            (staging / FAILURE_LOG).write_text(failure_log(jobs, outcomes), encoding="utf-8")

    write_run(stored, folder, add_files, replace)
    remove_run(folder / FAILED_RUN)
    remember_files(plan)
    return Finished(stored, folder)


def write_run(
    stored: StoredRun, folder: Path, add_files: Callable[[Path], None], replace: bool
) -> None:
    """Publish the scores, the config and the report, with whatever `add_files` writes."""

    fields = stored.info.as_json()

    def fill(staging: Path) -> None:
        stored.write(staging)
        config = yaml.dump(
            stored.info.config.as_written(),
            Dumper=_ConfigDumper,
            sort_keys=False,
            allow_unicode=True,
            default_flow_style=None,
        )
        (staging / CONFIG_FILE).write_text(config, encoding="utf-8")
        add_files(staging)
        fields["report_key"] = report_key(stored.info, staging)
        if not copy_report(folder, staging, fields["report_key"]):
            from linsep.report.build import write_report

            write_report(stored, staging)

    publish(folder, fields, fill, replace)


class _ConfigDumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True
