"""Tables with known roles, under many layouts and names. None may be misread."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest

from linsep.data.loading import load
from linsep.data.questions import Questions, answered
from linsep.data.spec import DataSpec
from tests.data.samples import csv

LABEL_NAMES = ["class", "Label", "target", "y", "diagnosis", "Survived", "left", "TenYearCHD", "v9"]
CLASSES = [[0, 1], [-1, 1], [1, 2], ["no", "yes"], ["ill", "well"], [1, 2, 3], [*"abcde"]]
FEATURE_NAMES = [
    "age",
    "male",
    "site",
    "score",
    "speaker",
    "index",
    "status",
    "user",
    "day",
    "mass",
]
SUBJECT_NAMES = ["PTID", "eid", "sample", "rat", "patient_id", "Subject"]
TRAPS = ["middle", "subjects", "copy", "one-hot", "counter", "sweep", "gaps"]


@dataclass
class Known:
    frame: pd.DataFrame
    label: list[str]
    features: list[str]
    subjects: np.ndarray | None
    has_header: bool


def feature(rng, signal):
    """A real feature of some kind, which follows `signal` more or less."""
    x = signal + rng.normal(size=len(signal))
    return rng.choice(
        [
            lambda: x.round(3),
            lambda: (x * 40).round(1),
            lambda: (50 + 10 * x).round().astype(int),
            lambda: rng.poisson(np.exp(x / 2)),
            lambda: (x > 0.3) * 1,
            lambda: np.array(["north", "east", "south", "west"])[np.digitize(x, [-1, 0, 1])],
            lambda: np.where(x > 0.5, "x", ""),
            lambda: np.where(rng.random(len(x)) < 0.1, np.nan, x.round(2)),
        ],
        p=[0.3, 0.15, 0.15, 0.08, 0.12, 0.1, 0.05, 0.05],
    )()


def table(seed, trap=None):
    """An ordinary table has its label first or last, or under a usual name."""
    rng = np.random.default_rng(seed)
    rows, classes = int(rng.choice([120, 300, 600])), CLASSES[rng.integers(len(CLASSES))]
    subjects = np.sort(rng.integers(0, rows // 5, rows)) if trap == "subjects" else np.arange(rows)
    y = rng.choice(len(classes), rows, p=rng.dirichlet([12] * len(classes)))[subjects]
    names = [f"x{n}" if rng.random() < 0.6 else name for n, name in enumerate(FEATURE_NAMES)]
    names = list(rng.permutation(names)[: rng.integers(3, 10)])
    columns = {names[0]: (2 * y + rng.normal(size=rows)).round(3)}
    for name in names[1:]:
        signal = rng.choice([0, 0.7, 1.4]) * rng.permutation(len(classes))[y] / (len(classes) - 1)
        columns[name] = feature(
            rng, signal + (trap == "subjects") * rng.normal(size=rows)[subjects]
        )
    if trap == "sweep":
        columns["heat"] = 200 + 2 * np.argsort(np.argsort(y + rng.normal(size=rows)))
    frame = pd.DataFrame(columns).iloc[:, rng.permutation(len(columns))]
    features, label = list(frame), [str(rng.choice(LABEL_NAMES))]
    has_header = rng.random() < 0.8
    place = rng.choice([0, len(features)], p=[0.25, 0.75])
    if trap == "middle" or (has_header and label[0] in LABEL_NAMES[:3] and rng.random() < 0.3):
        place = rng.integers(1, len(features))
    if trap == "one-hot" and len(classes) > 2:
        label = [f"fault {name}" for name in classes]
        frame[label] = np.eye(len(classes), dtype=int)[y]
    else:
        frame.insert(int(place), label[0], np.array(classes)[y])
    if trap == "gaps":
        frame[features[-1]] = frame[features[-1]].where(rng.random(rows) < 0.7)
    if trap == "copy":
        frame.insert(1, "verdict", np.array([*"PQRST"])[y])
    if trap == "subjects":
        ids = rng.choice([lambda n: n + 1, lambda n: 10**6 + 37 * n, lambda n: f"011_S_{n:04}"])
        frame.insert(0, str(rng.choice(SUBJECT_NAMES)), list(map(ids, subjects)))
    order = np.argsort(y, kind="stable") if rng.random() < 0.3 else np.arange(rows)
    if trap == "subjects" and rng.random() < 0.5:
        order = rng.permutation(rows)
    frame = frame.iloc[order]
    if trap == "counter":
        frame.insert(
            0,
            "n",
            frame.groupby(y[order]).cumcount() + 1
            if np.all(np.diff(y[order]) >= 0)
            else 501 + np.arange(rows),
        )
    elif rng.random() < 0.4:
        tags = [
            np.arange(rows) + 1,
            [f"K{n * 7919}" for n in order],
            pd.date_range("2020", periods=rows),
        ]
        frame.insert(0, str(rng.choice(["id", "ref", "Obs"])), tags[rng.integers(3)])
    return Known(
        frame, label, features, subjects[order] if trap == "subjects" else None, has_header
    )


def outcome(read, known):
    """A question is right only if some answers to it give the right reading."""
    names = list(known.frame)
    if not known.has_header:
        names = [f"column {position + 1}" for position in range(len(names))]
    name_of = dict(zip(known.frame, names, strict=True))
    label, features = ([name_of[name] for name in each] for each in (known.label, known.features))
    text = csv(known.frame, header=known.has_header)
    try:
        data = read(text)
    except Questions as asked:
        offers = [
            keys["label"] for q in asked.questions for keys in q.choices.values() if "label" in keys
        ]
        spelt = {
            *label,
            *(names.index(name) + 1 for name in label),
            *[-1] * (label[-1] == names[-1]),
        }
        is_offered = any(set(np.ravel(offer).tolist()) <= spelt for offer in offers)
        return "asked" if is_offered or not offers else "wrong"
    if list(data.label_columns) != label or [column.name for column in data.columns] != features:
        return "wrong"
    if any(np.nanmin(values) == np.nanmax(values) for values in data.X.T):
        return "wrong"
    if known.subjects is None:
        return "right" if data.decided["groups"] is False else "wrong"
    is_whole = (
        data.groups is not None
        and pd.Series(data.groups).groupby(known.subjects).nunique().max() == 1
    )
    return "right" if is_whole else "wrong"


def test_ordinary_tables_are_read_rightly_and_mostly_without_a_question(read):
    outcomes = Counter(outcome(read, table(seed)) for seed in range(100))
    assert outcomes["wrong"] == 0 and outcomes["asked"] < 20, outcomes


def test_tables_with_a_trap_are_read_rightly_or_asked_about(read):
    cases = [(seed, trap) for trap in TRAPS for seed in range(15)]
    assert [case for case in cases if outcome(read, table(*case)) == "wrong"] == []


@pytest.mark.parametrize("trap", [None, "subjects", "copy", "one-hot"])
def test_what_was_decided_reads_the_file_alike_and_asks_nothing(read, tmp_path, trap):
    for known in (table(seed, trap) for seed in range(4)):
        (tmp_path / "data.csv").write_text(csv(known.frame, header=known.has_header))
        spec, first = DataSpec(path="data.csv"), None
        while first is None:
            try:
                first = load(spec, tmp_path)
            except Questions as asked:
                spec = answered(spec, next(iter(asked.questions[0].choices.values())))
        again = read(
            None, **spec.model_dump(exclude_defaults=True, exclude={"path"}) | first.decided
        )
        assert (again.fingerprint, again.groups_inferred) == (
            first.fingerprint,
            first.groups_inferred,
        )
        np.testing.assert_array_equal(again.groups, first.groups)
