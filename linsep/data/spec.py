"""What a config or a command says about one data set."""

import re
from pathlib import PurePath
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StrictInt, model_validator

from linsep.data.columns.spelling import as_text
from linsep.fields import Several, or_plain

COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz", ".zip")


def _text(value: Any) -> Any:
    return as_text(value) if isinstance(value, int | float | PurePath) else value


Text = Annotated[str, or_plain(_text, "number", "boolean")]
ColumnName = StrictInt | Text  # a name, or a position from 1; −1 is the last


class DataSpec(BaseModel):
    model_config = ConfigDict(extra="forbid", populate_by_name=True)

    name: Text | None = Field(default=None, description="A catalogue name or uci:ID.")
    path: Text | None = Field(default=None, description="A file, folder or glob.")
    test: Text | None = Field(default=None, description="A file of fixed test rows.")
    title: Text | None = Field(default=None, alias="as", description="The name shown in tables.")
    params: dict[str, Any] = Field(default={}, description="A generator's parameters.")

    label: ColumnName | None = Field(
        default=None, description="The label's name, or position from 1."
    )
    positive: Text | list[Text] | None = Field(
        default=None, description="The positive class or classes."
    )
    groups: ColumnName | None = Field(
        default=None, description="Rows that share this stay in one fold."
    )
    drop: Several[ColumnName] = Field(default=[], description="Columns to leave out.")
    keep: Several[ColumnName] = Field(
        default=[], description="Columns to train on though they look like IDs."
    )
    nominal: Several[ColumnName] = Field(default=[], description="Columns to read as categories.")
    missing: Several[Text] = Field(
        default=[], description="Further marks of a missing value, such as -999."
    )

    header: bool | None = Field(
        default=None, description="Whether the first row names the columns."
    )
    delimiter: str | None = Field(default=None, pattern=r'^[^"\r\n]$', description="One character.")
    decimal: Literal[".", ","] | None = Field(default=None, description="The decimal mark.")
    encoding: Text | None = Field(default=None, description="The text's encoding, such as cp1252.")
    sheet: Text | None = Field(default=None, description="A workbook's sheet, by name.")

    @model_validator(mode="after")
    def _names_a_source(self) -> Self:
        if not (self.name or self.path):
            raise ValueError("give a `name` from the catalogue, or the `path` of a file")
        return self

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Read "heart", "uci:53" or "a.csv". `expand` settles a bare word that names a file."""
        return cls.model_validate({key_for(text): text})

    @property
    def shown_name(self) -> str:
        return self.title or self.name or without_suffixes(PurePath(self.path or "")).name


def key_for(text: str) -> str:
    """The key that a bare entry under `datasets` stands for."""
    return "name" if re.fullmatch(r"\w+|uci:.*", text, re.IGNORECASE) else "path"


def without_suffixes(path: PurePath) -> PurePath:
    """a/b.csv.gz is a/b."""
    if path.suffix.lower() in COMPRESSED_SUFFIXES:
        path = path.with_suffix("")
    return path.with_suffix("") if path.suffix else path
