"""YAML text to plain values: no objects are built, and no word is taken for something else.

PyYAML's own rules (YAML 1.1) read `no` as false, `1e-7` as text and `010` as 8, and let a
repeated key win in silence. So its parser is used, and its nodes are converted here.
"""

import re
from typing import Any, NoReturn

import yaml

from linsep.common.errors import InputError

Place = tuple[str | int, ...]

MAX_DEPTH = 20
MAX_VALUES = 20_000

_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
_WORDS: dict[str, float | None] = {"true": True, "false": False, "null": None, "~": None, "": None}
_WORDS |= {".inf": float("inf"), "-.inf": float("-inf")}
# What stands under these keys keeps its spelling: `name: 1.10`, `positive: 01`.
_TEXT_KEYS = {"name", "as", "description", "path", "test", "positive", "sheet", "reference"}
_TEXT_KEYS |= {"text", "method", "against", "extends", "predictions", "latex", "rivals", "left_out"}
_TEXT_KEYS |= {"made_for"}


class _Composer(yaml.BaseLoader):
    """Counts as it goes, so that a huge or deep text is refused before it has been parsed."""

    depth = count = 0

    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        event = self.peek_event()
        self.depth, self.count = self.depth + 1, self.count + 1
        _check_limits(self.depth, self.count, event.start_mark)
        if getattr(event, "tag", None) is not None:
            _refuse(f"tags such as {event.tag} are not read. Remove it.", event.start_mark)
        node = super().compose_node(parent, index)
        self.depth -= 1
        return node


def parse_yaml(raw: bytes, origin: str, place: Place = ()) -> tuple[Any, dict[Place, int]]:
    """The values, and the line of each key and list entry."""
    converter = _Converter()
    try:
        node = yaml.compose(raw, _Composer)
        return None if node is None else converter.convert(node, place), converter.lines
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        where = f"{origin}, line {mark.line + 1}" if mark else origin
        raise InputError(f"{where}: {_explained(error)}") from None
    except yaml.reader.ReaderError as error:
        line = raw.count(b"\n", 0, error.position) + 1
        raise InputError(
            f"{origin}, line {line}: this is not UTF-8 or UTF-16 text. Save the file as UTF-8."
        ) from None


def _explained(error: yaml.MarkedYAMLError) -> str:
    if isinstance(error, _Refusal):
        return str(error.problem)
    if "'\\t'" in str(error.problem):
        return "YAML does not allow a tab here. Use spaces."
    begun = error.context_mark
    context = f" ({error.context}, from line {begun.line + 1})" if begun and error.context else ""
    return (
        f"{error.problem}{context}. Check the indentation and the brackets, follow each colon "
        "with an ordinary space (not a no-break one), and put single quotes "
        "round text that holds `: ` or a backslash, or starts with one of * & % @ [ {."
    )


class _Refusal(yaml.MarkedYAMLError):
    pass


def _refuse(problem: str, mark: yaml.Mark) -> NoReturn:
    raise _Refusal(problem=problem, problem_mark=mark)


def _check_limits(depth: int, count: int, mark: yaml.Mark) -> None:
    if depth > MAX_DEPTH:
        _refuse(f"nested deeper than the limit of {MAX_DEPTH} levels. Flatten it.", mark)
    if count > MAX_VALUES:
        _refuse(f"over the limit of {MAX_VALUES:,} values. Use ranges and globs.", mark)


class _Converter:
    """Counts again, since aliases can multiply a small text or make it endless."""

    def __init__(self) -> None:
        self.lines: dict[Place, int] = {}
        self._count = 0

    def convert(self, node: yaml.Node, place: Place, depth: int = 1) -> Any:
        self._count += 1
        _check_limits(depth, self._count, node.start_mark)
        self.lines.setdefault(place, node.start_mark.line + 1)
        if isinstance(node, yaml.SequenceNode):
            return [
                self.convert(item, (*place, at), depth + 1) for at, item in enumerate(node.value)
            ]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, place, depth)
        assert isinstance(node, yaml.ScalarNode)
        return node.value if node.style else _plain_scalar(node.value, place)

    def _mapping(self, node: yaml.MappingNode, place: Place, depth: int) -> dict[str, Any]:
        inherited: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for key_node, value_node in node.value:
            key, mark = key_node.value, key_node.start_mark
            if not isinstance(key, str):
                _refuse("a key must be a plain word. Check the brackets.", mark)
            if key == "<<":
                is_list = isinstance(value_node, yaml.SequenceNode)
                for parent in value_node.value if is_list else [value_node]:
                    if not isinstance(parent, yaml.MappingNode):
                        _refuse("`<<` takes a mapping, or a list of them.", mark)
                    inherited = self.convert(parent, place, depth + 1) | inherited
                continue
            if key in own:
                first = self.lines[*place, key]
                _refuse(f"the key '{key}' is repeated; it is on line {first} too. Keep one.", mark)
            self.lines[*place, key] = mark.line + 1
            own[key] = self.convert(value_node, (*place, key), depth + 1)
        return inherited | own


def _plain_scalar(text: str, place: Place) -> str | float | bool | None:
    keys = [part for part in place if isinstance(part, str)]
    is_label = keys in (["algorithms", "label"], ["algorithm", "label"])
    is_text = bool(keys) and keys[-1] in _TEXT_KEYS and not {"params", "grid"} & set(keys)
    if (is_label or is_text) and text not in ("", "~", "null"):
        return text
    if _NUMBER.fullmatch(text) and len(text) < 400:
        return int(text) if text.lstrip("+-").isdigit() else float(text)
    return _WORDS.get(text.lower(), text)
