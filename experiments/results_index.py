"""Writes results/README.md: every experiment's verdicts on one page."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from linsep.store.csv_text import read_csv

RESULTS = Path(__file__).parent.parent / "results"

_INTRODUCTION = """\
# Results

`make results` writes these folders and this page, and `make reproduce` checks them. Each verdict
follows [one rule](../docs/statistics.md); the experiment's own page gives the effect and its
interval. Verdicts in the `best_on_test` column pick parameters on the test folds, which flatters
every method. ULSTSVM's equations were not available, so ours is a
[reconstruction](../docs/twin-svms.md), as are R-TWSVM and TSVC.
"""


def write_index() -> None:
    entries = yaml.safe_load((RESULTS.parent / "experiments/list.yaml").read_text(encoding="utf-8"))
    entries["speed"] = {"part": "Speed", "title": "Benchmarks (`make bench`)"}
    entries["runner_overhead"] = {"title": "The runner's own cost (`make bench`)"}
    lines, part = [_INTRODUCTION], None
    for name, entry in entries.items():
        if not (RESULTS / name).is_dir():
            continue
        if entry.get("part", part) != part:
            part = entry["part"]
            lines.append(f"## {part}\n")
        lines.append(f"### [{entry['title']}]({name}/README.md)\n")
        lines += _verdicts(RESULTS / name / "claims.csv")
    (RESULTS / "README.md").write_text("\n".join(lines), encoding="utf-8")


def _verdicts(path: Path) -> Iterator[str]:
    claims = read_csv(path, ["claim", "selection", "verdict"]).fillna({"selection": "nested"})
    if claims.empty:
        return
    selections = list(dict.fromkeys(claims["selection"]))
    yield _row(["claim", *(selections if len(selections) > 1 else ["verdict"])])
    yield _row(["---"] * (1 + len(selections)))
    for claim, rows in claims.groupby("claim", sort=False):
        verdicts = dict(zip(rows["selection"], rows["verdict"], strict=True))
        yield _row([claim, *(verdicts.get(selection, "") for selection in selections)])
    yield ""


def _row(cells: list[Any]) -> str:
    return "| " + " | ".join(str(cell).replace("|", r"\|") for cell in cells) + " |"


if __name__ == "__main__":
    write_index()
