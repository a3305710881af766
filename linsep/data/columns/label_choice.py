"""Which column is the label, when neither the user nor the format says.

Each column that could hold classes gets points for its name, its place and its values. The first
is taken if it leads all others by `LEAD`. Otherwise linsep asks.
"""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np

from linsep.data.columns.categories import Categories, as_codes, categorise, count_values
from linsep.data.columns.evidence import (
    MANY,
    at_the_ends,
    binned,
    dependence,
    one_hot_blocks,
    sample_rows,
)
from linsep.data.columns.label import MAX_NUMERIC_CLASSES, is_fraction, is_measured, read_one_hot
from linsep.data.columns.numerals import is_number, is_word
from linsep.data.columns.roles import is_id_or_date
from linsep.data.columns.spelling import natural_order, quoted
from linsep.data.formats.raw_table import RawTable, column_words
from linsep.data.limits import MAX_CLASSES
from linsep.data.questions import Keys, Question

Missing = Callable[[str], Sequence[str]]  # the marks of a missing value in a column
_Plausible = dict[tuple[str, ...], tuple[Categories, int]]  # columns: their classes and flaws

LABEL_NAME = re.compile(
    r"(?i)[\W_]*+(class(es)?|labels?|target|outcome|survived)"
    r"([\W_]*+(class|label|name|variable|var))?[\W_]*+"
)
_LIKELY_NAME = re.compile(
    r"(?i)y|out|output|diagnosis|result|response|decision|species|churn|.*[\W_](class|label|target)"
)
# Features have these names too, so they only move a column up in a question.
_HINTED_NAME = re.compile(r"(?i)status|event|died|death|dead|default|fraud|spam|choice")
NAMED, LIKELY = 10, 6  # points for those two kinds of name
FIRST, LAST, LAST_WITHOUT_HEADER = 1, 3, 5
TYPICAL, DOUBTFUL, GAPS = 1, -3, -4
LEAD = 5
MOST_MISSING = 0.05  # of the rows, in a column that could be the label
MOST_UNEVEN = 3  # of many numbered classes, the largest against those of the lowest fifth
_ROWS_COMPARED = 2000


@dataclass(frozen=True, eq=False)
class _Candidate:
    """A column that could be the label, or a block of one-hot columns."""

    columns: tuple[str, ...]
    classes: Categories
    points: float  # for all but its place
    is_flawed: bool
    is_first: bool
    is_last: bool


def choose_label(
    table: RawTable, missing: Missing, unused: Collection[str]
) -> tuple[list[str], Question | None]:
    """The likeliest columns of the label, and a question if others are plausible."""
    names = [name for name in table.columns if name not in table.left_out] or list(table.columns)
    named, last = list(filter(LABEL_NAME.fullmatch, names)), names[-1]
    is_likely = _name_points(table, last) and last not in unused
    is_named = named or (is_likely and _weighed(table, last, missing(last)))
    if is_named and named in ([], [last]) and table.usual_label in (None, last):
        return [last], None
    candidates = _candidates(table, missing, [n for n in names if n not in unused] or names)
    if not candidates:
        return (named or _without_ids(table, names))[-1:], None
    usual = next((each for each in candidates if each.columns == (table.usual_label,)), None)
    if usual and (usual.is_last or usual.classes.codes.min() >= 0):
        if _convention_holds(table, usual, candidates):
            return list(usual.columns), None
    elif (leader := _leader(table, candidates)) and (not named or leader.columns[0] in named):
        return list(leader.columns), None  # a label's name is never passed over in silence
    ranked = _ranked(candidates)
    return list(ranked[0].columns), _question(table, ranked, is_open=len(ranked) > 1)


def likelier_labels(table: RawTable, missing: Missing, label: Sequence[str]) -> list[str]:
    """What to say first when the user's label cannot be read, and is no plausible one."""
    names = [name for name in table.columns if name not in table.left_out]
    candidates = _candidates(table, missing, names or list(table.columns))
    if not candidates or any(each.columns == tuple(label) for each in candidates):
        return []
    return [str(_question(table, _ranked(candidates), is_open=False))]


