"""For `linsep stats`: a table of scores as papers print them, with a column for each method."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from linsep.analysis.ranked_scores import RankedScores
from linsep.common.errors import InputError
from linsep.common.wording import listed
from linsep.data.columns.numerals import MISSING_NUMBERS, NumberReader
from linsep.data.columns.spelling import quoted
from linsep.data.formats.files import read_table
from linsep.data.formats.raw_table import TEXT, RawTable, as_text_cells
from linsep.data.spec import DataSpec
from linsep.report.table_stats import TableStats

MAX_METHODS, MAX_SETS = 100, 500

_MARKUP = re.compile(r"\\(textbf|mathbf|underline|textit|emph|bf)\b|\*\*|[{}$]|\\(?=%)")
_NUMBER = r"(?:\d[\d.,]*|[.,]\d+)(?:[eE][-+−]?\d+)?"
# After the score may come its spread, anything in brackets, and marks of significance.
_SCORE = re.compile(
    rf"([-+−]?{_NUMBER}) ?%?(?: ?(?:(?:±|\+ ?/? ?[-−]|\\pm) ?{_NUMBER} ?%?|\(.*\)|\[.*\]|[*†‡•◦]))*"
)
_NO_SCORE = re.compile(r"(?i)[-–—−]+|n\.?/?a\.?|oom|failed.*")
_RULE = re.compile(r"[-:=+ ]*")
_SUMMARY = (
    r"((the|overall) )?(mean|average|avg|ave|median|overall|total)"
    r"(\W+(of .*|ranks?|ranking|acc|accuracy|scores?|errors?|time|auc|f1|values?|sd|std))*"
    r"|(friedman )?rank(s|ing)?|sd|std|w\W+(t\W+)?l|wins?([ /–-].*)?|p.values?"
    r"|best on test.*|gap to nested"
)
_SUMMARY_ROW = re.compile(rf"(?i)({_SUMMARY})\W*(\(.*\))?")
_NO_METHOD = re.compile(
    rf"(?i)({_SUMMARY}|(.*[ _(])?(sd|std|stdev|std\.? dev)|±.*|best|trivial|constant|ir|size|"
    r"(#|no\.? of|number of|n_)? ?(rows|samples|instances|features|attributes|classes))\W*"
)
_SET_COLUMN = re.compile(r"(?i)#|no\.?|id|index|(data ?)?sets?|name|noise.*|unnamed: 0")
_COST = re.compile(r"(?i)(?<![a-z])(errors?|r?mse|mae|times?|seconds|loss)(?![a-z])")


@dataclass(frozen=True)
class _ScoreTable:
    sets: list[str]
    sources: list[str]  # rows with the same first cell are one data set
    methods: list[str]
    scores: np.ndarray
    written: np.ndarray  # the cells as the file has them
    notes: list[str]
    cost_word: str  # a word in the headings that suggests that lower is better


def table_stats(
    path: Path, spec: DataSpec, lower_is_better: bool | None = None, transpose: bool = False
) -> TableStats:
    table = _read_scores(path, spec, transpose)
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


def _refuse_mixed_units(path: Path, table: _ScoreTable) -> None:
    scores = np.ma.masked_invalid(table.scores)
    shares, percents = abs(scores).max(0) <= 1, scores.min(0) > 10
    if shares.any() and percents.any():
        raise InputError(
            f"{path}: the scores of '{table.methods[shares.argmax()]}' go up to 1, and those of "
            f"'{table.methods[percents.argmax()]}' look like percentages. Write all in one unit, "
            "or leave one out with --drop."
        )


def _read_scores(path: Path, spec: DataSpec, transpose: bool) -> _ScoreTable:
    table = read_table(path, str(path), spec, allow_summary=True)
    texts = {
        name: [" ".join(_MARKUP.sub("", cell).split()) for cell in as_text_cells(c).to_pylist()]
        for name, c in table.columns.items()
    }
    dropped = [table.find(name, "--drop") for name in spec.drop]
    texts = {name: cells for name, cells in texts.items() if any(cells) and name not in dropped}
    keys = _key_columns(texts, table.left_out)
    rows, notes = _data_rows(texts, keys)
    methods = [name for name in texts if name not in keys]
    if others := [name for name in methods if _is_no_method(name, [texts[name][r] for r in rows])]:
        notes.append(f"Columns left out, since they hold no method's scores: {listed(others)}.")
    methods = [name for name in methods if name not in others]
    _check_shape(table, methods, rows)
    written = np.array([[texts[name][row] for name in methods] for row in rows], object)
    scores = _numbers(replace(table, rows=table.rows[rows]), spec, methods, written)
    names = _names([texts[name] for name in keys], rows, table.rows)
    if _is_mean_of_the_rest(scores):
        notes.append(f"Left out, since it is the mean of the rows above: {names.pop()[0]}.")
        scores, written = scores[:-1], written[:-1]
    sets, sources = [", ".join(filter(None, name)) for name in names], [name[0] for name in names]
    cost = _COST.search(" ".join([*keys, *table.notes, path.stem]))
    if all(map(_COST.search, methods)):
        cost = _COST.search(methods[0])
    methods = [_MARKUP.sub("", name) for name in methods]
    if transpose:
        if len(set(sets)) < len(sets):
            raise InputError(f"{path}: two rows name the same method. Give each its own name.")
        sets, sources, methods, scores, written = methods, methods, sets, scores.T, written.T
    _check_size(path, len(sets), len(methods))
    return _ScoreTable(sets, sources, methods, scores, written, notes, cost[0] if cost else "")


def _is_score(cell: str) -> bool:
    return bool(_SCORE.fullmatch(cell))


def _is_missing(cell: str) -> bool:
    return cell in MISSING_NUMBERS or bool(_NO_SCORE.fullmatch(cell))


def _key_columns(texts: dict[str, list[str]], indexes: Collection[str]) -> list[str]:
    """The columns that name or number the rows: the first ones, or else one of words."""
    keys: list[str] = []
    for name, cells in texts.items():
        counts = not keys and _is_counter(cells)
        if not (name in indexes or _SET_COLUMN.fullmatch(name) or counts or _holds_names(cells)):
            break
        keys.append(name)
    return keys or [name for name, cells in texts.items() if _holds_names(cells)][:1]


def _holds_names(cells: Sequence[str]) -> bool:
    """Scores in a spelling that is not known must be refused, and not be taken for names."""
    filled = [cell for cell in cells if not _is_missing(cell)]
    scores = [cell for cell in filled if _is_score(cell) or re.match(r"\W?\d+[.,·]\d", cell)]
    return 2 * len(scores) < len(filled)


def _is_counter(cells: Sequence[str]) -> bool:
    numbers = [cell for cell in cells if _is_score(cell)]
    counts = ([str(n + start) for n in range(len(numbers))] for start in (0, 1))
    return len(numbers) > 2 and numbers in counts


def _data_rows(texts: dict[str, list[str]], keys: list[str]) -> tuple[list[int], list[str]]:
    rows, summaries = [], []
    for row, cells in enumerate(zip(*texts.values(), strict=True)):
        names = [texts[key][row] for key in keys] or cells[:1]
        if summary := next(filter(_SUMMARY_ROW.fullmatch, names), None):
            summaries.append(summary)
        elif not _RULE.fullmatch("".join(cells)):
            rows.append(row)
    named = listed(dict.fromkeys(summaries))
    return rows, [f"Rows left out, since they sum up the others: {named}."] if summaries else []


def _is_no_method(name: str, cells: Sequence[str]) -> bool:
    has_numbers = any(re.match(r"\W?\d", cell) for cell in cells)
    return bool(_NO_METHOD.fullmatch(name)) or not has_numbers


def _check_shape(table: RawTable, methods: list[str], rows: list[int]) -> None:
    if len(methods) < 2 or not rows:
        raise InputError(
            f"{table.source}: it needs scores of two methods or more, and {len(methods)} found. "
            "Put the methods' names in the first row, and a data set in each row below."
        )
    unnamed = [name for name in methods if re.search(r"(^|\()column \d+\)?$", name)]
    if all(_is_score(name.split(" (column")[0]) for name in methods):
        raise InputError(
            f"{table.source}: the heading {quoted(methods[0])} is a score. Put a name above every "
            "column, and separate the cells by commas, semicolons or tabs."
        )
    if unnamed:
        raise InputError(
            f"{table.source}: {quoted(unnamed[0])} has no name of its own. Name each method once "
            "in the first row, or leave the column out with --drop."
        )


def _check_size(path: Path, sets: int, methods: int) -> None:
    if sets > MAX_SETS or methods > MAX_METHODS:
        raise InputError(
            f"{path}: it has {sets:,} data sets and {methods:,} methods, and the limits are "
            f"{MAX_SETS} and {MAX_METHODS}. Give one row for each data set, not for each fold."
        )


def _numbers(table: RawTable, spec: DataSpec, methods: list[str], cells: np.ndarray) -> np.ndarray:
    columns = {}
    for name, column in zip(methods, cells.T, strict=True):
        found = [_SCORE.fullmatch(cell) for cell in column]
        strange = [row for row, cell in enumerate(column) if not (found[row] or _is_missing(cell))]
        if strange:
            raise InputError(
                f"{table.place(np.array(strange), name)}: {quoted(column[strange[0]])} is not a "
                "score. Write it as 85.2 or 85.2 ± 1.3, or leave the cell empty."
            )
        columns[name] = pa.array([match[1] if match else "" for match in found], TEXT)
    reader = NumberReader(replace(table, columns=columns), methods, spec.decimal)
    # A number that a workbook stores as one is not open to doubt about its decimal mark.
    stored = NumberReader(reader.table, methods, ".")
    return np.column_stack(
        [
            (stored if isinstance(table.columns[name], np.ndarray) else reader).require(name)
            for name in methods
        ]
    )


def _names(keys: list[list[str]], rows: list[int], numbers: np.ndarray) -> list[list[str]]:
    """Each row's naming cells. Under a name that spans rows, the first cell is blank."""
    keys = [cells for cells in keys if not _is_counter(cells)] or keys
    names: list[list[str]] = []
    for row in rows:
        first, *rest = [cells[row] for cells in keys] or [""]
        spans = names and any(rest)
        names.append([first or (names[-1][0] if spans else f"row {numbers[row]}"), *rest])
    return names


def _is_mean_of_the_rest(scores: np.ndarray) -> bool:
    """Whether the last row is, to its last digit. This finds such a row in any language."""
    last, rest = scores[-1], scores[:-1]
    if len(rest) < 3 or np.isnan(scores).any():
        return False
    step = 10.0 ** -next((d for d in range(6) if (last.round(d) == last).all()), 6)
    return bool((abs(rest.mean(0) - last) <= step).all() and (rest.std(0) > 10 * step).all())
