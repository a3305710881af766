"""Opening a run's folder, and rebuilding its report. Neither fits a model or runs a user's code."""

from pathlib import Path

from linsep.store.publish import open_run, publish
from linsep.store.run import StoredRun, read_info


def load_results(folder: str | Path) -> StoredRun:
    """What an earlier run stored. Its `scores` and `datasets` are data frames."""
    return open_run(Path(folder))


def rebuild_report(folder: Path) -> StoredRun:
    from linsep.report.build import write_report
    from linsep.report.key import report_key

    stored = open_run(folder)
    # The scores may have been edited since the run, and then the run's own key no longer fits.
    fields = read_info(folder) | {"report_key": report_key(stored.info, folder)}
    publish(folder, fields, lambda into: write_report(stored, into), keep=stored.own_files())
    return stored
