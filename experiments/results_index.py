"""Writes results/README.md: every experiment's verdicts on one page, and then its checks."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from linsep.analysis.intervals import INCONCLUSIVE, NOT_REPRODUCED, REPRODUCED
from linsep.config.claims import NEW_ROWS, OTHER_SETS, THESE_DATA

RESULTS = Path(__file__).parent.parent / "results"

_INTRODUCTION = """\
# Results

`make results` writes these folders and this page, and `make reproduce` checks them. Each verdict
follows [one rule](../docs/statistics.md), and says what it is about: *these data* under any seed,
*new rows* from the same sources, or *other sets*. The experiment's own page gives the effect and
its interval and, where a verdict is inconclusive, what it would take to decide it. Verdicts in the
`best_on_test` column pick parameters on the test folds, which flatters every method. ULSTSVM's
equations were not available, so ours is a [reconstruction](../docs/twin-svms.md), as are R-TWSVM
and TSVC. [Checks](#checks) of theorems and speed targets are listed apart.

Git holds each experiment's scores, verdicts, page and figures. `make results ONLY=NAME` writes the
rest: predictions, search traces, tables and the HTML report. More configs ship than
have results here, and `linsep run NAME` runs any of them.

The size of these experiments was chosen after seeing a smaller run, which raises the
[chance of a false verdict](../docs/statistics.md):
`ulstsvm_sweep_repeated`, `search_budget`, `published_shao2011`, `hyperplane_inseparable`,
`learnpp_paper` and `learnpp_new_classes`.
"""
_IGNORED = """\
# Written by experiments/results_index.py. `make results` writes all that is ignored here.
/*/*
!/*/README.md
!/*/run.json
!/*/study.json
!/*/scores.csv
!/*/datasets.csv
!/*/measures.csv
!/*/times.csv
!/*/claims.csv
!/*/checks.csv
!/*/figures/
/*/figures/*
# The figures that a page shows:"""
_VERDICTS = [REPRODUCED, NOT_REPRODUCED, INCONCLUSIVE]
_BENCHMARKS = {
    "speed": {"part": "Speed", "title": "Benchmarks (`make bench`)"},
    "survey": {"title": "Every estimator and command beside a peer (`make bench`)"},
    "runner_overhead": {"title": "The runner's own cost (`make bench`)"},
}


def write_index() -> None:
    entries = yaml.safe_load((RESULTS.parent / "experiments/list.yaml").read_text(encoding="utf-8"))
    (RESULTS / "README.md").write_text(index(RESULTS, entries | _BENCHMARKS), encoding="utf-8")
    (RESULTS / ".gitignore").write_text("\n".join([_IGNORED, *_shown_figures(), ""]), "utf-8")


def _shown_figures() -> Iterator[str]:
    for page in sorted(RESULTS.glob("*/README.md")):
        shown = re.findall(r"\]\((figures/[^)]+)\)", page.read_text(encoding="utf-8"))
        yield from (f"!/{page.parent.name}/{name}" for name in dict.fromkeys(shown))


def index(results: Path, entries: dict[str, dict[str, Any]]) -> str:
    verdict_lines, check_rows = [], []
    verdicts = Counter[str]()
    by_scope = {scope: Counter[str]() for scope in (THESE_DATA, NEW_ROWS, OTHER_SETS)}
    part = shown_part = None
    for name, entry in entries.items():
        part = entry.get("part", part)
        if not (results / name).is_dir():
            continue
        link = f"[{entry['title']}]({name}/README.md)"
        own_verdicts, own_checks = (
            _read(results / name / f"{k}.csv") for k in ("claims", "checks")
        )
        if len(own_verdicts) or own_checks.empty:
            if part != shown_part:
                verdict_lines.append(f"## {part}\n")
            shown_part = part
            verdict_lines += [f"### {link}\n", *_verdict_table(own_verdicts)]
        if len(own_checks):
            others = own_checks[own_checks["verdict"] != "passed"]
            listed = "<br>".join(others["verdict"] + ": " + others["claim"])
            check_rows.append([link, len(own_checks) - len(others), listed])
        verdicts.update(own_verdicts["verdict"])
        for scope, counts in by_scope.items():
            counts.update(own_verdicts["verdict"][own_verdicts["about"] == scope])
    rows = [
        [scope.replace("_", " "), *(own[word] for word in _VERDICTS)]
        for scope, own in by_scope.items()
    ]
    summary = [_tally(verdicts), *_table(["about", *_VERDICTS], rows)]
    lines = [_INTRODUCTION, *summary, *verdict_lines]
    return "\n".join(
        [*lines, "## Checks\n", *_table(["study", "passed", "the others"], check_rows)]
    )


def _read(path: Path) -> pd.DataFrame:
    found = pd.read_csv(path, dtype=str) if path.is_file() else pd.DataFrame()
    columns = ["claim", "selection", "verdict", "about"]
    return (
        found.reindex(columns=columns).astype(object).fillna({"selection": "nested", "about": ""})
    )


def _tally(counts: Counter[str]) -> str:
    parts = ", ".join(f"{count} {word}" for word, count in counts.most_common())
    return f"Of {counts.total()} verdicts: {parts}.\n" if counts else ""


def _verdict_table(claims: pd.DataFrame) -> list[str]:
    selections = list(dict.fromkeys(claims["selection"]))
    rows = []
    for (claim, about), own in claims.groupby(["claim", "about"], sort=False):
        verdicts = dict(zip(own["selection"], own["verdict"], strict=True))
        rows.append([claim, about.replace("_", " "), *(verdicts.get(s, "") for s in selections)])
    return _table(["claim", "about", *(selections if len(selections) > 1 else ["verdict"])], rows)


def _table(header: list[str], rows: list[list[Any]]) -> list[str]:
    return [*map(_row, [header, ["---"] * len(header), *rows]), ""] if rows else []


def _row(cells: list[Any]) -> str:
    return "| " + " | ".join(str(cell).replace("|", r"\|") for cell in cells) + " |"


if __name__ == "__main__":
    write_index()
