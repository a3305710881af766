"""The parameters that the searches chose, and the winners on an edge of their grid."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Any

from linsep.analysis.results import Results
from linsep.report.focus import focus_cell, focus_text
from linsep.report.grid_values import is_number, parameter_title, value_text
from linsep.report.page import Page
from linsep.wording import MISSING, listed


def usual_choice(results: Results, dataset: str, label: str) -> tuple[dict[str, Any], int, int]:
    """The cell chosen most often, in how many folds, and out of how many."""
    rows = results.last_rows(focus_cell(results, dataset, label))
    chosen = Counter(results.columns["params"][rows[results.columns["status"][rows] == "ok"]])
    if not chosen:
        return {}, 0, 0
    cell, times = chosen.most_common(1)[0]
    return json.loads(cell), times, chosen.total()


def edge_of(value: Any, values: Sequence[Any]) -> str:
    """Two values are all edge, and below 0 there is mostly nothing to try: neither is flagged."""
    if len(values) < 3 or not all(map(is_number, values)) or value == 0:
        return ""
    return "lowest" if value == values[0] else "highest" if value == values[-1] else ""


def add(page: Page, results: Results) -> None:
    tuned = [
        label
        for label in results.methods
        if any(results.grid(dataset, label) for dataset in results.datasets)
    ]
    if not tuned:
        return
    rows = []
    edges: dict[str, dict[str, list[str]]] = {}
    for dataset in results.datasets:
        row = [dataset]
        for label in tuned:
            cell, times, folds = usual_choice(results, dataset, label)
            parts = []
            for name, values in results.grid(dataset, label).items():
                if name not in cell:
                    continue
                title, edge = parameter_title(name), edge_of(cell[name], values)
                parts.append(f"{title} = {value_text(cell[name], values)}{'†' * bool(edge)}")
                if edge:
                    edges.setdefault(label, {}).setdefault(f"{edge} {title}", []).append(dataset)
            row.append(f"{', '.join(parts)} ({times}/{folds})" if parts else MISSING)
        rows.append(row)

    page.heading("Parameters")
    if edges:
        page.text("These winners lie on an edge of their grid, so a wider grid may do better:")
        page.bullets(
            f"{label}: "
            + "; ".join(f"the {edge} on {listed(sets, 6)}" for edge, sets in found.items())
            + "."
            for label, found in edges.items()
        )
    caption = f"The parameters chosen most often{focus_text(results)}, and in how many folds."
    caption += " †: on an edge of the grid." * bool(edges)
    page.table("parameters", caption, ["Data set", *tuned], rows, folded=True)
