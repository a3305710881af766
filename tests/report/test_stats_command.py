"""`linsep stats`, on tables as people type them."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy.stats import friedmanchisquare, rankdata

from linsep.cli.stats import stats
from linsep.common.errors import InputError

SETS = ["wine", "heart", "sonar", "pima", "votes", "bupa"]
SCORES = np.array(
    [[9.5, 85.2, 80.1], [70, 71.5, 71.5], [88.8, 90.1, 85], [75, 74, 73.2], [94, 96, 95], [6, 7, 5]]
)
RANKS = dict(zip("ABC", rankdata(-SCORES, axis=1).mean(0), strict=True))


def typed(cell="{}".format, mark=",", head="Data set,A,B,C", tail=()):
    rows = [[name, *map(cell, row)] for name, row in zip(SETS, SCORES, strict=True)]
    return "\n".join(map(mark.join, [head.split(","), *rows, *(t.split(",") for t in tail)]))


@pytest.fixture
def read(tmp_path, capsys):
    def read(text, name="table.csv", **options):
        if text:
            (tmp_path / name).write_text(text, encoding="utf-8")
        stats(tmp_path / name, as_json=True, **options)
        return json.loads(capsys.readouterr().out)

    return read


def test_friedmans_p_is_scipys(read):
    assert read(typed())["friedman_p"] == pytest.approx(friedmanchisquare(*SCORES.T).pvalue)


@pytest.mark.parametrize(
    "text",
    [
        typed("{} ± 1.3".format, tail=["Average,1,2,3", "Avg. rank,2,1,3", "W/T/L,1/0/5,-,2/1/3"]),
        typed("{}+/-1.3 (2)*".format, "\t"),
        typed(lambda score: f"{score}% ± 1,3".replace(".", ","), ";"),
        typed(r"\textbf{{{} $\pm$ 0.1}}".format, head=",A,B,C"),
        "Table 3\n\n" + typed(tail=["Mittelwert,57.2,70.6,68.3"]),
        typed(tail=["iris,99,–,98"]),
        "\n".join(f"| {line} |" for line in typed("**{}**".format, " | ").splitlines()).replace(
            "\n", "\n|---|--:|--:|--:|\n", 1
        ),
        pd.DataFrame(SCORES, columns=list("ABC")).to_csv(),
        pd.DataFrame(SCORES, columns=list("ABC")).to_csv(index=False),
        pd.DataFrame([*SCORES, [1, 2, 3]], columns=list("ABC"))
        .assign(set=[*SETS, "Rank"])
        .to_csv(index=False),
        pd.DataFrame(SCORES, SETS, list("ABC")).assign(Samples=270, **{"A SD": 1.0}).to_csv(),
    ],
)
def test_every_way_of_typing_it_gives_the_same_ranks(read, text):
    found = read(text)
    assert found["ranks"] == pytest.approx(RANKS)
    assert len(found["datasets"]) == 6


def test_a_workbook_with_methods_in_rows(read, tmp_path):
    pd.DataFrame(SCORES, SETS, list("ABC")).T.to_excel(tmp_path / "t.xlsx")
    assert read("", "t.xlsx", transpose=True)["ranks"] == pytest.approx(RANKS)


def test_errors_are_not_ranked_the_wrong_way_in_silence(read):
    with pytest.raises(InputError, match="--lower-is-better"):
        read(typed(head="Error rate,A,B,C"))
    found = read(typed(head="Error rate,A,B,C"), lower_is_better=True)
    assert found["ranks"] == pytest.approx({name: 4 - rank for name, rank in RANKS.items()})


def test_one_set_under_several_noise_levels_counts_once(read):
    rows = [f"{name},0%,80,70,60\n,20%,50,70,60" for name in SETS]
    found = read("\n".join(["Data set,Noise,A,B,C", *rows]))
    assert found["ranks"] == {"A": 2, "B": 1.5, "C": 2.5}
    assert found["pairs"][0]["wins"] == 6


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (typed().replace("88.8", "88.8 or so"), "row 4, column 'A': '88.8 or so' is not a score"),
        (typed().partition("\n")[2], "is a score"),
        (typed(head="set,A,A,C"), "no name of its own"),
        ("set,A,B\nx,0.9,85\ny,0.8,95", "one unit"),
        ("set,A\nx,0.9\ny,0.8", "two methods"),
    ],
)
def test_a_table_that_cannot_be_ranked_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_the_page_is_written_but_over_no_file_of_the_users(read, tmp_path):
    read(typed(), out=tmp_path / "out")
    assert (tmp_path / "out/figures/critical_difference.pdf").is_file()
    assert r"\textbf{85.2}" in (tmp_path / "out/tables/scores.tex").read_text()
    (tmp_path / "README.md").write_text("mine")
    with pytest.raises(InputError, match="not written by linsep"):
        read(typed(), out=tmp_path)
