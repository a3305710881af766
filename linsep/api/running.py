"""Running an experiment, from its config to its published folder."""

import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import yaml

from linsep.api.collect import collect, failure_log
from linsep.api.data_locations import remember_files
from linsep.api.planning import make_plan
from linsep.config.source import Source
from linsep.execute.runner import Progress, run_jobs
from linsep.plan.jobs import list_jobs
from linsep.plan.planner import Plan
from linsep.plan.resolved_config import plugins_of
from linsep.store.publish import FAILED_RUN, check_destination, publish, remove_run
from linsep.store.run import CONFIG_FILE, FAILURE_LOG, StoredRun


class Finished(NamedTuple):
    run: StoredRun
    folder: Path


def run(
    config: str | Path | Mapping[str, Any],
    out: str | Path | None = None,
    *,
    jobs: int | None = None,
    overrides: Iterable[str] = (),
    fresh: bool = False,
    replace: bool = False,
    scheduler: str | None = None,
) -> StoredRun:
    """Do what `linsep run` does. The result's `scores` and `datasets` are data frames.

    `config` is a path, the name of a shipped config, or a mapping with a config's keys. Bad input
    raises `InputError`. A task that fails raises nothing: see the `status` column of `scores`.

    >>> config = {"datasets": ["heart"], "algorithms": ["lstsvm", "svm"]}
    >>> run(config).scores.groupby("algorithm").accuracy.mean()  # doctest: +SKIP
    """
    plan = make_plan(Source.of(config, overrides))
    return carry_out(plan, out, workers=jobs, fresh=fresh, replace=replace, scheduler=scheduler).run


def folder_for(plan: Plan, out: str | Path | None) -> Path:
    if out is not None:
        return Path(out)
    return Path("results") / (re.sub(r"[^\w.-]+", "_", plan.name)[:80].strip("._-") or "experiment")


def carry_out(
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
    jobs = list_jobs(plan)
    outcomes, progress = run_jobs(
        jobs,
        workers=workers,
        fresh=fresh,
        scheduler=scheduler,
        time_limit=plan.config.time_limit,
        watch=watch,
    )
    earlier = check_destination(folder, plan.name, replace)
    if progress.failed and earlier and not earlier["tasks"]["failed"]:
        folder, replace = folder / FAILED_RUN, True  # the good results stay
    stored = collect(plan, jobs, outcomes, progress, perf_counter() - start, folder)

    def fill(staging: Path) -> None:
        from linsep.report.build import write_report

        stored.write(staging)
        config = yaml.dump(
            stored.info.config.as_written(),
            Dumper=_ConfigDumper,
            sort_keys=False,
            allow_unicode=True,
            default_flow_style=None,
        )
        (staging / CONFIG_FILE).write_text(config, encoding="utf-8")
        for home, plugin in plugins_of(plan).items():
            plugin.write(staging / home)
        if progress.failed:
            (staging / FAILURE_LOG).write_text(failure_log(jobs, outcomes), encoding="utf-8")
        write_report(stored, staging)

    publish(folder, stored.info.as_json(), fill, replace)
    remove_run(folder / FAILED_RUN)
    remember_files(plan)
    return Finished(stored, folder)


class _ConfigDumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True
