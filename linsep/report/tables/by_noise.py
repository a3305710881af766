"""Tables that put several noise settings together."""

import numpy as np

from linsep.analysis.ranking import NoiseRankings
from linsep.analysis.results import NoiseSetting
from linsep.common.wording import capital, counted, percent, sentences
from linsep.report.blocks import Row, Table
from linsep.report.tables import cells
from linsep.report.view import RunView

_MAX_METHODS_ACROSS = 10


def short_title(setting: NoiseSetting) -> str:
    if not setting.share:
        return "clean"
    words = [percent(setting.share) if setting.classes == "all" else setting.classes]
    words += ["rounded", setting.kind] if setting.rounded else [setting.kind]
    if setting.scale != 1:
        words.append(f"×{setting.scale:g}")
    if setting.on_test:
        words.append("+test")
    return " ".join(words)


def where_of(by_noise: NoiseRankings) -> str:
    sets = by_noise.sets
    return f" on {sets[0]}" if len(sets) == 1 else f" over {counted(len(sets), 'set')}"


def _mean_rows(view: RunView, by_noise: NoiseRankings) -> list[Row]:
    units = view.units(by_noise.first.metric)
    rows: list[Row] = []
    for ranking, level in zip(by_noise.rankings, by_noise.levels, strict=True):
        constant = np.mean([ranking.constant_answer(name) for name in by_noise.sets] or np.nan)
        last = cells.constant_cell(view, units.score(float(constant)))
        rows.append([*cells.mean_cells(units, level), *last])
    return rows


def _notes_on_ranks(by_noise: NoiseRankings) -> str:
    return cells.notes_on_ranks(by_noise.pooled, len(by_noise.sets), by_noise.left_out)


def means_by_noise(view: RunView, by_noise: NoiseRankings) -> Table:
    """The mean over the same sets under each setting."""
    first = by_noise.first
    header: Row = ["Noise", *view.method_titles, *cells.constant_cell(view, cells.CONSTANT)]
    rows: list[Row] = [
        [capital(ranking.setting.title), *means]
        for ranking, means in zip(by_noise.rankings, _mean_rows(view, by_noise), strict=True)
    ]
    caption = sentences(
        cells.title_of(view, first, False, where_of(by_noise)),
        cells.notes_on(view, header, rows),
        cells.notes_on_ranks(by_noise.pooled, by_noise.pooled.independent_sets, by_noise.left_out),
    )
    if any(view.results.datasets[name].scheme == "training" for name in by_noise.sets):
        caption += " Some sets are scored on training rows."
    if len(first.labels) > max(_MAX_METHODS_ACROSS, len(rows)):
        turned: list[Row] = list(zip(["Method", *header[1:]], *rows, strict=True))
        header, rows = turned[0], turned[1:]
    return Table(cells.file_name(first, "by noise", False), caption, header, rows)


def sets_by_noise(view: RunView, by_noise: NoiseRankings) -> Table:
    """A row for each set under each setting; then the means, the ranks, and the pooled ranks."""
    units = view.units(by_noise.first.metric)
    titles = [short_title(ranking.setting) for ranking in by_noise.rankings]
    rows = [
        [
            view.set_title(name),
            title,
            *cells.score_cells(view, ranking, name),
            *cells.constant_cell(view, units.score(ranking.constant_answer(name))),
        ]
        for name in view.results.datasets
        for title, ranking in zip(titles, by_noise.rankings, strict=True)
    ]
    header = ["Data set", "Noise", *view.method_titles, *cells.constant_cell(view, cells.CONSTANT)]
    footer: list[Row] = []
    if by_noise.pooled.independent_sets > 1:
        means = zip(titles, _mean_rows(view, by_noise), strict=True)
        footer += [["Mean", title, *row] for title, row in means]
        if len(view.method_titles) > 1:
            ranked = zip([*titles, "all"], [*by_noise.levels, by_noise.pooled], strict=True)
            blank = cells.constant_cell(view, "")
            footer += [["Mean rank", t, *cells.rank_cells(each), *blank] for t, each in ranked]
    caption = sentences(
        cells.title_of(view, by_noise.first, False, " by data set and noise"),
        cells.notes_on(view, header, rows),
        _notes_on_ranks(by_noise),
    )
    name = cells.file_name(by_noise.first, "by set and noise", False)
    return Table(name, caption, header, rows, footer, key_columns=2)


def ranks_by_noise(view: RunView, by_noise: NoiseRankings, measured: str) -> Table:
    """A row for each method, the best first."""
    columns = [cells.rank_cells(ranked) for ranked in (*by_noise.levels, by_noise.pooled)]
    rows = list(zip(view.method_titles, *columns, strict=True))
    titles = [capital(short_title(ranking.setting)) for ranking in by_noise.rankings]
    caption = sentences(
        f"Mean ranks{where_of(by_noise)} by {measured}; 1 is best. The last column pools the "
        "noise settings.",
        view.note_on_left_out,
        _notes_on_ranks(by_noise),
    )
    name = cells.file_name(by_noise.first, "ranks", False)
    return Table(name, caption, ["Method", *titles, "All"], [rows[m] for m in by_noise.best_first])
