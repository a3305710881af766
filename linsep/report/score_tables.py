"""Tables of scores, for the page and for the terminal."""

from collections.abc import Sequence
from math import isnan

import numpy as np
import pandas as pd

from linsep.analysis.intervals import DIGITS
from linsep.analysis.rank_tests import wins_ties_losses
from linsep.analysis.ranking import Standing
from linsep.analysis.results import Results
from linsep.metrics import METRICS
from linsep.report.blocks import Best, Row, Table
from linsep.wording import MISSING, SELECTION_TITLES, capital, counted, fixed, listed

_KEY = " Bold: best. Trivial: the best constant answer."
_SCHEME_NOTES = {"training": " (scored on training rows)", "holdout": " (fixed test rows)"}


def set_title(results: Results, dataset: str) -> str:
    return dataset + _SCHEME_NOTES.get(results.datasets[dataset].scheme, "")


def marked(texts: Sequence[str], values: Sequence[float] | np.ndarray) -> list[str]:
    """The texts, with those of the highest value in bold."""
    rounded = np.nan_to_num(np.round(values, DIGITS), nan=-np.inf)
    contest = len(texts) > 1 and rounded.max() > -np.inf
    return [
        Best(text) if contest and value == rounded.max() else text
        for text, value in zip(texts, rounded, strict=True)
    ]


def conditions(standing: Standing, with_noise: bool = True) -> str:
    """What a number was measured under, as the end of a caption."""
    results = standing.results
    parts = []
    if with_noise and (standing.setting.share or len(results.settings) > 1):
        parts.append(f" with {standing.setting.title}")
    if results.has_batches:
        parts.append(" after the last batch")
    if standing.selection == "best_on_test":
        parts.append(", best on test (optimistic: parameters chosen on the test folds)")
    elif results.is_tuned:
        parts.append(", nested selection")
    return "".join(parts)


def _points(values: Sequence[float] | np.ndarray, signed: bool = False) -> list[str]:
    return [fixed(100 * value, signed=signed) for value in values]


def _deviation(folds: np.ndarray) -> float:
    return float(folds.std(ddof=1)) if len(folds) > 1 else np.nan


def _score_text(standing: Standing, dataset: str, label: str, folds: np.ndarray) -> str:
    cell = standing.cell(dataset, label)
    if failures := standing.results.failures(cell):
        return f"failed {failures}/{len(standing.results.rows(cell))}"
    if isnan(folds.mean()):
        return MISSING
    spread = f" ± {100 * _deviation(folds):.1f}" * (len(folds) > 1)
    unconverged = not standing.results.columns["converged"][standing.results.rows(cell)].all()
    return f"{fixed(100 * folds.mean())}{spread}{'†' * unconverged}"


def score_table(standing: Standing) -> Table:
    """A row for each set, and closing rows for the mean, the rank and the record."""
    results, labels = standing.results, standing.labels
    rows, records, trivial = [], [], {}
    for name, values in standing.values.items():
        pairs = list(zip(labels, values, strict=True))
        trivial[name] = standing.trivial(name)
        texts = [_score_text(standing, name, label, folds) for label, folds in pairs]
        means = [folds.mean() for folds in values]
        rows.append([set_title(results, name), *marked(texts, means), *_points([trivial[name]])])
        spreads = [number for folds in values for number in (folds.mean(), _deviation(folds))]
        records.append([rows[-1][0], *(100 * np.array([*spreads, trivial[name]])).round(4)])
    footer = _closing_rows(standing, [trivial[name] for name in standing.complete])
    for title, *cells, last in footer:
        padded = [text for cell in cells for text in (cell.replace("−", "-").lstrip("+"), "")]
        records.append([title, *padded, last])

    caption = f"{capital(METRICS[standing.metric].title)} (%){conditions(standing)}."
    if any("±" in cell for row in rows for cell in row[1:]):
        caption += f" Mean ± SD over {'repeats' if results.has_batches else 'folds'}."
    caption += _KEY
    if any("†" in cell for row in rows for cell in row[1:]):
        caption += " †: some fits did not converge."
    if standing.left_out and len(rows) > 1:
        caption += f" Incomplete, and left out of means and ranks: {listed(standing.left_out)}."
    columns = [name for label in labels for name in (label, f"{label} SD")]
    data = pd.DataFrame(records, columns=["dataset", *columns, "trivial"])
    header = ["Data set", *labels, "Trivial"]
    return Table(table_name(standing), caption, header, rows, footer, data=data)


