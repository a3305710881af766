"""A study's folder: its page in study.json, its figures in figures.json.gz, and measures.csv."""

import gzip
import json
import zlib
from collections.abc import Mapping
from math import isnan
from pathlib import Path
from typing import Any

import pandas as pd
from rich.console import Console

from linsep.common.errors import InputError
from linsep.report.figures.drawings import Drawing
from linsep.report.study_page import StudyInfo, write_study_report
from linsep.report.terminal import print_study
from linsep.store.csv_text import read_csv, write_csv
from linsep.store.swap import OwnFiles

_MANIFEST, _FIGURES, _MEASURES = "study.json", "figures.json.gz", "measures.csv"


def is_study(folder: Path) -> bool:
    return (folder / _MANIFEST).is_file()


def write_study(
    info: StudyInfo,
    drawings: Mapping[str, Drawing],
    measures: Mapping[str, tuple[float, float]],
    folder: Path,
) -> None:
    def fill(staging: Path) -> None:
        text = json.dumps(drawings, separators=(",", ":"))
        (staging / _FIGURES).write_bytes(gzip.compress(text.encode(), mtime=0))
        rows = [(name, *numbers) for name, numbers in measures.items()]
        table = pd.DataFrame(rows, columns=["measure", "value", "tolerance"])
        write_csv(table, staging / _MEASURES)
        write_study_report(info, drawings, staging)

    own = OwnFiles(folder, _MANIFEST)
    with own.locked():
        own.replace(fill, _fields(info))


def rebuild_study(folder: Path, console: Console) -> None:
    """Write a study's pages, tables and figures again, and print its verdicts."""
    own = OwnFiles(folder, _MANIFEST)
    with own.locked():
        info, drawings = _read(folder)
        own.replace(
            lambda staging: write_study_report(info, drawings, staging),
            _fields(info),
            keep=[_FIGURES, _MEASURES],
        )
    print_study(info.verdicts, info.checks, console)


def _fields(info: StudyInfo) -> dict[str, Any]:
    return dict(json.loads(info.model_dump_json(exclude_defaults=True)))


def _read(folder: Path) -> tuple[StudyInfo, dict[str, Drawing]]:
    path = folder / _MANIFEST
    try:
        info = StudyInfo.model_validate(json.loads(path.read_bytes()))
        path = folder / _FIGURES
        stored = json.loads(gzip.decompress(path.read_bytes()))
        names = [entry.name for entry in info.entries if entry.kind == "figure"]
        return info, {name: stored[name] for name in names}
    except (OSError, EOFError, ValueError, KeyError, zlib.error) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(
            f"{path}: cannot be read ({cause}). Restore it, or run the study again."
        ) from None


def compare_measures(committed: Path, fresh: Path) -> list[str]:
    """Each fresh measure that strays from the committed one by more than its tolerance."""
    old, new = (
        read_csv(folder / _MEASURES, ["measure"]).set_index("measure")
        for folder in (committed, fresh)
    )
    differences = []
    for name, value in new["value"].items():
        if name not in old.index:
            differences.append(f"{name}: not among the committed measures")
            continue
        expected, tolerance = old.loc[name, ["value", "tolerance"]]
        same = value == expected or (isnan(value) and isnan(expected))
        if not (isnan(tolerance) or same or abs(value - expected) <= tolerance):
            differences.append(f"{name}: {value:g}, against {expected:g} ± {tolerance:g}")
    if old["tolerance"].reindex(new.index).isna().all():
        differences.append("no measure with a tolerance was computed, so nothing was compared")
    return differences
