"""Which column is the label, when neither the user nor the format says."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

from linsep.common.errors import InputError
from linsep.data.columns.label_candidates import Candidate, Fitness, weigh
from linsep.data.columns.non_features import reason_from_text
from linsep.data.columns.spelling import quoted
from linsep.data.formats.raw_table import RawTable, column_words

_LABEL_NAME = re.compile(
    r"(?i)[\W_]*+(class(es)?|labels?|target|outcome)([\W_]*+(class|label|name|variable|var))?[\W_]*+"
)
_LIKELY_NAME = re.compile(
    r"(?i)y|out|output|diagnosis|result|response|decision|category|species|status|survived|churn"
    r"|(.*[\W_])(class|label|target)"
)
_FEATURE_NAME = re.compile(r"(?i)sex|gender|age|dose|year|season|month|day")
_GRADE = re.compile(r"(?i)(v|very)?[\W_]?(low|high|small|big|large)|mid|med|medium|middle")
_MAX_COLUMNS_WEIGHED = 200


class LabelQuestion(InputError):
    """Several columns could be the label. `choices` describes each, by its value for `label:`."""

    def __init__(self, source: str, choices: dict[str | int, str]) -> None:
        lines = [f"`label: {value}`" for value in choices]
        super().__init__(
            f"{source}: the label could be {', or '.join(choices.values())}. Say which, with"
            f" {' or '.join(lines)}. On a folder or glob, that one line serves every file."
        )
        self.source, self.choices = source, choices

    def __reduce__(self) -> tuple[type, tuple[str, dict[str | int, str]]]:
        return LabelQuestion, (self.source, self.choices)


@dataclass
class LabelChooser:
    table: RawTable
    missing: Callable[[str], Sequence[str]]  # the marks of a missing value in a column
    unused: Collection[str | None]  # columns that the user has dropped, or given another job

    def __post_init__(self) -> None:
        self._weigh = cache(lambda name: weigh(self.table, name, self.missing(name)))
        names = [name for name in self.table.columns if name not in self.table.left_out]
        self._names = names or list(self.table.columns)

    def choose(self) -> tuple[str, str]:
        """The column, and a note that says why it was chosen."""
        named = [name for name in self._names if _LABEL_NAME.fullmatch(name)]
        if len(named) > 1:
            usable = [self._weigh(name) for name in named[:10] if name not in self.unused]
            usable = [each for each in usable if each.fitness > Fitness.IMPOSSIBLE]
            if len(usable) > 1:
                raise self._question(usable)
            named = [each.name for each in usable] or named
        if named:
            return named[-1], f"The label is {column_words(named[-1])}, by its name."
        first, last = self._first(), self._last()
        chosen = self._between(first, last)
        if chosen.name == list(self.table.columns)[-1]:
            return chosen.name, f"The label is the last column, {quoted(chosen.name)}."
        why = ""
        if chosen is not last and last.flaw:
            why = f", since {column_words(last.name)} {last.flaw}"
        return chosen.name, f"The label is {chosen.described}{why}. `label:` picks another."

    def likelier_than(self, name: str) -> list[str]:
        """What to say first when the column `name` turns out to be no label."""
        if name == self.table.label or self._weigh(name).fitness > Fitness.POOR:
            return []
        if not (rivals := [each for each in self._good_columns() if each.name != name]):
            return []
        return [
            f"{self.table.source}: the label is more likely {rivals[0].described} than"
            f" {column_words(name)}. If so, say `label: {self._value_for(rivals[0].name)}`."
        ]

    def _first(self) -> Candidate:
        leading = self._usable(self._names)
        return self._weigh(next((n for n in leading if not self._weigh(n).could_be_id), leading[0]))

    def _last(self) -> Candidate:
        trailing = self._usable(self._names[::-1])
        # Whole numbers that never repeat may be a quantity to predict, and then there is no label.
        weighed = map(self._weigh, trailing)
        no_ids = (each for each in weighed if each.numbers is not None or not each.could_be_id)
        return next(no_ids, None) or self._weigh(trailing[0])

    def _usable(self, names: list[str]) -> list[str]:
        columns = self.table.columns
        kept = (n for n in names if n not in self.unused and not reason_from_text(n, columns[n]))
        return list(islice(kept, 3)) or names[:1]

    def _between(self, first: Candidate, last: Candidate) -> Candidate:
        if first.name == last.name or first.same_classes_as(last):
            return last
        if last.fitness >= Fitness.DOUBTFUL and _LIKELY_NAME.fullmatch(last.name):
            return last
        hinted = [n for n in self._names if _LIKELY_NAME.fullmatch(n) and n not in self.unused]
        if self.table.named_like("x"):
            hinted = [name for name in hinted if name.lower() != "y"]  # a coordinate
        for each in map(self._weigh, hinted[:10]):
            if each.fitness >= Fitness.DOUBTFUL:
                if last.fitness <= Fitness.POOR:
                    return each
                raise self._question([each, last])

        if first.fitness == Fitness.GOOD and last.fitness == Fitness.IMPOSSIBLE:
            return first
        if first.fitness == Fitness.IMPOSSIBLE or _FEATURE_NAME.fullmatch(first.name):
            if last.fitness == Fitness.POOR and (rivals := self._good_columns()):
                raise self._question([rivals[0], last])
            return last
        if last.fitness == Fitness.IMPOSSIBLE:
            return last
        if first.fitness == Fitness.GOOD and last.fitness == Fitness.POOR:
            return first
        if first.fitness < last.fitness and not first.signs:
            return last
        if first.fitness == last.fitness == Fitness.GOOD:
            return self._by_signs(first, last)
        raise self._question([first, last])

    def _by_signs(self, first: Candidate, last: Candidate) -> Candidate:
        """Of two good columns. The last is the usual place, so it needs fewer signs."""
        names = [name for name in self._names if name not in (first.name, last.name)]
        others = [self._glance(name) for name in names[:_MAX_COLUMNS_WEIGHED]]
        value_sets = [each.values for each in others]

        def is_like_features(column: Candidate) -> bool:
            """Two values, or a few numbers, are often shared by chance."""
            distinctive = len(column.values) >= (3 if column.numbers is None else 5)
            return distinctive and value_sets.count(column.values) >= 2

        for_first = first.signs * (first.values not in value_sets) + is_like_features(last)
        for_last = last.signs * (last.values not in value_sets) + is_like_features(first)
        all_numbers = all(each.numbers is not None for each in (first, *others))
        graded = len(first.values) > 2 and all(map(_GRADE.fullmatch, first.values))
        for_last += (
            last.name == self.table.usual_label
            or (last.numbers is None and all_numbers and len(others) >= 20)
            or (graded and not self.table.named)
        )
        if for_last and not for_first and not (first.signs and len(first.values) == 2):
            return last
        if for_first and not for_last and (for_first > 1 or is_like_features(last)):
            return first
        raise self._question([first, last])

    def _glance(self, name: str) -> Candidate:
        return weigh(self.table, name, self.missing(name), most_rows=2000, most_values=50)

    def _good_columns(self) -> list[Candidate]:
        """The likeliest first: by name, by signs, and then by having few classes."""
        names = [name for name in self._names if name not in self.unused]
        ends = dict.fromkeys([*names[: _MAX_COLUMNS_WEIGHED // 2], *names[-100:]])
        seen = [each for each in map(self._glance, ends) if each.fitness == Fitness.GOOD]
        seen.sort(key=lambda c: (not _LIKELY_NAME.fullmatch(c.name), -c.signs, len(c.values)))
        return [self._weigh(each.name) for each in seen[:2]]

    def _question(self, candidates: Iterable[Candidate]) -> LabelQuestion:
        choices = {self._value_for(each.name): each.described for each in candidates}
        return LabelQuestion(self.table.source, choices)

    def _value_for(self, name: str) -> str | int:
        """A name if YAML would read it back as it is, and otherwise a position."""
        if self.table.named and re.fullmatch(
            r"(?i)(?!(yes|no|on|off|true|false|null)$)[a-z]\w*", name
        ):
            return name
        position = list(self.table.columns).index(name) + 1
        return -1 if position == len(self.table.columns) else position
