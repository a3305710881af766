"""What every study shares: its command line, its page, its verdicts and its measures.

def work(study: Study) -> None:
    gains = ...
    study.measure("mean gain", gains.mean(), tolerance=0.1)
    study.judge("A beats B.", mean_of(gains), Target(0, strict=True), "points")
    study.page.table(...)

if __name__ == "__main__":
    main(work, "Title", "What the study asks, and how.")
"""

import argparse
import platform
import sys
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from importlib.metadata import version
from math import isnan, nan
from pathlib import Path

import pandas as pd
import psutil

from linsep.analysis.intervals import Estimate, Target
from linsep.errors import InputError
from linsep.plan.provenance import machine
from linsep.report.blocks import Verdict
from linsep.report.page import Page
from linsep.store.csv_text import read_csv, write_csv
from linsep.wording import significant, with_interval

_PACKAGES = ("linsep", "numpy", "scipy", "scikit-learn", "numba")


@dataclass
class Study:
    page: Page
    subset: bool  # compute only a fixed cheap part, whose measures equal the whole run's
    jobs: int
    verdicts: list[Verdict] = field(default_factory=list)
    measures: dict[str, tuple[float, float]] = field(default_factory=dict)

    def measure(self, name: str, value: float, tolerance: float | None) -> None:
        """A number that a rerun must match within `tolerance`. None is for times: not compared."""
        if name in self.measures:
            raise ValueError(f"the measure '{name}' is recorded twice")
        self.measures[name] = float(value), nan if tolerance is None else tolerance

    def judge(
        self,
        claim: str,
        effect: Estimate | tuple[float, float, float] | float,
        target: Target,
        unit: str = "",
        *,
        selection: str = "",
        note: str = "",
    ) -> str:
        """Judge an estimate, a (value, low, high) or an exact value by the rule for all claims."""
        if isinstance(effect, Estimate):
            effect = (effect.mean, *effect.interval())
        value, low, high = effect if isinstance(effect, tuple) else (effect, effect, effect)
        shown = [significant(number, 4) for number in (value, low, high)]
        found = shown[0] if low == high else with_interval(*shown)
        evidence = f"{found} {unit}".strip() + f"; the claim needs {target.in_words()}."
        verdict = target.verdict(low, high)
        self.claim(claim, verdict, evidence, selection=selection, note=note)
        return verdict

    def claim(
        self, claim: str, verdict: str, evidence: str, *, selection: str = "", note: str = ""
    ) -> None:
        """Record a verdict with evidence in your own words; `Target.verdict` gives the verdict."""
        self.verdicts.append(Verdict(claim, verdict, evidence, selection, note))


def main(
    work: Callable[[Study], None],
    title: str,
    description: str,
    arguments: Sequence[str] | None = None,
) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--out", type=Path, required=True, help="the folder to write")
    parser.add_argument("--subset", action="store_true", help="compute only a fixed cheap part")
    parser.add_argument("--jobs", type=int, default=psutil.cpu_count(), help="worker processes")
    options = parser.parse_args(arguments)
    try:
        with Page(title, options.out) as page:
            study = Study(page, options.subset, options.jobs)
            work(study)
            _frame(study, description)
    except InputError as error:
        print(error, file=sys.stderr)
        raise SystemExit(2) from None
    columns = ["claim", "selection", "verdict", "evidence", "note"]
    claims = pd.DataFrame([asdict(verdict) for verdict in study.verdicts], columns=columns)
    write_csv(claims, options.out / "claims.csv")
    rows = [(name, *numbers) for name, numbers in study.measures.items()]
    measures = pd.DataFrame(rows, columns=["measure", "value", "tolerance"])
    write_csv(measures, options.out / "measures.csv")
    for verdict in study.verdicts:
        print(f"{verdict.verdict}: {verdict.claim} {verdict.evidence}")


def _frame(study: Study, description: str) -> None:
    """Put the verdicts before what the study wrote, and the provenance after it."""
    page = study.page
    body, page.blocks = page.blocks, []
    page.text(description)
    if study.subset:
        page.text("This is a subset of the study: its verdicts rest on part of the evidence.")
    if study.verdicts:
        page.heading("Verdicts")
        page.verdicts(study.verdicts)
    page.blocks += body
    page.heading("Provenance")
    versions = ", ".join(f"{package} {version(package)}" for package in _PACKAGES)
    page.bullets(
        [
            f"Python {platform.python_version()}, {versions}.",
            "{cpu}, {cores} cores, {memory_gib} GiB, {system}.".format(**machine()[1]),
        ]
    )


def compare_measures(committed: Path, fresh: Path) -> list[str]:
    """Each fresh measure that strays from the committed one by more than its tolerance."""
    old, new = (
        read_csv(folder / "measures.csv", ["measure"]).set_index("measure")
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
