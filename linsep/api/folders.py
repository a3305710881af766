"""Opening a run's folder, and rebuilding its report. Neither fits a model or runs a user's code."""

from dataclasses import fields
from pathlib import Path
from typing import Self

from linsep.store.publish import open_run, publish
from linsep.store.run import StoredRun, read_info


class RunResult(StoredRun):
    """A finished run, which a notebook shows as its main table."""

    @classmethod
    def of(cls, run: StoredRun) -> Self:
        return cls(**{field.name: getattr(run, field.name) for field in fields(run)})

    def _repr_html_(self) -> str:
        from linsep.report.notebook import html_summary

        return html_summary(self)


def load_results(folder: str | Path) -> RunResult:
    """Open the folder of an earlier run.

    Parameters
    ----------
    folder : str or Path
        A folder that `linsep run` wrote, in this or any earlier release.

    Returns
    -------
    RunResult
        Its `scores` and `datasets` are data frames, and `info` is what run.json holds.
    """
    return RunResult.of(open_run(Path(folder)))


def rebuild_report(folder: Path) -> StoredRun:
    from linsep.report.build import write_report
    from linsep.report.key import report_key

    stored = open_run(folder)
    # The scores may have been edited since the run, and then the run's own key no longer fits.
    info = read_info(folder) | {"report_key": report_key(stored.info, folder)}
    publish(folder, info, lambda into: write_report(stored, into), keep=stored.own_files())
    return stored
