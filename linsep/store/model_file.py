"""A saved model's file: a zip archive, which docs/models.md describes."""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple, Self
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from pydantic import BaseModel, ValidationError, model_validator

from linsep.common.errors import InputError
from linsep.common.wording import one_line, shortened
from linsep.data.dataset import Column

MODEL_FORMAT = 1
MAX_BYTES, MAX_JSON_BYTES = 2**31, 2**28
_INFO, _STATE = "model.json", "state.skops"


class ModelScore(BaseModel):
    """What to expect on new rows."""

    metric: str
    score: float
    interval: tuple[float, float] | None = None  # 95%
    constant_answer: float
    source: str  # how it was measured, as a phrase


class PluginFiles(BaseModel):
    entry: str
    files: list[str]

    @model_validator(mode="after")
    def _stay_in_their_folder(self) -> Self:
        if self.entry not in self.files:
            raise ValueError(f"{self.entry!r} is not among the plug-in's files")
        for name in self.files:
            path = PurePosixPath(name.replace("\\", "/"))
            if path.is_absolute() or ".." in path.parts or ":" in name:
                raise ValueError(f"{name!r} is outside the plug-in's folder")
        return self


class ModelInfo(BaseModel):
    format_version: int = MODEL_FORMAT
    created: str
    versions: dict[str, str]
    algorithm: str  # its label
    method: str  # its name in a config
    parameters: dict[str, Any]  # fixed and chosen
    chosen: list[str]  # the names of those that the search chose
    steps: list[dict[str, Any]]
    calibrated: bool  # whether the probabilities come from linsep, and not from the method
    likeliest: bool  # whether the labels do too, as the most probable class
    dataset: str
    fingerprint: str
    rows: int
    label: str
    classes: list[str]  # of two, the second is the positive one
    columns: list[Column]
    reading: dict[str, Any]  # how the training file was read
    scale: str
    estimate: ModelScore | None = None
    plugins: list[PluginFiles] = []
    check: list[list[float]] | None = None  # the probabilities that it gave some made-up rows


class ModelFile(NamedTuple):
    info: ModelInfo
    state: bytes
    sources: list[dict[str, str]]  # of each plug-in, by file name

    def packed(self) -> bytes:
        parts = {_INFO: self.info.model_dump_json(indent=1).encode(), _STATE: self.state}
        for number, sources in enumerate(self.sources):
            for name, text in sources.items():
                parts[plugin_path(number, name)] = text.encode(errors="surrogateescape")
        if (size := sum(map(len, parts.values()))) > MAX_BYTES:
            raise InputError(
                f"{self.info.algorithm}: the model takes {size / 2**30:.1f} GiB, and a model file"
                f" may hold {MAX_BYTES >> 30}. Choose a smaller model, or train on fewer rows."
            )
        with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
            for name, content in parts.items():
                archive.writestr(name, content)
        return packed.getvalue()


def plugin_path(number: int, name: str) -> str:
    return f"plugins/{number + 1}/{name}"


def read_model_file(path: Path) -> ModelFile:
    """This runs no code, and builds no object that the file names."""
    if not path.is_file():
        raise InputError(f"{path}: no such file. Name a model that `linsep fit` saved.")
    with path.open("rb") as file:
        start = file.read(64)
    foreign = InputError(
        f"{path}: this is not a linsep model. Name a file that `linsep fit` saved."
    )
    # Its first entry's name shows what it is, even if the rest is cut off.
    if not start.startswith(b"PK"):
        raise foreign
    with reading_model(path, otherwise=None if _INFO.encode() in start else foreign):
        archive = ZipFile(path)
    with reading_model(path), archive:
        if _INFO not in archive.namelist():
            raise foreign
        if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
            raise InputError(
                f"{path}: it unpacks to more than {MAX_BYTES >> 30} GiB, which no linsep model"
                " does. Name a file that `linsep fit` saved."
            )
        stored = json.loads(read_entry(archive, _INFO, MAX_JSON_BYTES))
        if not isinstance(stored, dict) or "format_version" not in stored:
            raise foreign
        if (version := stored["format_version"]) > MODEL_FORMAT:
            raise InputError(
                f"{path}: model format {version} is newer than this linsep's {MODEL_FORMAT}."
                " Upgrade linsep."
            )
        info = ModelInfo.model_validate(stored)
        names = [(n, name) for n, plugin in enumerate(info.plugins) for name in plugin.files]
        if len(names) > len(archive.namelist()):
            raise ValueError("it lacks files of a plug-in")
        sources: list[dict[str, str]] = [{} for _ in info.plugins]
        for number, name in set(names):
            content = read_entry(archive, plugin_path(number, name))
            sources[number][name] = content.decode(errors="surrogateescape")
        return ModelFile(info, read_entry(archive, _STATE), sources)


def read_entry(archive: ZipFile, name: str, limit: int = MAX_BYTES) -> bytes:
    """Never more than the size that the archive declares, whatever the entry would unpack to."""
    entry = archive.getinfo(name)
    if entry.file_size > limit:
        raise ValueError(f"{name} has more than {limit >> 20:,} MiB")
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise ValueError(f"{name} is compressed in an unknown way")
    with archive.open(entry) as file:
        return file.read(entry.file_size + 1)


@contextmanager
def reading_model(path: Path | str, otherwise: InputError | None = None) -> Iterator[None]:
    """Any error inside means that the file is damaged."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        reason = str(error) or type(error).__name__
        if isinstance(error, ValidationError):
            first = error.errors()[0]
            reason = f"{_INFO}, {'.'.join(map(str, first['loc']))}: {first['msg']}"
        raise otherwise or InputError(
            f"{path}: this model file is damaged ({shortened(one_line(reason), 160)}). Copy it"
            " again, or make it again with `linsep fit`."
        ) from None
