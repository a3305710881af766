"""Which column is the label, when neither the user nor the format says.

Names and position give a favourite. It is taken unless another column has a claim as good.
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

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
from linsep.data.columns.numerals import is_number
from linsep.data.columns.roles import is_id_or_date
from linsep.data.columns.spelling import natural_order, quoted
from linsep.data.formats.layout import is_word
from linsep.data.formats.raw_table import RawTable, column_words
from linsep.data.limits import MAX_CLASSES
from linsep.data.questions import Keys, Question

LABEL_NAME = re.compile(
    r"(?i)[\W_]*+(class(es)?|labels?|target|outcome)([\W_]*+(class|label|name|variable|var))?[\W_]*+"
)
_LIKELY_NAME = re.compile(
    r"(?i)y|out|output|diagnosis|result|response|decision|species|survived|churn"
    r"|(.*[\W_])(class|label|target)"
)
_UNNAMED, _LIKELY, _NAMED = range(3)
CLEARLY = 1.5  # how many times as much a column must go with the others, to beat another
MOST_MISSING = 0.05  # of the rows, in a column that could be the label
MOST_UNEVEN = 3  # of many numbered classes, the largest against those of the lowest fifth
_ROWS_COMPARED = 2000


@dataclass(frozen=True, eq=False)
class _Candidate:
    """A column that could be the label, or a block of one-hot columns."""

    columns: tuple[str, ...]
    described: str
    codes: np.ndarray  # in a sample of the rows
    counts: np.ndarray
    naming: int
    is_flawed: bool  # it has gaps or fractions, or looks like a quantity or a subject's ID
    is_numeric: bool  # numbers that are more than a yes or no
    is_binary: bool  # 0 and 1
    is_typical: bool  # of labels: the rows are sorted by it, or its codes are −1 and 1

    @property
    def is_unusual(self) -> bool:
        return self.is_flawed or len(self.counts) > MANY or len(self.columns) > 1


def choose_label(
    table: RawTable, missing: Callable[[str], Sequence[str]], unused: Collection[str]
) -> tuple[list[str], Question | None]:
    """The likeliest columns of the label, and a question if others are plausible."""
    names = [name for name in table.columns if name not in table.left_out]
    named = [name for name in names if LABEL_NAME.fullmatch(name)]
    if names and named in ([], names[-1:]) and table.usual_label in (None, names[-1]):
        # A label's name on the last column needs no look at the others.
        alone = (
            [] if named or names[-1] in unused else _Choice(table, missing, names[-1:]).candidates
        )
        if named or any(each.naming for each in alone):
            return names[-1:], None
    choice = _Choice(table, missing, [name for name in names if name not in unused] or names)
    if not choice.candidates:
        return [named[-1] if named else choice.last], None
    favourite = choice.favourite()
    # A column with a label's name is never passed over in silence, unless a format says so.
    is_passed_over = named and favourite.naming < _NAMED and table.usual_label != choice.last
    if is_passed_over or choice.is_contested(favourite):
        return list(choice.ranked[0].columns), choice.question()
    return list(favourite.columns), None


def likelier_labels(
    table: RawTable, missing: Callable[[str], Sequence[str]], label: Sequence[str]
) -> list[str]:
    """What to say first when the user's label cannot be read, and is no plausible one."""
    choice = _Choice(table, missing, [name for name in table.columns if name not in table.left_out])
    if not choice.candidates or any(each.columns == tuple(label) for each in choice.candidates):
        return []
    return [str(choice.question(is_advice=True))]


