"""The data sets and suites that have names. tables.toml declares the real ones."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar

from linsep.common.errors import InputError, suggest
from linsep.data.catalogue.generators import GENERATORS
from linsep.data.spec import DataSpec

Spec = TypeVar("Spec", bound=DataSpec)

_FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Download:
    """A comma-separated file at UCI, with no header."""

    folder: str
    file: str
    sha256: str
    columns: Sequence[str]
    unused: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class PublishedData:
    """Published values, which give one data set or several."""

    name: str
    title: str
    creators: str
    uci: int | None = None  # its number at the UCI repository
    doi: str = ""
    licence: str = "CC BY 4.0"
    shape: Sequence[int]  # rows and features
    label: str = "class"
    other_outcomes: Sequence[str] = ()  # columns that only a `TwoClasses` may read
    nominal: Sequence[str] | Literal["all"] = ()  # columns of codes; words are always nominal
    for_groups: Sequence[str] = ()  # columns that name a row's subject, and are no features
    shares_subjects_with: str = ""  # another table
    related_uci: Sequence[int] = ()  # other sets at UCI that hold the same subjects
    download: Download | None = None  # otherwise the table is embedded

    @property
    def origin(self) -> str:
        return self.shares_subjects_with or self.name

    @property
    def path(self) -> Path:
        return _FOLDER / "embedded" / f"{self.name}.csv.gz"


@dataclass(frozen=True, kw_only=True)
class TwoClasses:
    """Two classes from a table's label: a row is positive by `values`, `above` or `below`."""

    classes: Sequence[str]  # negative, positive
    values: Sequence[str] = ()
    above: float = -float("inf")
    below: float = float("inf")
    sum_of: Sequence[str] = ()  # columns whose sum stands for the label


@dataclass(frozen=True, kw_only=True)
class NamedSet:
    about: str = ""
    table: PublishedData | None = None  # None for truth tables and generators
    cut: TwoClasses | None = None
    positive: str | list[str] | None = None  # otherwise the cut's, or the rarer of two classes
    class_names: Sequence[str] = ()  # for the two classes that a list under `positive` makes


def _declared() -> tuple[dict[str, PublishedData], dict[str, NamedSet], dict[str, list[str]]]:
    declared = tomllib.loads((_FOLDER / "tables.toml").read_text("utf-8"))
    tables, entries = {}, {}
    for name, fields in declared["tables"].items():
        sets: dict[str, dict[str, Any]] = fields.pop("sets", {name: {}})
        if "download" in fields:
            fields["download"] = Download(**fields["download"])
        tables[name] = PublishedData(name=name, **fields)
        for set_name, entry in sets.items():
            if "cut" in entry:
                entry["cut"] = TwoClasses(**entry["cut"])
                entry["positive"] = entry["cut"].classes[1]
            entries[set_name] = NamedSet(table=tables[name], **entry)
    return tables, entries, declared["suites"]


TABLES, _REAL_SETS, SUITES = _declared()

# The outputs, for the inputs in counting order.
GATES = {"and": (0, 0, 0, 1), "or": (0, 1, 1, 1), "not": (1, 0), "xor": (0, 1, 1, 0)}

ENTRIES: dict[str, NamedSet] = {
    **dict(sorted(_REAL_SETS.items())),
    **{name: NamedSet(about=f"The truth table of {name.upper()}", positive="1") for name in GATES},
    **{
        name: NamedSet(
            about=f"{kind.__doc__} (params: {', '.join(kind.model_fields)})",
            positive=None if name == "rings" else "1",
        )
        for name, kind in GENERATORS.items()
    },
}

# Other names, such as `wine`, are likely names for a user's own folder, which then comes first.
_RESERVED = {
    *SUITES["ulstsvm"],
    *("ldpa", "optdigits", "vehicle", "iris", "wdbc", "ionosphere", "banknote"),
    *GATES,
    *GENERATORS.keys() - {"ndc"},
}


def catalogue_name(text: str | None) -> str | None:
    """The set that "heart", "Heart" or "suite:binary/heart" names, if any."""
    suite, slash, name = (text or "").lower().rpartition("/")
    if not slash:
        return name if name in ENTRIES else None
    members = SUITES.get(suite.removeprefix("suite:"), ()) if suite.startswith("suite:") else ()
    return name if name in members else None


def expand_suite(spec: Spec) -> list[Spec] | None:
    """One spec for each set of the suite that `spec` names; None if it names no suite.

    The sets are named as in `suite:binary/heart`, so that no file or folder is taken for one.
    """
    text = str(spec.name).lower()
    if spec.path is not None or not text.startswith("suite:") or catalogue_name(text):
        return None
    suite, slash, member = text.removeprefix("suite:").strip().partition("/")
    if suite not in SUITES:
        hint = suggest(f"suite:{suite}", (f"suite:{known}" for known in SUITES))
        raise InputError(f"There is no suite '{suite}'. {hint}")
    if slash:
        raise InputError(f"suite:{suite} has no set '{member}'. {suggest(member, SUITES[suite])}")
    prefix = f"{spec.title} " if spec.title else ""
    return [
        spec.model_copy(update={"name": f"suite:{suite}/{name}", "title": prefix + name})
        for name in SUITES[suite]
    ]


def shadows_files(name: str) -> bool:
    """Whether a bare name means the catalogue's set even beside a file or folder of that name."""
    return name in _RESERVED


def origin_of_uci(number: int) -> str:
    """The origin that `uci:NUMBER` shares with the catalogue's sets of the same subjects."""
    same = (table for table in TABLES.values() if number in (table.uci, *table.related_uci))
    return next((table.origin for table in same), f"uci:{number}")
