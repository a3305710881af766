"""Running an experiment, from its config to its published folder."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import pandas as pd
import yaml

from linsep.api.collect import Computed, collect, failure_log
from linsep.api.data_locations import remember_files
from linsep.api.folders import RunResult
from linsep.api.planning import AnyConfig, make_plan, source_of
from linsep.common.locations import shipped_configs
from linsep.common.sources import digest
from linsep.config.repeats import UntilDecided
from linsep.execute.runner import RunOptions, Watch, run_jobs
from linsep.plan.jobs import Job, all_jobs
from linsep.plan.plan import Plan
from linsep.plan.resolved_config import plugins_of, resolved_config
from linsep.report.key import report_key
from linsep.store.publish import (
    FAILED_RUN,
    Fill,
    Maker,
    check_destination,
    copy_report,
    maker_of,
    publish,
    remove_run,
)
from linsep.store.run import CONFIG_FILE, FAILURE_LOG, StoredRun, read_info

_CONDITIONS = ("seed", "noise", "scale", "validation", "search", "batches")  # keys of a config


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
) -> RunResult:
    """Run an experiment, and write its scores and report, as `linsep run` does.

    Parameters
    ----------
    config : str, Path or mapping
        A YAML file, the name of a shipped config, or a mapping with a config's keys. A mapping may
        hold data frames and estimators.
    out : str or Path, optional
        The folder for the results. By default `results/<name>`.
    jobs : int, optional
        How many tasks run at once. By default, one for each core.
    overrides : iterable of str
        Changes to the config, each written as for `--set`, such as `"noise.share=20%"`.
    fresh : bool
        Ignore the cache.
    replace : bool
        Allow a folder that holds another experiment's results.
    scheduler : str, optional
        The address of a Dask scheduler to run on.

    Returns
    -------
    RunResult
        Its `scores` and `datasets` are data frames. A task that fails raises nothing: see the
        `status` column of `scores`.

    Raises
    ------
    InputError
        If the config, a data file or the folder cannot be used.

    Examples
    --------
    >>> config = {"datasets": ["heart"], "algorithms": ["lstsvm", "svm"]}
    >>> run(config).scores.groupby("algorithm").accuracy.mean()  # doctest: +SKIP
    """
    options = RunOptions(None if out is None else Path(out), jobs, fresh, replace, scheduler)
    with options.planning():
        plan = make_plan(source_of(config, overrides), options)
    finished = execute(plan, options)
    if out is None and finished.folder != _default_folder(plan):
        print(f"The results are in {finished.folder}.", file=sys.stderr)
    return RunResult.of(finished.run)


def scores_of(config: AnyConfig, *, jobs: int | None = None) -> pd.DataFrame:
    """Run an experiment and return its scores, without writing a folder.

    Parameters
    ----------
    config : str, Path or mapping
        As for `run`.
    jobs : int, optional
        How many tasks run at once. By default, one for each core.

    Returns
    -------
    pandas.DataFrame
        What `run(config).scores` would be: the rows and columns of `scores.csv`.

    Examples
    --------
    >>> scores = scores_of({"datasets": ["heart"], "algorithms": ["svm"]})  # doctest: +SKIP
    >>> scores.groupby("algorithm").accuracy.mean()  # doctest: +SKIP
    """
    return run_in_memory(config, jobs).scores


def run_in_memory(
    config: AnyConfig, workers: int | None = None, only: Callable[[Job], bool] | None = None
) -> StoredRun:
    """A run with no folder and no report. `only` picks some of its tasks."""
    options = RunOptions(workers=workers)
    plan = make_plan(source_of(config), options)
    if only is None:
        return collect(*_compute(plan, options))
    if not (chosen := list(filter(only, all_jobs(plan)))):
        raise ValueError("`only` matches no task")
    return collect(*_compute_jobs(plan, chosen, options))


def execute(
    plan: Plan, options: RunOptions, watch: Watch = lambda progress: None, command: str = "run"
) -> Finished:
    start = perf_counter()
    destination(plan, options, command)
    computed = _compute(plan, options, watch)
    folder = destination(plan, options, command)  # again: another run may have taken it meanwhile
    maker, may_replace = _maker(plan, folder, command), options.replace
    if computed.progress.failed and maker_of(folder) and not read_info(folder)["tasks"]["failed"]:
        folder, may_replace = folder / FAILED_RUN, True  # the good results stay
    stored = collect(*computed, perf_counter() - start, folder)

    def add_files(staging: Path) -> None:
        for home, plugin in plugins_of(plan).items():
            plugin.write(staging / home)
        for name, content in plan.inputs.items():
            (staging / name).parent.mkdir(exist_ok=True)
            (staging / name).write_bytes(content)
        if log := failure_log(computed.jobs, computed.results):
            (staging / FAILURE_LOG).write_text(log, encoding="utf-8")

    write_run(stored, folder, add_files, may_replace, maker)
    remove_run(folder / FAILED_RUN)
    remember_files(plan)
    stored.folder = folder.resolve()
    return Finished(stored, folder)


def _compute(plan: Plan, options: RunOptions, watch: Watch = lambda progress: None) -> Computed:
    if not isinstance(plan.config.validation.repeats, UntilDecided):
        return _compute_jobs(plan, all_jobs(plan), options, watch)
    from linsep.api.until_decided import run_until_decided

    compute = partial(run_jobs, options=options, time_limit=plan.config.time_limit)
    return run_until_decided(plan, compute, watch)


def _compute_jobs(
    plan: Plan, jobs: list[Job], options: RunOptions, watch: Watch = lambda progress: None
) -> Computed:
    needed = [job for job in jobs if job.key not in plan.given]
    return Computed(plan, jobs, *run_jobs(needed, options, plan.config.time_limit, watch))


def destination(plan: Plan, options: RunOptions, command: str = "run") -> Path:
    """The folder for a plan's results. Raises InputError if they must not be written there."""
    folder = options.out or _default_folder(plan)
    if options.out is None and plan.config.name is None:
        folder = _own_folder(plan, folder) or (folder if options.replace else _free_folder(folder))
    check_destination(folder, _maker(plan, folder, command), options.replace)
    return folder