class _Choice:
    def __init__(
        self, table: RawTable, missing: Callable[[str], Sequence[str]], names: list[str]
    ) -> None:
        self.table, self.missing = table, missing
        self.rows = sample_rows(len(table.rows), _ROWS_COMPARED)
        names = names or list(table.columns)
        ends = at_the_ends(names)
        self.names = [name for name in ends if not is_id_or_date(table, name, name == ends[-1])]
        self.names = self.names or ends
        self.first, self.last = self.names[0], self.names[-1]
        self.has_x = table.named_like("x") is not None
        weighed = dict.fromkeys([*self.names, *filter(LABEL_NAME.fullmatch, names)])
        self.candidates = self._with_blocks([c for name in weighed for c in self._weigh(name)])
        self.score = cache(self._dependence)

    def favourite(self) -> _Candidate:
        def claim(each: _Candidate) -> tuple[int, ...]:
            return self._is_usual(each), each.naming, self._is_last(each), not each.is_flawed

        return max(self.candidates, key=claim)

    def is_contested(self, favourite: _Candidate) -> bool:
        rivals = [each for each in self.candidates if not _are_alike(each, favourite)]
        if not (favourite.naming or self._is_usual(favourite) or self._is_last(favourite)):
            # In the middle, a column needs to be the only one, and to go with the features.
            is_backed = self._is_first(favourite) or (not rivals and self.score(favourite) > 0)
            if favourite.is_flawed or not is_backed:
                return True
        return any(self._contests(rival, favourite) for rival in rivals)

    def _contests(self, rival: _Candidate, favourite: _Candidate) -> bool:
        if self._is_usual(favourite):
            name = rival.columns[0]  # `outcome` is a common name of an ARFF file's features
            is_named = rival.naming == _NAMED and name in self.table.nominal
            has_claim = (is_named and "outcome" not in name.lower()) or self._is_last(rival)
            return has_claim and favourite.naming < _NAMED
        if favourite.naming and self._is_last(favourite):
            return rival.naming == _NAMED
        if rival.naming:
            return True
        if favourite.naming:
            return self._is_last(rival) and self._contests_a_name(rival, favourite)
        if not self._is_last(favourite) or favourite.is_unusual:
            return not rival.is_flawed or self._is_last(rival) or self._is_first(rival)
        return not rival.is_flawed and self._contests_the_last(rival, favourite)

    def _contests_a_name(self, last: _Candidate, named: _Candidate) -> bool:
        if last.is_unusual:
            return False
        if named.is_flawed or named.is_numeric:
            return not self._beats(named, last)
        if named.naming == _LIKELY:
            return self.score(last) > 0 or not self.score(named)
        if self._is_first(named):
            return self._beats(last, named)
        return self.score(last) > 0 and not self._beats(named, last)

    def _contests_the_last(self, rival: _Candidate, last: _Candidate) -> bool:
        """Files with no header mostly end with the label. Others need the values to agree."""
        if rival.is_typical:
            return True
        is_customary = not self.table.named
        if self._is_first(rival) or last.is_numeric:
            if (is_customary and last.is_typical) or self._only_the_last_has_words():
                return self._beats(rival, last)
            return not self._beats(last, rival)
        if not self.score(last):
            return self.score(rival) > 0 or len(rival.counts) <= len(last.counts)
        return self._beats(rival, last, CLEARLY**2 if is_customary else 1)

    def _beats(self, one: _Candidate, other: _Candidate, margin: float = CLEARLY) -> bool:
        return self.score(one) > margin * self.score(other)

    def _only_the_last_has_words(self) -> bool:
        *others, own = (is_word(str(self.table.columns[name][0])) for name in self.names)
        return own and not any(others) and len(others) >= 2 * MANY

    def _is_usual(self, each: _Candidate) -> bool:
        return each.columns == (self.table.usual_label,)

    def _is_first(self, each: _Candidate) -> bool:
        return each.columns[0] == self.first

    def _is_last(self, each: _Candidate) -> bool:
        return each.columns[-1] == self.last

    @cached_property
    def ranked(self) -> list[_Candidate]:
        """The plausible labels, the likeliest first."""

        def claim(each: _Candidate) -> tuple[float, ...]:
            is_sound, is_last = not each.is_flawed, self._is_last(each)
            is_an_end = is_sound and (is_last or self._is_first(each))
            weight = CLEARLY if is_last and not each.is_numeric else 1
            return self._is_usual(each), each.naming, is_an_end, is_sound, weight * self.score(each)

        return sorted(self.candidates, key=claim, reverse=True)

    def question(self, is_advice: bool = False) -> Question:
        verb = "is more likely" if is_advice or len(self.ranked) == 1 else "could be"
        choices: dict[str, Keys] = {
            each.described: {"label": self.table.key_value(*each.columns)} for each in self.ranked
        }
        return Question(f"{self.table.source}: the label {verb}", choices)

    def _weigh(self, name: str) -> Iterator[_Candidate]:
        """The column, if it is plausible at all."""
        cells = self.table.columns[name]
        most = min(MAX_CLASSES, len(cells) // 2) + MANY  # spares sorting out measurements
        if count_values(cells[: 2 * most]) > most or count_values(cells) > most:
            return
        classes = categorise(cells, self.missing(name), exact=name in self.table.nominal)
        if len(classes.names) < 2 or is_measured(classes):
            return
        is_likely = _LIKELY_NAME.fullmatch(name) and not (self.has_x and name.lower() == "y")
        naming = _NAMED if LABEL_NAME.fullmatch(name) else _LIKELY if is_likely else _UNNAMED
        is_numeric = name not in self.table.nominal and all(map(is_number, classes.names))
        flaws = _flaws(classes, is_numeric)
        if flaws < 2 or naming or name == self.table.usual_label:
            yield self._candidate((name,), classes, naming, flaws > 0, is_numeric)

    def _with_blocks(self, singles: list[_Candidate]) -> list[_Candidate]:
        """Three or more one-hot columns side by side are one candidate."""
        binary = [each for each in singles if each.is_binary and not each.is_flawed]
        if len(binary) < 3 or len(self.rows) < MANY:
            return singles
        X = np.column_stack([each.codes for each in binary])
        everywhere = np.ones(len(X), bool)
        for block in one_hot_blocks(X, np.arange(len(binary)), X.sum(axis=0), everywhere):
            members = [binary[position] for position in block]
            is_whole = sum(each.counts[1] for each in members) == len(self.table.rows)
            if len(members) > 2 and is_whole and set(members) <= set(singles):
                names = tuple(each.columns[0] for each in members)
                whole = self._candidate(names, read_one_hot(self.table, names), _UNNAMED)
                singles[singles.index(members[0])] = whole
                singles = [each for each in singles if each not in members]
        return singles

    def _candidate(
        self,
        columns: tuple[str, ...],
        classes: Categories,
        naming: int,
        is_flawed: bool = False,
        is_numeric: bool = False,
    ) -> _Candidate:
        codes, counts = classes.codes, classes.counts
        keys = [natural_order(name)[2] for name in classes.names[:3]]
        is_sorted = np.count_nonzero(np.diff(codes)) < len(counts) and len(codes) >= 2 * MANY
        shown = [f"{quoted(n, 20)}: {c:,}" for n, c in zip(classes.names, counts[:4], strict=False)]
        if len(counts) > 4:
            shown.append(f"{len(counts) - 4:,} more")
        if absent := len(codes) - counts.sum():
            shown.append(f"{absent:,} missing")
        what = column_words(columns[0])
        if len(columns) > 1:
            what = f"the one-hot block from {what} to {column_words(columns[-1])}"
        return _Candidate(
            columns,
            f"{what} ({', '.join(shown)})",
            codes[self.rows],
            counts,
            naming,
            is_flawed,
            is_numeric and len(counts) > 2,
            keys == ["0", "1"],
            bool(is_sorted) or keys == ["-1", "1"],
        )

    @cached_property
    def _binned(self) -> np.ndarray:
        """The sampled rows of each column, as a few codes."""
        cells = ((self.table.columns[name].take(self.rows), name) for name in self.names)
        return np.column_stack([binned(*as_codes(each, self.missing(n))) for each, n in cells])

    def _dependence(self, each: _Candidate) -> float:
        others = [name not in each.columns for name in self.names]
        return dependence(each.codes, self._binned[:, others])


def _flaws(classes: Categories, is_numeric: bool) -> int:
    """0 for a sound column of classes, 1 for a doubtful one, and 2 for an implausible one."""
    counts, rows = classes.counts, len(classes.codes)
    absent = rows - counts.sum()
    if absent >= max(2, MOST_MISSING * rows):
        return 2
    if is_numeric and any(map(is_fraction, classes.names)):
        return 1 if len(counts) <= MANY else 2
    if is_numeric and len(counts) > 2:
        low, high = (natural_order(classes.names[end])[1] for end in (0, -1))
        if not (low in (-1, 0, 1) and high <= 1.25 * len(counts)) and not -1 <= low < high <= MANY:
            return 1 if len(counts) <= MAX_NUMERIC_CLASSES else 2
        if len(counts) > MANY and counts.max() > MOST_UNEVEN * np.quantile(counts, 0.2):
            return 1
    return int(absent > 0 or (len(counts) > MANY and rows < MANY * len(counts)))


def _are_alike(one: _Candidate, other: _Candidate) -> bool:
    """Whether both sort the rows into the same classes."""
    pairs = np.unique(one.codes * (2 * MAX_CLASSES) + other.codes)
    return len(pairs) <= len(one.counts) and sorted(one.counts) == sorted(other.counts)
