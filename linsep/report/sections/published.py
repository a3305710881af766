"""Published scores beside the run's own, with each difference."""

from math import isnan, nan

import pandas as pd

from linsep.analysis.ranking import Ranking
from linsep.common.wording import MISSING, fixed
from linsep.config.published import PublishedTable
from linsep.report.page import Page
from linsep.report.tables.cells import title_of
from linsep.report.view import RunView

_COLUMNS = ["dataset", "algorithm", "ours", "low", "high", "published", "published_sd"]


def add(page: Page, view: RunView) -> None:
    results = view.results
    if tables := results.run.info.config.published:
        page.heading("Beside published scores")
    for table in tables:
        settings = list(filter(table.noise.matches, results.settings))
        if len(settings) != 1 or table.metric not in results.metrics:
            page.text(f"{table.source}: no one metric and noise setting of this run match it.")
            continue
        for selection in results.selections:
            ranking = view.ranking(table.metric, settings[0], selection)
            _add_table(page, view, table, ranking)


def _compared(table: PublishedTable, methods: list[str], ranking: Ranking) -> pd.DataFrame:
    records = []
    for name, scores in table.scores.items():
        for label, score in scores.items():
            if label not in methods:
                continue
            ours = [nan] * 3
            if name in ranking.values and label in ranking.labels:
                estimate = ranking.estimate(name, label)
                ours = [estimate.mean, *estimate.interval()]
            records.append([name, label, *ours, score.value, score.sd])
    data = pd.DataFrame(records, columns=_COLUMNS)
    return data.assign(difference=data["ours"] - data["published"], source=table.source)


def _add_table(page: Page, view: RunView, table: PublishedTable, ranking: Ranking) -> None:
    hidden = view.whole.methods.keys() - view.results.methods.keys()
    if not (methods := [label for label in table.methods if label not in hidden]):
        return
    data, units = _compared(table, methods, ranking), view.units(table.metric)
    decimals = units.decimals

    def text(ours: float, published: float) -> str:
        both = f"{fixed(ours, decimals)} / {fixed(published, decimals)}"
        return both if isnan(ours) else f"{both} ({fixed(ours - published, decimals, signed=True)})"

    outside = (data["published"] < data["low"]) | (data["published"] > data["high"])
    cells = {
        (row.dataset, row.algorithm): text(row.ours, row.published) + ("*" if far else "")
        for row, far in zip(data.itertuples(), outside, strict=True)
    }
    rows = [[name, *(cells.get((name, m), MISSING) for m in methods)] for name in table.scores]
    known = data.dropna(subset="ours")
    means = known.groupby("algorithm")[["ours", "published"]].mean().reindex(methods).to_numpy()
    footer = [["Mean", *(MISSING if isnan(pair[0]) else text(*pair) for pair in means)]]
    caption = f"{title_of(view, ranking)} This run / {table.source} (the difference)."
    if len(known):
        gap = fixed(known["difference"].abs().mean(), decimals)
        caption += f" The mean absolute difference is {gap}."
    if outside.any():
        caption += (
            f" *: the published score is outside this run's 95% interval ({outside.sum()} of "
            f"{len(known)})."
        )
    page.table(
        "published" if ranking.selection == view.results.headline else "published best on test",
        caption,
        ["Data set", *map(view.title, methods)],
        rows,
        footer if len(rows) > 1 else [],
        data=data.round(4),
        folded=ranking.selection != view.results.headline,
    )
