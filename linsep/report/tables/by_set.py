"""The table of one metric under one noise setting: a row for each data set."""

import numpy as np
import pandas as pd

from linsep.analysis.rank_tests import wins_ties_losses
from linsep.analysis.ranking import Ranking
from linsep.common.wording import MISSING, SELECTION_TITLES, capital, sentences
from linsep.report.blocks import Row, Table
from linsep.report.tables import cells
from linsep.report.view import RunView


def table_by_set(view: RunView, ranking: Ranking) -> Table:
    units = view.units(ranking.metric)
    constant = {name: ranking.constant_answer(name) for name in ranking.values}
    rows = [
        [
            view.set_title(name),
            *cells.score_cells(view, ranking, name),
            *cells.constant_cell(view, units.score(score)),
        ]
        for name, score in constant.items()
    ]
    header = ["Data set", *view.method_titles, *cells.constant_cell(view, cells.CONSTANT)]
    footer = _closing_rows(view, ranking, [constant[name] for name in ranking.complete])
    caption = sentences(
        cells.title_of(view, ranking),
        cells.notes_on(view, header, rows),
        cells.notes_on_ranks(ranking, len(ranking.complete), ranking.left_out),
    )
    if any(row[0].startswith("Wins") for row in footer):
        caption += (
            " Wins are the sets on which the column's method does better than "
            f"{view.results.reference}."
        )
    data = _data(view, ranking, constant, footer)
    return Table(cells.file_name(ranking), caption, header, rows, footer, data=data)


def _closing_rows(view: RunView, ranking: Ranking, constant: list[float]) -> list[Row]:
    results, means = view.results, ranking.mean_scores
    units, blank = view.units(ranking.metric), cells.constant_cell(view, "")
    rows: list[Row] = []
    if ranking.independent_sets > 1:
        last = cells.constant_cell(view, units.score(float(np.mean(constant))))
        rows.append(["Mean", *cells.mean_cells(units, ranking), *last])
    if ranking.independent_sets > 1 and len(means) > 1:
        rows.append(["Mean rank", *cells.rank_cells(ranking), *blank])
        if results.reference:
            reference = ranking.labels.index(results.reference)
            records = [
                " / ".join(map(str, wins_ties_losses(ranking.differences(column, reference))))
                for column in range(len(means))
            ]
            records[reference] = MISSING
            rows.append([f"Wins/ties/losses against {results.reference}", *records, *blank])
    if ranking.selection != results.selections[-1] and ranking.complete:
        other = view.ranking(ranking.metric, ranking.setting, results.selections[-1])
        if set(ranking.complete) <= set(other.complete):
            optimistic = other.scores_on(ranking.complete).mean(0)
            gaps = [units.score(gap, signed=True) for gap in optimistic - means]
            title = capital(SELECTION_TITLES[other.selection])
            rows += [
                [title, *map(units.score, optimistic), *blank],
                ["Gap to nested", *gaps, *blank],
            ]
    return rows


def _data(
    view: RunView, ranking: Ranking, constant: dict[str, float], footer: list[Row]
) -> pd.DataFrame:
    """The same as numbers, with a column of its own for each SD."""
    records, count = [], len(ranking.labels)
    for name, means in ranking.means.items():
        numbers = np.column_stack([means, cells.deviations(ranking, name)]).ravel()
        shown = ranking.scale * np.append(numbers, constant[name])
        records.append([view.set_title(name), *shown.round(4)])
    for title, *texts in footer:
        padded = [t for text in texts[:count] for t in (text.replace("−", "-").lstrip("+"), "")]
        records.append([title, *padded, "".join(texts[count:])])
    columns = [name for label in ranking.labels for name in (label, f"{label} SD")]
    data = pd.DataFrame(records, columns=["dataset", *columns, "trivial"])
    return data if view.shows_constant else data.iloc[:, :-1]
