"""The `batches:` part of a config."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, model_validator

from linsep.common.fields import Share, or_plain, parse_share

DEFAULT_COUNT = 5
MAX_BATCHES = 10_000

ClassName = Annotated[str, or_plain(str, "number", "boolean")]


def _share_or_rows(test: Any) -> object:
    if test in (None, "rest"):
        return test
    size = int(test) if str(test).isdecimal() else parse_share(test)
    if size == 0 or (size == 1 and isinstance(size, float)):
        raise ValueError("give a share such as 0.3 or 30%, a number of rows, or `rest`")
    return size


class Published(BaseModel):
    """Somebody else's accuracy after each batch, from 0 to 1, to be shown beside ours."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    algorithm: str
    accuracy: list[Share]
    source: str


class Batches(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    count: int | None = Field(None, ge=1, le=MAX_BATCHES)
    sizes: PositiveInt | list[PositiveInt] | None = None
    per_class: PositiveInt | list[PositiveInt] | None = None
    classes: list[Literal["all"] | list[ClassName] | dict[ClassName, PositiveInt]] | None = None
    test: Annotated[int | float | Literal["rest"] | None, or_plain(_share_or_rows, "string")] = None
    order: Literal["given", "reversed", "shuffled"] | list[int] = "given"
    stream: bool = False
    tracked: PositiveInt = 12
    published: list[Published] = []

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        lengths = self._lengths()
        if len(set(lengths.values())) > 1:
            told = ", ".join(f"`{key}` gives {length}" for key, length in lengths.items())
            raise ValueError(f"the numbers of batches differ: {told}. Make them agree")
        if 0 in lengths.values() or not all(self.classes or ()):
            raise ValueError("a list is empty. Give every batch a size or a class")
        if self.sizes and self.per_class:
            raise ValueError("give `sizes` or `per_class`, not both")
        if self.stream and (self.classes or self.per_class or self.test or self.order != "given"):
            raise ValueError(
                "a stream keeps the rows in their order and is tested on its next batch. "
                "Remove `classes`, `per_class`, `test` and `order`"
            )
        if isinstance(self.order, list) and sorted(self.order) != [*range(1, len(self.order) + 1)]:
            raise ValueError(f"`order` must name each batch from 1 to {len(self.order)} once")
        return self

    def _lengths(self) -> dict[str, int]:
        lengths = {"count": self.count} if self.count else {}
        for key in ("sizes", "per_class", "classes", "order"):
            if isinstance(value := getattr(self, key), list):
                lengths[key] = len(value)
        return lengths

    def stated_count(self, default: int = DEFAULT_COUNT) -> int:
        return next(iter(self._lengths().values()), default)