def _convention_holds(table: RawTable, usual: _Candidate, candidates: list[_Candidate]) -> bool:
    """ARFF's last nominal attribute is the label, unless one is named so or codes come last."""
    named = set(filter(LABEL_NAME.fullmatch, table.nominal))
    named -= {table.named_like("outcome")}  # a common name of these files' features
    rivals = [each for each in candidates if each.is_last or each.columns[0] in named]
    return rivals in ([], [usual]) or bool(LABEL_NAME.fullmatch(usual.columns[0]))


def _leader(table: RawTable, candidates: list[_Candidate]) -> _Candidate | None:
    has_names = table.named and not all(map(is_number, table.columns))
    last = LAST if has_names else LAST_WITHOUT_HEADER

    def points(each: _Candidate) -> float:
        return each.points + (last if each.is_last else FIRST * each.is_first)

    best = max(candidates, key=points)
    rivals = [each for each in candidates if not _are_alike(each.classes, best.classes)]
    leads = all(points(best) >= points(each) + LEAD for each in rivals if each is not best)
    is_backed = best.is_last or _name_points(table, best.columns[0]) or not best.is_flawed
    return best if leads and is_backed and points(best) > 0 else None


def _ranked(candidates: list[_Candidate]) -> list[_Candidate]:
    """The candidates in the order to offer them. First columns and yes/no columns are favoured."""

    def points(each: _Candidate) -> float:
        is_binary = len(each.classes.names) == 2
        is_well_placed = each.is_first or (each.is_last and is_binary)
        is_hinted = bool(_HINTED_NAME.fullmatch(each.columns[0]))
        return each.points + is_binary + LAST * is_well_placed + LIKELY * is_hinted

    return sorted(candidates, key=points, reverse=True)


def _question(table: RawTable, ranked: list[_Candidate], is_open: bool) -> Question:
    choices: dict[str, Keys] = {
        _described(each): {"label": table.key_value(*each.columns)} for each in ranked
    }
    verb = "could be" if is_open else "is more likely"
    return Question(f"{table.source}: the label {verb}", choices)


def _described(candidate: _Candidate) -> str:
    columns, classes = candidate.columns, candidate.classes
    counts = classes.counts
    shown = [f"{quoted(n, 20)}: {c:,}" for n, c in zip(classes.names, counts[:4], strict=False)]
    if len(counts) > 4:
        shown.append(f"{len(counts) - 4:,} more")
    if absent := len(classes.codes) - counts.sum():
        shown.append(f"{absent:,} missing")
    what = column_words(columns[0])
    if len(columns) > 1:
        what = f"the one-hot block from {what} to {column_words(columns[-1])}"
    return f"{what} ({', '.join(shown)})"


def _candidates(table: RawTable, missing: Missing, names: list[str]) -> list[_Candidate]:
    seen, rows = _without_ids(table, names), sample_rows(len(table.rows), _ROWS_COMPARED)
    plausible: _Plausible = {}
    for name in dict.fromkeys([*seen, *filter(LABEL_NAME.fullmatch, names)]):
        if found := _weighed(table, name, missing(name)):
            plausible[(name,)] = found
    if not plausible:
        return []
    others = np.column_stack(
        [binned(*as_codes(table.columns[name].take(rows), missing(name))) for name in seen]
    )
    with_words = [(name,) for name in seen if is_word(str(table.columns[name][0]))]
    candidates = []
    for columns, (classes, flaws) in _with_blocks(table, plausible, rows).items():
        points: float = _name_points(table, columns[0]) + flaws
        if _is_typical(classes) or (with_words == [columns] and len(seen) > 2 * MANY):
            points += TYPICAL
        strength = dependence(classes.codes[rows], others[:, ~np.isin(seen, columns)])
        points += 2 * np.log2(1 + 4 * strength)
        is_first, is_last = columns[0] == seen[0], columns[-1] == seen[-1]
        candidates.append(_Candidate(columns, classes, points, flaws < 0, is_first, is_last))
    return candidates


