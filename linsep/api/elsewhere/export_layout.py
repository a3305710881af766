"""The file names, class codes and recorded conditions of an export, which predictions refer to."""

import json
import re
from pathlib import Path
from typing import Any, Self

import numpy as np
from pydantic import BaseModel, ConfigDict

from linsep.api.elsewhere.conditions import Conditions, of_rows_only
from linsep.common.errors import InputError
from linsep.common.sources import digest
from linsep.config.schema import Config
from linsep.data.prepare.noise import Noise
from linsep.report.file_names import FileNames
from linsep.store.run import noise_columns

CONDITIONS_FILE = "conditions.json"
FOLD_FILE = re.compile(r"(?P<noise>.+)_repeat(?P<repeat>\d+)_fold(?P<fold>\d+)(_.*)?")
_NOT_PREDICTIONS = re.compile(r"[.~].*|.*_(train|test|folds)")


class ExportConditions(BaseModel):
    """What conditions.json holds."""

    model_config = ConfigDict(extra="forbid")

    datasets: dict[str, Conditions]
    noise: dict[str, dict[str, Any]]  # its columns in scores.csv, by its name in file names

    @classmethod
    def of(cls, config: Config, datasets: dict[str, Conditions]) -> Self:
        return cls(
            datasets={name: of_rows_only(each) for name, each in datasets.items()},
            noise={stem: noise_columns(noise.drawn) for noise, stem in noise_stems(config).items()},
        )

    @property
    def key(self) -> str:
        """What `made_for` gives in a config, for predictions that have no conditions file."""
        return digest(json.dumps(self.model_dump(), sort_keys=True))[:8]

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            return cls.model_validate_json(path.read_bytes())
        except (OSError, ValueError):
            raise InputError(
                f"{path}: this is not the {CONDITIONS_FILE} that `linsep export` writes. Restore "
                "that one, or use another folder."
            ) from None


def dataset_stems(names: list[str]) -> dict[str, str]:
    stems = FileNames()
    return {name: stems.take(name) for name in names}


def noise_stems(config: Config) -> dict[Noise, str]:
    stems = FileNames("clean")
    return {
        noise: stems.take(_noise_words(noise)) if noise.share else "clean"
        for noise in config.noise_settings()
    }


def _noise_words(noise: Noise) -> str:
    words = [noise.kind, noise.class_shares_text or f"{100 * noise.share:g}"]
    words += [f"scale {noise.scale:g}"] if noise.scale != 1 else []
    words += [key for key in ("rounded", "on_test") if getattr(noise, key)]
    return " ".join(words)


def fold_stem(noise_stem: str, repeat: int, fold: int) -> str:
    return f"{noise_stem}_repeat{repeat}_fold{fold}"


def prediction_tables(folder: Path) -> list[Path]:
    """The CSV files in and below a folder, without hidden ones and an export's rows and folds."""
    tables = [file for file in sorted(folder.rglob("*")) if file.suffix.lower() == ".csv"]
    return [file for file in tables if not _NOT_PREDICTIONS.fullmatch(file.stem)]


def y_values(n_classes: int) -> np.ndarray:
    """By class code. Two classes are −1 and +1, as the field's MATLAB code expects."""
    return np.array([-1, 1]) if n_classes == 2 else np.arange(1, n_classes + 1)
