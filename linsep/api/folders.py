"""Opening a run's folder, and rebuilding its report. Neither fits a model or runs a user's code."""

from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import NamedTuple, Self

from linsep.common.errors import InputError, suggest
from linsep.store.publish import open_run, publish
from linsep.store.run import StoredRun, read_info

_CLAIMS = "claims.csv"


class RunResult(StoredRun):
    """A finished run, which a notebook shows as its main table."""

    @classmethod
    def of(cls, run: StoredRun) -> Self:
        return cls(**{field.name: getattr(run, field.name) for field in fields(run)})

    def _repr_html_(self) -> str:
        from linsep.report.summary import html_summary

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


class Rebuilt(NamedTuple):
    run: StoredRun
    methods: list[str]  # those asked for; empty for all
    kept: list[str]  # files of the earlier report that could not be made again


def rebuild_report(folder: Path, methods: str | None = None) -> Rebuilt:
    """`methods` lists the labels to show, with commas between them."""
    from linsep.report.build import write_report
    from linsep.report.key import report_key

    stored = open_run(folder)
    labels = [method.label for method in stored.info.algorithms]
    chosen = [] if methods is None else labels_in(methods, labels, folder)
    # The key is made anew, since the scores may have been edited. A subset has none, so that the
    # next run writes the whole report.
    info = read_info(folder) | {"report_key": "" if chosen else report_key(stored.info, folder)}
    earlier = set() if stored.has_details else _earlier_outputs(stored, folder)
    kept: list[str] = []

    def fill(staging: Path) -> None:
        write_report(stored, staging, chosen)
        if _CLAIMS in earlier:
            (staging / _CLAIMS).unlink()
        kept.extend(sorted(name for name in earlier if not (staging / name).exists()))

    publish(folder, info, fill, keep=stored.own_files() | earlier)
    return Rebuilt(stored, chosen, kept)


def _earlier_outputs(run: StoredRun, folder: Path) -> set[str]:
    """The report's files that may be impossible to rebuild without details.json.gz."""
    from linsep.analysis.within_set import needs_jackknife

    wanted: tuple[str, ...] = ("figures/", "tables/")
    if any(map(needs_jackknife, run.info.datasets)):
        wanted += (_CLAIMS,)
    names = (name for name in run.info.files if name.startswith(wanted))
    return {name for name in names if (folder / name).is_file()}


def labels_in(text: str, labels: Sequence[str], folder: Path) -> list[str]:
    """A label may itself hold commas, as "svm (pca, smote)" does, so the longest match wins."""
    pieces, found = text.split(","), []
    while pieces:
        joined = [",".join(pieces[:end]).strip() for end in range(1, len(pieces) + 1)]
        if not (ends := [end for end, label in enumerate(joined, 1) if label in labels]):
            hint = suggest(joined[0], labels)
            raise InputError(f"--methods: {folder} has no method '{joined[0]}'. {hint}")
        found.append(joined[ends[-1] - 1])
        pieces = pieces[ends[-1] :]
    return found