def _without_ids(table: RawTable, names: list[str]) -> list[str]:
    ends = at_the_ends(names)
    return [name for name in ends if not is_id_or_date(table, name, name == ends[-1])] or ends


def _name_points(table: RawTable, name: str) -> int:
    if LABEL_NAME.fullmatch(name):
        return NAMED
    is_coordinate = name.lower() == "y" and table.named_like("x") is not None
    return LIKELY if _LIKELY_NAME.fullmatch(name) and not is_coordinate else 0


def _weighed(table: RawTable, name: str, missing: Sequence[str]) -> tuple[Categories, int] | None:
    """A column's classes, and the points for its flaws. None if it is implausible."""
    cells = table.columns[name]
    most = min(MAX_CLASSES, len(cells) // 2) + MANY  # spares sorting out measurements
    if count_values(cells[: 2 * most]) > most or count_values(cells) > most:
        return None
    classes = categorise(cells, missing, exact=name in table.nominal)
    if len(classes.names) < 2 or is_measured(classes):
        return None
    if (flaws := _flaws(classes, name in table.nominal)) is not None:
        return classes, flaws
    return (classes, GAPS) if _name_points(table, name) or name == table.usual_label else None


def _flaws(classes: Categories, is_nominal: bool) -> int | None:
    """The points that a column loses for being unlike classes. None if it is too unlike them."""
    counts, rows = classes.counts, len(classes.codes)
    absent, is_doubtful = rows - counts.sum(), len(counts) > MANY and rows < MANY * len(counts)
    if absent >= max(2, MOST_MISSING * rows):
        return None
    if not is_nominal and all(map(is_number, classes.names)):
        low, high = (natural_order(classes.names[end])[1] for end in (0, -1))
        has_fractions = any(map(is_fraction, classes.names))
        are_codes = len(counts) == 2 or (low >= -1 and high <= max(MANY, 1.25 * len(counts)))
        if has_fractions or not are_codes:
            if len(counts) > (MANY if has_fractions else MAX_NUMERIC_CLASSES):
                return None
            is_doubtful = True
        is_doubtful |= len(counts) > MANY and counts.max() > MOST_UNEVEN * np.quantile(counts, 0.2)
    return GAPS if absent else DOUBTFUL if is_doubtful else 0


def _is_typical(classes: Categories) -> bool:
    """Whether the rows are sorted by the classes, or their codes are −1 and 1."""
    changes = np.count_nonzero(np.diff(classes.codes))
    is_sorted = changes < len(classes.names) and len(classes.codes) >= 2 * MANY
    return bool(is_sorted) or _are_coded(classes, -1, 1)


def _are_coded(classes: Categories, *codes: int) -> bool:
    return [natural_order(name)[2] for name in classes.names[:3]] == list(map(str, codes))


def _with_blocks(table: RawTable, singles: _Plausible, rows: np.ndarray) -> _Plausible:
    """Three or more one-hot columns side by side are one candidate."""
    binary = {name: each for (name,), (each, _) in singles.items() if _are_coded(each, 0, 1)}
    binary = {name: each for name, each in binary.items() if each.codes.min() >= 0}
    if len(binary) < 3 or len(rows) < MANY:
        return singles
    X, names = np.column_stack([each.codes[rows] for each in binary.values()]), list(binary)
    found = dict(singles)
    for block in one_hot_blocks(X, np.arange(len(names)), X.sum(axis=0), np.ones(len(X), bool)):
        columns = tuple(names[position] for position in block)
        is_whole = np.all(sum(binary[name].codes for name in columns) == 1)
        if len(columns) > 2 and is_whole and all((name,) in found for name in columns):
            found = {key: each for key, each in found.items() if key[0] not in columns}
            found[columns] = read_one_hot(table, columns), 0
    return found


def _are_alike(one: Categories, other: Categories) -> bool:
    """Whether both sort the rows into the same classes."""
    if sorted(one.counts) != sorted(other.counts):
        return False
    return len(np.unique(one.codes * (2 * MAX_CLASSES) + other.codes)) <= len(one.counts)
