"""From what a user names to a `Dataset`."""

from pathlib import Path
from typing import TypeVar

import numpy as np
import pandas as pd

from linsep.data.catalogue import EMBEDDED, catalogue_entries
from linsep.data.classes import with_positive
from linsep.data.dataset import Column, Dataset
from linsep.data.spec import DataSpec
from linsep.errors import InputError, suggest

Spec = TypeVar("Spec", bound=DataSpec)


def expand(spec: Spec, base: Path) -> list[Spec]:
    return [spec]


def load(spec: DataSpec, base: Path) -> Dataset:
    if spec.name not in EMBEDDED:
        hint = suggest(spec.name, catalogue_entries())
        raise InputError(f"There is no data set '{spec.name}'. {hint}")
    path = Path(__file__).parent / "embedded" / f"{spec.name}.csv"
    frame = pd.read_csv(path)
    label = frame.columns[-1]
    classes, y = np.unique(frame.pop(label).astype(str).to_numpy(), return_inverse=True)
    X = np.ascontiguousarray(frame.to_numpy(float))
    dataset = Dataset(spec.shown_name, X, y, tuple(map(Column, frame)), tuple(classes), label)
    return with_positive(dataset, spec.positive or EMBEDDED[spec.name].positive, spec.name)
