"""What linsep asks when a file can be read in more than one way."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import TypeAlias, TypeVar

from linsep.common.errors import InputError
from linsep.common.fields import as_list
from linsep.data.spec import DataSpec

Keys: TypeAlias = dict[str, bool | int | str | Sequence[int | str]]  # of a data set in a config
Spec = TypeVar("Spec", bound=DataSpec)


@dataclass(frozen=True)
class Question:
    text: str  # it ends where the choices begin, as in "the label could be"
    choices: dict[str, Keys]  # each reading, the likeliest first, and the keys that pick it

    def __str__(self) -> str:
        keys = [f"`{as_yaml(keys)}`" for keys in self.choices.values()]
        if len(keys) > 2:
            lines = (f"\n  {key}  {choice}" for key, choice in zip(keys, self.choices, strict=True))
            return f"{self.text} any of these. Say which:{''.join(lines)}"
        say = "Say which" if len(keys) == 2 else "Confirm it"
        return f"{self.text} {', or '.join(self.choices)}. {say}, with {' or '.join(keys)}."


class Questions(InputError):
    """All of a file's questions, as one message that ends with the entry to paste."""

    def __init__(
        self,
        questions: Sequence[Question],
        spec: DataSpec | None = None,
        problems: Sequence[str] = (),
    ) -> None:
        lines = list(map(str, questions))
        if spec is not None and spec.frame is None:
            likeliest = [next(iter(question.choices.values())) for question in questions]
            first = "each first choice" if len(questions) > 1 else "the first choice"
            pasted = as_yaml(entry(reduce(answered, likeliest, spec)))
            lines.append(f"With {first}, the entry is:\n  datasets:\n    - {{{pasted}}}")
        super().__init__("\n".join(lines), *problems)
        self.questions, self.args = questions, (questions, spec, problems)


def answered(spec: Spec, keys: Keys) -> Spec:
    """The spec with an answer, which adds to any columns under `drop`, `keep` or `groups`."""
    update: dict[str, object] = dict(keys)
    for key, value in keys.items():
        earlier = getattr(spec, key)
        if isinstance(earlier, list) or (key == "groups" and earlier):
            update[key] = list(dict.fromkeys([*as_list(earlier or []), *as_list(value or [])]))
    return spec.model_copy(update=update)


def entry(spec: DataSpec) -> Keys:
    """The keys that say how the spec's data is read, as a config holds them."""
    keys = DataSpec.model_fields.keys() - {"title"}
    return spec.model_dump(mode="json", include=keys, exclude_defaults=True)


def as_yaml(keys: Keys, between: str = ", ") -> str:
    return between.join(f"{key}: {_yaml_value(value)}" for key, value in keys.items())


def _yaml_value(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_yaml_value, value))}]"
    is_plain = r"(?i)(?!(yes|no|on|off|true|false|null|e-?\d+)$)[a-z][\w./-]*|-9[9.]*"
    if isinstance(value, str) and re.fullmatch(is_plain, value):
        return value
    return json.dumps(value, ensure_ascii=False)
