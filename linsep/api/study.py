"""Studies: experiments that a config cannot express. This module has all that one needs.

    def work(study: Study) -> None:
        gains = ...
        study.measure("mean gain", gains.mean(), tolerance=0.1)
        study.judge("A beats B.", gains, Target(0, strict=True), "points", about="new_rows")
        study.page.table(...)

    run_study(work, "Title", "What the study asks, and how.", Path("results/name"))

The folder keeps the page as data, so `linsep report` rebuilds it without running the study.
"""

import platform
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from math import nan
from pathlib import Path

from numpy.typing import ArrayLike

from linsep.analysis.decisions import Needs, judge_samples
from linsep.analysis.intervals import ALPHA, Estimate, Target, mean_of
from linsep.api.study_folder import compare_measures, is_study, rebuild_study, write_study
from linsep.common.wording import fixed, percent, significant, with_interval
from linsep.data.catalogue.entries import SUITES
from linsep.plan.provenance import machine
from linsep.report.blocks import Best
from linsep.report.figures import style
from linsep.report.study_page import StudyInfo, StudyPage
from linsep.report.verdict_blocks import Verdict
from linsep.report.verdict_words import Checked, check_verdict, study_verdict

__all__ = [
    "ALPHA",
    "SUITES",
    "Best",
    "Estimate",
    "Study",
    "Target",
    "compare_measures",
    "fixed",
    "is_study",
    "mean_of",
    "percent",
    "rebuild_study",
    "run_study",
    "significant",
    "style",
    "with_interval",
]

_PACKAGES = ("linsep", "numpy", "scipy", "scikit-learn", "numba")
_SUBSET = "This is a subset of the study: its verdicts rest on part of the evidence."


@dataclass
class Study:
    subset: bool = False  # compute only a fixed cheap part, whose measures equal the whole run's
    jobs: int | None = None
    page: StudyPage = field(default_factory=StudyPage)
    verdicts: list[Verdict] = field(default_factory=list)
    checks: list[Verdict] = field(default_factory=list)
    measures: dict[str, tuple[float, float]] = field(default_factory=dict)

    def measure(self, name: str, value: float, tolerance: float | None) -> None:
        """A number that a rerun must match within `tolerance`. None is for times: not compared."""
        if name in self.measures:
            raise ValueError(f"the measure '{name}' is recorded twice")
        self.measures[name] = float(value), nan if tolerance is None else tolerance

    def judge(
        self,
        claim: str,
        effects: ArrayLike | Mapping[str, ArrayLike],
        target: Target,
        unit: str = "",
        *,
        about: str,
        needs: Needs = "all",
        is_ratio: bool = False,
        note: str = "",
    ) -> str:
        """Judge the mean of independent effects. Of several named samples it `needs` all, or any.

        About other sets, give a Series by data set. With `is_ratio`, the effects and the target
        are logarithms.
        """
        named = effects if isinstance(effects, Mapping) else {"": effects}
        found = study_verdict(claim, judge_samples(named, target, about, needs), unit, is_ratio)
        self.verdicts.append(replace(found, note=f"{note} {found.note}".strip()))
        return found.verdict

    def check(
        self, what: str, effect: Checked, target: Target, unit: str = "", *, note: str = ""
    ) -> str:
        """Test linsep against a theorem or a speed target. Checks are listed apart."""
        self.checks.append(replace(check_verdict(what, effect, target, unit), note=note))
        return self.checks[-1].verdict


def run_study(
    work: Callable[[Study], None],
    title: str,
    description: str,
    folder: Path,
    *,
    subset: bool = False,
    jobs: int | None = None,
) -> Study:
    """Call `work`, and write what it found. Its figures are drawn in the house style."""
    study = Study(subset, jobs)
    with style.applied():
        work(study)
    versions = ", ".join(f"{package} {version(package)}" for package in _PACKAGES)
    study.page.heading("Provenance")
    study.page.bullets(
        [
            f"Python {platform.python_version()}, {versions}.",
            "{cpu}, {cores} cores, {memory_gib} GiB, {system}.".format(**machine()[1]),
        ]
    )
    info = StudyInfo(
        format_version=1,
        title=title,
        description=[description, _SUBSET] if subset else [description],
        verdicts=study.verdicts,
        checks=study.checks,
        entries=study.page.entries,
    )
    write_study(info, study.page.drawings, study.measures, folder)
    return study