def table_name(standing: Standing) -> str:
    results = standing.results
    noise = standing.setting.title.replace(" noise", "") if standing.setting.share else "clean"
    parts = [standing.metric, noise * (len(results.settings) > 1)]
    return " ".join([*parts, "best on test" * (standing.selection == "best_on_test")])


def _closing_rows(standing: Standing, trivial: Sequence[float]) -> list[Row]:
    results, overall = standing.results, standing.overall
    rows: list[Row] = []
    several = len(results.sources(standing.complete)) > 1
    if several:
        means = marked(_points(overall), overall)
        rows.append(["Mean", *means, *_points([float(np.mean(trivial))])])
    if several and len(standing.labels) > 1:
        ranks = standing.mean_ranks
        rows.append(["Mean rank", *marked([fixed(rank, 2) for rank in ranks], -ranks), ""])
    if several and len(standing.labels) > 1 and results.reference:
        reference = standing.labels.index(results.reference)
        records = [
            " / ".join(map(str, wins_ties_losses(column - standing.means[:, reference])))
            for column in standing.means.T
        ]
        records[reference] = MISSING
        rows.append([f"Win/tie/loss vs {results.reference}", *records, ""])
    if standing.selection != results.selections[-1] and standing.complete:
        other = Standing(results, standing.metric, standing.setting, results.selections[-1])
        if set(standing.complete) <= set(other.complete):
            shared = [name in standing.complete for name in other.complete]
            flattered = other.means[shared].mean(0)
            rows.append([capital(SELECTION_TITLES[other.selection]), *_points(flattered), ""])
            rows.append(["Gap to nested", *_points(flattered - overall, signed=True), ""])
    return rows


def common_sets(standings: Sequence[Standing]) -> list[str]:
    """The sets that are complete under every one of the noise settings."""
    return [name for name in standings[0].complete if all(name in s.complete for s in standings)]


def sweep_table(standings: Sequence[Standing]) -> Table:
    """A row for each noise setting: the mean over the same sets throughout."""
    first, sets = standings[0], common_sets(standings)
    rows = []
    for standing in standings:
        means = np.full(len(first.labels), np.nan)
        trivial = np.nan
        if sets:
            trivial = float(np.mean([standing.trivial(name) for name in sets]))
            means = standing.means[[name in sets for name in standing.complete]].mean(0)
        title = capital(standing.setting.title)
        rows.append([title, *marked(_points(means), means), *_points([trivial])])
    where = f"on {sets[0]}" if len(sets) == 1 else f"as the mean of {counted(len(sets), 'set')}"
    caption = f"{capital(METRICS[first.metric].title)} (%) {where}{conditions(first, False)}."
    caption += _KEY
    if any(first.results.datasets[name].scheme == "training" for name in sets):
        caption += " Some are scored on training rows."
    if left_out := [name for name in first.values if name not in sets]:
        caption += f" Incomplete, and left out: {listed(left_out)}."
    name = f"{first.metric} by noise {'best on test' * (first.selection == 'best_on_test')}"
    return Table(name, caption, ["Noise", *first.labels, "Trivial"], rows)


def has_few_settings(results: Results) -> bool:
    """Whether to show a table for each noise setting, rather than one of means over the sets."""
    names = list(results.datasets)
    return len(results.settings) <= 2 or len(results.sources(names)) < len(names)


def headline_tables(results: Results) -> list[Table]:
    """The first metric: by data set, or for a sweep by noise setting under each selection."""
    metric, settings = results.metrics[0], results.settings
    if has_few_settings(results):
        return [score_table(Standing(results, metric, s, results.headline)) for s in settings]
    return [
        sweep_table([Standing(results, metric, setting, selection) for setting in settings])
        for selection in results.selections
    ]
