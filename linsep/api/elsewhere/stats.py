"""Ranks and tests for any table of scores, such as one from a paper."""

from pathlib import Path

import numpy as np

from linsep.analysis.ranked_scores import RankedScores
from linsep.api.elsewhere.score_file import ScoreFile, read_scores
from linsep.common.errors import InputError
from linsep.common.wording import listed
from linsep.data.spec import DataSpec
from linsep.report.table_stats import TableStats


def table_stats(
    path: Path, spec: DataSpec, lower_is_better: bool | None = None, transpose: bool = False
) -> TableStats:
    table = read_scores(path, spec, transpose)
    if lower_is_better is None and table.cost_word:
        raise InputError(
            f"{path}: the word '{table.cost_word}' suggests that lower scores are better. "
            "Pass --lower-is-better or --higher-is-better."
        )
    complete = ~np.isnan(table.scores).any(1)
    if not complete.any():
        raise InputError(
            f"{path}: no data set has a score for every method. Fill in the empty cells, or leave "
            "a method out with --drop."
        )
    if not lower_is_better:
        _refuse_mixed_units(path, table)
    notes, sets = list(table.notes), np.array(table.sets, object)
    if not complete.all():
        notes.append(f"Left out, since a score is missing: {listed(sets[~complete])}.")
    sources = np.array(table.sources, object)[complete].tolist()
    if repeated := [name for name in dict.fromkeys(sources) if sources.count(name) > 1]:
        notes.append(f"Rows of the same data set count once, by their mean: {listed(repeated)}.")
    scores = table.scores[complete]
    ranked = RankedScores(table.methods, -scores if lower_is_better else scores, sources)
    written = table.written[complete].tolist()
    return TableStats(
        path.name, sets[complete].tolist(), written, ranked, bool(lower_is_better), notes
    )


def _refuse_mixed_units(path: Path, table: ScoreFile) -> None:
    scores = np.ma.masked_invalid(table.scores)
    shares, percents = abs(scores).max(0) <= 1, scores.min(0) > 10
    if shares.any() and percents.any():
        raise InputError(
            f"{path}: the scores of '{table.methods[shares.argmax()]}' go up to 1, and those of "
            f"'{table.methods[percents.argmax()]}' look like percentages. Write all in one unit, "
            "or leave one out with --drop."
        )
