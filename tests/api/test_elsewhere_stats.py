"""`linsep stats` on tables as papers print them."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy.stats import rankdata

from tests.support import write

SCORES = pd.DataFrame(
    np.random.default_rng(0).uniform(60, 95, (6, 3)).round(1),
    pd.Index(["heart", "sonar", "pima", "votes", "wine", "iris"], name="Data set"),
    ["A", "B", "C"],
)
RANKS = dict(zip(SCORES, rankdata(-SCORES, axis=1).mean(0), strict=True))


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (SCORES.to_csv(), []),
        (SCORES.map(lambda score: f"**{score}** ± 1.3 (2)").to_csv(), []),
        (SCORES.to_csv(sep=";", decimal=","), []),
        (SCORES.to_csv() + "Average,99,1,1\nW/T/L,1/2/3,0/0/6,3/3/0", []),
        (SCORES.to_csv() + "Mittel," + ",".join(map(str, SCORES.mean().round(1))), []),
        (SCORES.to_csv() + "glass,70.0,–,71.0", []),
        (SCORES.assign(samples=range(100, 700, 100)).to_csv(), []),
        (SCORES.assign(D=99.0).to_csv(), ["--drop", "D"]),
        (SCORES.T.rename_axis("Method").to_csv(), ["--transpose"]),
        ((100 - SCORES).round(1).to_csv(), ["--lower-is-better"]),
    ],
)
def test_any_layout_gives_the_same_ranks(cli, text, options):
    ended = cli("stats", write("t.csv", text), "--json", *options)
    assert json.loads(ended.out)["ranks"] == pytest.approx(RANKS)


@pytest.mark.parametrize(
    ("name", "text", "options", "message"),
    [
        ("errors.csv", SCORES.to_csv(), [], "Pass --lower-is-better or --higher-is-better"),
        ("t.csv", SCORES.assign(B=SCORES["B"] / 100).to_csv(), [], "Write all in one unit"),
        ("t.csv", SCORES.to_csv() + "glass,70.0,7O.5,71.0", [], "'7O.5' is not a score"),
        ("t.csv", SCORES.to_csv(header=False), [], "is a score. Put a name above"),
        ("t.csv", SCORES[["A"]].to_csv(), [], "two methods or more"),
        ("t.csv", SCORES.to_csv(), ["--decimal", "x"], "--decimal: "),
    ],
)
def test_a_table_in_doubt_is_refused(cli, name, text, options, message):
    ended = cli("stats", write(name, text), *options)
    assert (ended.status, message in ended.err) == (2, True)
