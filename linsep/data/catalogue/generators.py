"""Seeded synthetic sets. A generator's fields are its `params`."""

from abc import abstractmethod
from typing import Annotated, Literal

import numpy as np
from numpy.random import Generator as Draws
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from linsep.common.errors import InputError, suggest
from linsep.data.formats.raw_table import Cells, RawTable
from linsep.data.limits import MAX_CLASSES, check_shape

Rows = Annotated[int, Field(ge=4, le=10_000_000)]
Features = Annotated[int, Field(ge=1, le=10_000)]
Share = Annotated[float, Field(ge=0, le=0.5)]
Size = Annotated[float, Field(ge=0, le=1000)]
Sample = tuple[np.ndarray, np.ndarray]  # features × rows, and a class for each row


class Generator(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    rows: Rows
    seed: int = Field(0, ge=0)

    @abstractmethod
    def draw(self, draws: Draws) -> Sample: ...


class RandomPatterns(Generator):
    """Random patterns with random labels"""

    rows: Rows = 100
    features: Features = 50
    values: Literal["binary", "gaussian"] = "binary"

    def draw(self, draws: Draws) -> Sample:
        X = draws.standard_normal((self.features, self.rows))
        return _sign(X) if self.values == "binary" else X, draws.choice([-1, 1], self.rows)


class Teacher(Generator):
    """Gaussian rows labelled by a random plane through the origin, with some labels flipped"""

    rows: Rows = 500
    features: Features = 10
    flip: Share = 0.05
    margin: Size = 0.0

    def draw(self, draws: Draws) -> Sample:
        normal = draws.standard_normal(self.features)
        normal /= np.linalg.norm(normal)
        X = draws.standard_normal((self.features, self.rows))
        y = _sign(normal @ X)
        X += np.outer(self.margin * normal, y)
        return X, np.where(_some(draws, self.rows, self.flip), -y, y)


class CrossingPlanes(Generator):
    """Two classes along the planes x2 = x1 and x2 = −x1, which no single plane separates"""

    rows: Rows = 200
    features: Annotated[int, Field(ge=2, le=10_000)] = 2
    jitter: Size = 0.05

    def draw(self, draws: Draws) -> Sample:
        y = 2 * _even_shares(draws, self.rows, 2) - 1
        X = draws.uniform(-1, 1, (self.features, self.rows))
        X[1] = y * X[0] + draws.normal(0, self.jitter, self.rows)
        return X, y


class Clusters(Generator):
    """Normally distributed clusters, split into two even classes by where their centres lie"""

    rows: Rows = 10_000
    features: Features = 32
    clusters: int = Field(20, ge=2, le=1000, multiple_of=2)
    spread: Size = 2.0

    def draw(self, draws: Draws) -> Sample:
        centres = draws.standard_normal((self.features, self.clusters))
        deviations = self.spread * draws.uniform(0.5, 1.5, centres.shape)
        heights = draws.standard_normal(self.features) @ centres
        cluster = _even_shares(draws, self.rows, self.clusters)
        X = draws.standard_normal((self.features, self.rows))
        for column, centre, deviation in zip(X, centres, deviations, strict=True):
            column *= deviation[cluster]
            column += centre[cluster]
        return X, _sign(heights - np.median(heights))[cluster]


class NDC(Generator):
    """Normally distributed clusters of integers: a reconstruction of Musicant's NDC"""

    # NDC's description fixes the steps: random centres, a random fraction of the rows for each, a
    # random plane that gives each centre its class, and rounding. The distributions are our own.
    rows: Rows = 10_000
    features: Annotated[int, Field(ge=1, le=1000)] = 32
    centres: int = Field(100, ge=2, le=1000)
    spread: Size = 20.0

    def draw(self, draws: Draws) -> Sample:
        centres = draws.uniform(-50, 50, (self.centres, self.features))
        fractions = draws.random(self.centres)
        heights = centres @ draws.standard_normal(self.features)
        # A stream of its own, so that any number of rows comes from the same clusters.
        (row_draws,) = draws.spawn(1)
        cluster = row_draws.choice(self.centres, self.rows, p=fractions / fractions.sum())
        X = np.empty((self.features, self.rows))
        for number, centre in enumerate(centres):
            mixing = draws.standard_normal((self.features,) * 2) / np.sqrt(self.features)
            rows = np.flatnonzero(cluster == number)
            shifts = mixing @ row_draws.standard_normal((self.features, len(rows)))
            X[:, rows] = np.rint(centre[:, None] + self.spread * shifts)
        return X, _sign(heights - heights.mean())[cluster]


class Rings(Generator):
    """Concentric rings: class j has a radius between (j − 1)/2 and j/2"""

    rows: Rows = 2000
    rings: int = Field(5, ge=2, le=MAX_CLASSES)

    def draw(self, draws: Draws) -> Sample:
        ring = _even_shares(draws, self.rows, self.rings)
        radius = (ring + draws.random(self.rows)) / 2
        angle = draws.uniform(0, 2 * np.pi, self.rows)
        return radius * np.array([np.cos(angle), np.sin(angle)]), ring + 1


class ShiftingPlane(Generator):
    """A stream in time order: class 1 is x1 + x2 < θ, and θ changes between equal periods"""

    rows: Rows = 200_000
    thresholds: list[Annotated[float, Field(gt=0, lt=20)]] = Field([4, 7, 4, 7], min_length=1)
    flip: Share = 0.05

    def draw(self, draws: Draws) -> Sample:
        X = draws.uniform(0, 10, (3, self.rows))
        period = np.arange(self.rows) * len(self.thresholds) // self.rows
        below = X[0] + X[1] < np.array(self.thresholds)[period]
        return X, (below ^ _some(draws, self.rows, self.flip)).astype(int)


GENERATORS: dict[str, type[Generator]] = {
    "random_patterns": RandomPatterns,
    "teacher": Teacher,
    "crossing_planes": CrossingPlanes,
    "clusters": Clusters,
    "ndc": NDC,
    "rings": Rings,
    "shifting_plane": ShiftingPlane,
}


def generate(name: str, params: dict[str, object]) -> RawTable:
    kind = GENERATORS[name]
    try:
        generator = kind.model_validate(params)
    except ValidationError as error:
        raise InputError(*(_problem(name, fault) for fault in error.errors())) from None
    check_shape(name, generator.rows, getattr(generator, "features", 1), "Ask for less.")
    X, y = generator.draw(np.random.default_rng(generator.seed))
    columns: dict[str, Cells] = {f"x{number}": column for number, column in enumerate(X, 1)}
    return RawTable(
        name, columns | {"class": y}, np.arange(len(y)) + 1, label="class", curated=True
    )


def _problem(name: str, fault: ErrorDetails) -> str:
    key = fault["loc"][0]
    if fault["type"] == "extra_forbidden":
        hint = suggest(key, GENERATORS[name].model_fields)
        return f"{name}: params: there is no parameter '{key}'. {hint}"
    return f"{name}: params.{key}: {fault['msg']}, not {fault['input']!r}."


def _sign(values: np.ndarray) -> np.ndarray:
    return np.where(values > 0, 1, -1)


def _even_shares(draws: Draws, rows: int, kinds: int) -> np.ndarray:
    return draws.permutation(rows) % kinds


def _some(draws: Draws, rows: int, share: float) -> np.ndarray:
    return draws.permutation(rows) < round(share * rows)