def _default_folder(plan: Plan) -> Path:
    return Path("results") / (re.sub(r"[^\w.-]+", "_", plan.name)[:80].strip("._-") or "experiment")


def _free_folder(first: Path) -> Path:
    """Unnamed experiments share their default name, so later ones get NAME-2, NAME-3 and so on."""
    numbered = (first.with_name(f"{first.name}-{number}") for number in count(2))
    return next(folder for folder in numbered if not folder.exists()) if maker_of(first) else first


def _own_folder(plan: Plan, first: Path) -> Path | None:
    """The folder among NAME, NAME-2 and so on that already holds this experiment."""
    for folder in [first, *sorted(first.parent.glob(f"{first.name}-[0-9]*"))]:
        earlier, maker = maker_of(folder), _maker(plan, folder, "run")
        if earlier and maker.may_replace(earlier) and (maker.origins or _is_edit_of(plan, folder)):
            return folder
    return None


def _is_edit_of(plan: Plan, folder: Path) -> bool:
    """Whether the plan repeats the folder's run, or adds to it under the same conditions."""
    configs = resolved_config(plan, folder).as_written(), read_info(folder)["config"]
    now, before = (
        {
            (data.get("as"), data.get("path"), method.get("label"))
            for data in config["datasets"]
            for method in config["algorithms"]
        }
        for config in configs
    )
    same_conditions = all(configs[0].get(key) == configs[1].get(key) for key in _CONDITIONS)
    return now == before or (now > before and same_conditions)


def _maker(plan: Plan, folder: Path, command: str) -> Maker:
    return Maker(
        plan.name,
        command,
        [digest(each)[:12] for each in _origins(plan, folder)] if command == "run" else None,
        {s.dataset.name: [c.name for c in s.dataset.columns] for s in plan.dataset_plans},
        list(plan.methods),
    )


def _origins(plan: Plan, folder: Path) -> Iterator[str]:
    """Names that identify the config however it is edited. An unnamed dictionary has none."""
    if plan.file is None:
        yield from filter(None, [plan.config.name])
        return
    file, folder = plan.file.resolve(), folder.resolve()
    yield file.as_posix()  # stays the same if the results move
    if file.drive == folder.drive:
        yield Path(os.path.relpath(file, folder)).as_posix()  # if the whole project moves
    if file in map(Path.resolve, shipped_configs().values()):
        yield f"shipped:{file.name}"  # if linsep is installed elsewhere


def write_run(
    stored: StoredRun, folder: Path, add_files: Fill, replace: bool, maker: Maker
) -> None:
    """Publish the scores, the config and the report, with whatever `add_files` writes."""
    fields: dict[str, Any] = stored.info.as_json() | {"made_by": maker.made_by}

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
    def ignore_aliases(self, data: object) -> bool:
        return True
