"""What the fitted models said of themselves, through their `diagnostics()`.

Any word, flag or number is tabled. The entry "about" may give a sentence for each of the others.
"""

from typing import Any

import pandas as pd

from linsep.analysis.results import ScoreKey
from linsep.common.metrics import HITS, TRUE, tally_in
from linsep.common.wording import MISSING, SELECTION_TITLES, capital, significant
from linsep.report.page import Page
from linsep.report.tables.by_noise import short_title
from linsep.report.view import RunView

_MAX_OPEN_ROWS = 30
_MAX_WORDS = 6  # that one fact may take, each of which gets a column


def add(page: Page, view: RunView) -> None:
    results = view.results
    fits, about = _fits(view)
    if fits.empty:
        return
    groups = [fits.pop(name) for name in ("dataset", "algorithm", "noise")]
    columns: dict[str, pd.Series] = {}
    for name, values in fits.items():
        kind = pd.api.types.infer_dtype(values)
        if kind == "string" and values.nunique() <= _MAX_WORDS:
            for word in sorted(values.dropna().unique()):
                is_word = (values == word).astype(float).where(values.notna())
                columns[f"{name}: {word}"] = is_word.groupby(groups, sort=False).sum(min_count=1)
        elif kind == "boolean" and values.any():
            columns[str(name)] = values.astype(float).groupby(groups, sort=False).sum(min_count=1)
        elif kind in ("integer", "floating", "mixed-integer-float") and values.notna().any():
            columns[str(name)] = values.astype(float).groupby(groups, sort=False).median()
    if not columns.keys() - {"test_error"}:
        return
    summary = pd.DataFrame(columns)
    keys = ["Data set", "Method", "Noise"][: 3 if len(results.settings) > 1 else 2]
    rows = [
        [*[dataset, view.title(label), noise][: len(keys)], *map(_number, row)]
        for (dataset, label, noise), *row in summary.itertuples()
    ]
    page.heading("What the fits report")
    page.bullets(f"{_title(name)}: {sentence}" for name, sentence in about.items())
    page.table(
        "diagnostics",
        "What each method reports of its fits: how many gave each word or flag, and the median "
        f"of each number. Selection: {SELECTION_TITLES[results.headline]}.",
        [*keys, *map(_title, summary.columns)],
        rows,
        data=summary.round(6).reset_index(),
        folded=len(rows) > _MAX_OPEN_ROWS,
    )


def _fits(view: RunView) -> tuple[pd.DataFrame, dict[str, str]]:
    """A row for each fit that gave a word, flag or number, and the sentences about those."""
    results, fits, about = view.results, [], dict[str, str]()
    keys = (
        ScoreKey(name, label, setting, results.headline)
        for name in results.datasets
        for label in results.methods
        for setting in results.settings
    )
    for key in keys:
        place = {"dataset": key.dataset, "algorithm": key.label, "noise": short_title(key.setting)}
        is_tested = results.datasets[key.dataset].scheme != "training"
        for details in (results.run.details[row] for row in results.last_rows(key)):
            said: dict[str, Any] = details.get("diagnostics", {})
            if facts := {k: v for k, v in said.items() if isinstance(v, str | int | float)}:
                if isinstance(said.get("about"), dict):
                    about |= said["about"]
                if is_tested and (tally := tally_in(details)) is not None:
                    facts["test_error"] = 1 - tally[HITS].sum() / tally[TRUE].sum()
                fits.append(facts | place)
    table = pd.DataFrame(fits)
    return table[sorted(table, key="test_error".__eq__)], about


def _title(name: str) -> str:
    return capital(name.replace("_", " "))


def _number(value: float) -> str:
    if pd.isna(value):
        return MISSING
    return f"{value:,.0f}" if abs(value) >= 1000 else significant(value + 0.0)  # no −0
