"""A config's raw values, and where in its file each one stands."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self

from linsep.common.errors import InputError, suggest
from linsep.common.fields import as_list
from linsep.common.locations import shipped_configs
from linsep.config.extending import extended, with_rivals
from linsep.config.yaml_text import Place, parse_yaml
from linsep.data.spec import key_for

MAX_EXTENSIONS = 10
MAX_BYTES = 200_000
SINGULAR = {"datasets": "dataset", "algorithms": "algorithm"}
_PLURAL = {one: many for many, one in SINGULAR.items()}


class _Override(NamedTuple):
    """`--set KEY=VALUE`, where KEY is like noise.share or algorithms.0.params.C."""

    key: str
    place: Place
    value: object

    @classmethod
    def of(cls, assignment: str) -> Self:
        key, equals, text = assignment.partition("=")
        parts = re.findall(r"[^.\[\]\s]+", key)
        if not equals or not parts:
            raise InputError(f"--set {assignment}: write it as KEY=VALUE, such as noise.share=20%.")
        parts[0] = _PLURAL.get(parts[0], parts[0])
        place = tuple(int(part) if part.isdigit() else part for part in parts)
        return cls(key, place, parse_yaml(text.encode(), f"--set {key}", place)[0])


@dataclass
class Source:
    values: dict[str, Any]
    origin: str = "config"
    folder: Path = Path()  # what its paths are relative to
    default_name: str = "experiment"
    lines: dict[Place, int] = field(default_factory=dict)
    overridden: list[Place] = field(default_factory=list)
    shipped_base: str | None = None  # the shipped config that it extends
    file: Path | None = None
    inherits_claims: bool = False

    @classmethod
    def of(cls, config: str | Path | Mapping[str, Any], overrides: Iterable[str] = ()) -> "Source":
        """From a file, the name of a shipped config, or a mapping."""
        source = cls(dict(config)) if isinstance(config, Mapping) else cls._read(config)
        inherited = []
        for change in map(_Override.of, overrides):
            if source._is_within_inherited(change.place):
                inherited.append(change)
            else:
                source._override(change)
        source._extend()
        for change in inherited:
            source._override(change)
        return source

    @property
    def claims_may_name_other_sets(self) -> bool:
        """Whether the claims were written before the data sets were chosen."""
        changed = {place[0] for place in self.overridden}
        return "claims" not in changed and (self.inherits_claims or "datasets" in changed)

    def _is_within_inherited(self, place: Place) -> bool:
        """Whether the key, such as noise.share, is one part of a value that `extends` brings."""
        return "extends" in self.values and len(place) > 1 and place[0] not in self.in_plural()

    def _extend(self, depth: int = 1) -> None:
        if (named := self.values.pop("extends", None)) is None:
            if "rivals" in self.values:
                message = "this chooses among inherited methods. Add `extends:`, or remove it."
                raise InputError(self.problem(["rivals"], message))
            return
        if not isinstance(named, str | Path) or depth > MAX_EXTENSIONS:
            message = "name one shipped config or file, which does not extend this one in turn."
            raise InputError(self.problem(["extends"], message))
        is_file = (self.folder / named).is_file()
        try:
            base = self._read(self.folder / named if is_file else named)
        except InputError as error:
            raise InputError(*(self.problem(["extends"], p) for p in error.problems)) from None
        base._extend(depth + 1)
        # A relative path between two folders does not exist across Windows drives.
        base_folder = str(Path(named).parent if is_file else base.folder.resolve())
        inherited, rivals = base.in_plural(), self.values.pop("rivals", None)
        if ("algorithms",) in self.overridden and ("rivals",) not in self.overridden:
            rivals = []
        if rivals is not None:
            try:
                inherited = with_rivals(inherited, [str(label) for label in as_list(rivals)])
            except InputError as error:
                raise InputError(*(self.problem(["rivals"], p) for p in error.problems)) from None
        self.inherits_claims = "claims" not in self.values
        self.values = extended(inherited, self.in_plural(), base_folder)
        is_shipped = (
            shipped_configs().get(base.default_name, Path()).parent == base.folder.resolve()
        )
        self.shipped_base = base.default_name if is_shipped else base.shipped_base

    def in_plural(self) -> dict[str, Any]:
        """The values, with `dataset` as `datasets` and the like, unless both keys are there."""
        plurals = {one: many for one, many in _PLURAL.items() if many not in self.values}
        return {plurals.get(key, key): value for key, value in self.values.items()}

    @classmethod
    def _read(cls, config: str | Path) -> "Source":
        path, shipped = Path(config), shipped_configs()
        if not path.is_file():
            if (name := str(config).removesuffix(".yaml")) not in shipped:
                nearby = [*shipped, *map(str, path.parent.glob("*.y*ml"))]
                raise InputError(f"{config}: no such config. {suggest(config, nearby)}")
            path = shipped[name]
        if path.stat().st_size > MAX_BYTES:
            raise InputError(
                f"{config}: a config may have {MAX_BYTES // 1000} kB at most. Is this the right "
                "file? A folder or glob under `datasets` names many data files at once."
            )
        values, lines = parse_yaml(path.read_bytes(), str(config))
        if not isinstance(values, dict):
            raise InputError(
                f"{config}: a config is a set of keys, such as `datasets: [heart]` and "
                "`algorithms: [svm]`. `linsep init DATA` writes one."
            )
        return cls(values, str(config), path.parent, path.stem, lines, file=path)

    def problem(self, place: Sequence[str | int], message: str) -> str:
        """The message, after the file, line and key that it is about."""
        written = self._as_written(place)
        key = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in written)
        enclosing = [written[:depth] for depth in range(len(written), 0, -1)]
        if any(outer in self.overridden for outer in enclosing):
            where = "the command line"
        else:
            line = next((self.lines[outer] for outer in enclosing if outer in self.lines), None)
            where = self.origin if line is None else f"{self.origin}, line {line}"
        return ": ".join(filter(None, [where, key.removeprefix("."), message]))

    def _as_written(self, place: Sequence[str | int]) -> Place:
        """The place as the file has it, where an entry may lack its list, or a key be singular."""
        written: list[str | int] = []
        value: Any = self.values
        for part in place:
            if isinstance(part, int) and not isinstance(value, list):
                continue
            if not written and part not in value and SINGULAR.get(str(part)) in value:
                part = SINGULAR[str(part)]
            written.append(part)
            if isinstance(value, list) and isinstance(part, int):
                value = value[part] if part < len(value) else None
            else:
                value = value.get(part) if isinstance(value, dict) else None
        return tuple(written)

    def _override(self, change: _Override) -> None:
        key, place, value = change
        if (singular := SINGULAR.get(str(place[0]))) in self.values:
            self.values[str(place[0])] = self.values.pop(singular)
        self.values = _assigned(self.values, place, value, key)
        self.overridden.append(place)


def _assigned(held: object, place: Place, value: object, key: str) -> Any:
    """A changed copy: a YAML alias may share `held` with another part of the config."""
    if not place:
        return value
    part, rest = place[0], place[1:]
    if isinstance(held, list) or isinstance(part, int):
        entries = held if isinstance(held, list) else [held]
        if not isinstance(part, int) or part >= len(entries):
            raise InputError(
                f"--set {key}: '{part}' must be a position in a list, from 0 to {len(entries) - 1}."
            )
        return [*entries[:part], _assigned(entries[part], rest, value, key), *entries[part + 1 :]]
    if isinstance(held, str) and key.startswith(tuple(SINGULAR.values())):
        held = {key_for(held) if key.startswith("dataset") else "name": held}
    mapping = held if isinstance(held, dict) else {}
    return {**mapping, part: _assigned(mapping.get(part), rest, value, key)}
