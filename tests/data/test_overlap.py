from itertools import product

import numpy as np
import pandas as pd
import pytest

from linsep.data.overlap import sources_of
from tests.data.samples import csv, measurements, named

RNG = np.random.default_rng(0)
TABLE = measurements(200).assign(
    ward=RNG.choice([*"nse"], 200), smokes=RNG.integers(0, 2, 200), y=RNG.choice([*"ab"], 200)
)
WHOLE = (TABLE.iloc[:, :3] * 30).round().join(TABLE.iloc[:, 3:])


@pytest.fixture
def sources(read):
    return lambda *frames: sources_of([read(csv(f), f"{n}.csv") for n, f in enumerate(frames)])


@pytest.mark.parametrize("table", [TABLE, WHOLE], ids=["fractions", "whole numbers"])
@pytest.mark.parametrize(
    "change",
    [
        lambda table: table[::-1],
        lambda table: table[table["ward"] != "e"][:50],
        lambda table: table.assign(y=RNG.permutation(list(table["y"]))),
        lambda table: table.rename(columns={"y": "z", "smokes": "class"})[::-1],
        lambda table: table.iloc[:150, ::-1].rename(columns={"y": "class"}),
    ],
)
def test_the_same_rows_are_one_source(sources, table, change):
    assert sources(table, change(table)) == ["0", "0"]


def test_sets_are_linked_through_a_third_but_not_by_a_few_rows(sources):
    assert sources(TABLE[:100], TABLE[90:], TABLE[50:150].drop(columns="ward")) == ["0"] * 3
    assert sources(TABLE[:100], TABLE[90:]) == ["0", "1"]


def test_one_file_under_other_keys_is_one_source(read):
    sets = [read(csv(WHOLE), title="a"), read(None, label="ward", drop=["m0", "y"], title="b")]
    assert sources_of(sets) == ["a", "a"]


@pytest.mark.parametrize("columns", [3, 8, 30])
def test_rows_that_agree_by_chance_make_no_source(sources, columns):
    tables = [(measurements(200, columns, seed) > 0).astype(int) for seed in (1, 2)]
    assert sources(*(table.assign(y=TABLE["y"]) for table in tables)) == ["0", "1"]


def test_every_combination_under_two_labels_is_one_source_but_gates_are_not(sources):
    table = pd.DataFrame(product(range(3), repeat=4)).add_prefix("x")
    labelled = (table.assign(y=table["x0"] == table[other]) for other in ("x1", "x2"))
    assert sources(*labelled) == ["0", "0"]
    names = ["and", "xor", "heart", "votes", "breast", "sonar"]
    assert sources_of([named(name) for name in names]) == names
