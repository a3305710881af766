"""What a verdict says besides its word: the bound, the probabilities, the median and the wins."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from linsep.analysis.intervals import INCONCLUSIVE, NOT_REPRODUCED, REPRODUCED
from linsep.analysis.results import Results
from linsep.analysis.verdicts import judge_claims
from linsep.report.page import Page
from linsep.report.sections import verdicts as section
from linsep.report.verdict_words import shared_caveats, verdict_of
from linsep.report.view import RunView
from tests.analysis.runs import A_BEATS_B
from tests.report.runs import made_run, wobble

LEADS = np.array([-1.5, -1, -1, -0.5, 0, 0.5, 0.5, -0.5])  # of A, in points


def score(row):
    lead = (row["algorithm"] == "A") * LEADS[int(row["dataset"][3:])] / 100
    loss = 1.5 + 0.1 * (row["algorithm"] != "A") + row["noise_share"]
    loss += 0.01 * wobble(row["dataset"], row["algorithm"], row["fold"], row["noise_share"])
    return {"accuracy": 0.8 + lead, "log_loss": loss, "brier": loss / 4}


def verdict_on(claim, **design):
    return verdict_of(judge_claims(Results(made_run(score, claims=[claim], **design)))[0])


def written(claim, folder):
    with Page("", folder) as page:
        section.add(page, RunView(Results(made_run(score, "AB", claims=[claim]))))
    return pd.read_csv(folder / "claims.csv").iloc[0]


@pytest.mark.parametrize(
    ("claim", "margin"),
    [
        (A_BEATS_B, 1),
        (A_BEATS_B | {"margin": -0.5}, 0.5),
        (A_BEATS_B | {"kind": "level", "margin": 0.8}, 0.8),
        ({"kind": "last", "method": "A"}, 1),
    ],
)
def test_the_probabilities_are_those_of_the_intervals_t(claim, margin, tmp_path):
    t = stats.t(len(LEADS) - 1, LEADS.mean(), stats.sem(LEADS))
    expected = [t.sf(margin), t.cdf(margin) - t.cdf(-margin), t.cdf(-margin)]
    row = written(claim, tmp_path)
    assert list(row[["p_better", "p_equal", "p_worse"]]) == pytest.approx(expected, abs=1e-6)
    for page in ("README.md", "report.html"):
        assert f"worse: {expected[2]:.0%}" in (tmp_path / page).read_text(encoding="utf-8")


def test_an_open_verdict_leads_with_its_bound_and_gives_the_median_and_wins(tmp_path):
    row = written(A_BEATS_B, tmp_path)
    assert 0.1 < row["high"] < 0.2
    assert row["evidence"].startswith("For A against B in accuracy, any lead is under 0.2 points.")
    assert row["evidence"].endswith("The median is −0.50; A wins on 2 of 8 sets and ties on 1.")
    assert list(row[["median", "wins", "ties", "losses"]]) == [-0.5, 2, 1, 5]
    level = verdict_on(A_BEATS_B | {"kind": "level", "margin": 0.8})
    assert "any difference is under 1.1 points" in level.evidence


def test_costs_and_plain_scores_have_no_probabilities():
    assert not verdict_on(A_BEATS_B | {"kind": "faster"}).probabilities
    assert not verdict_on({"kind": "scores", "at_least": 50}).probabilities


@pytest.mark.parametrize(
    ("claim", "verdict", "pattern"),
    [
        (A_BEATS_B, REPRODUCED, r"A's lead over B in log loss is \+0.(09|10)"),
        (A_BEATS_B | {"margin": 0.05}, REPRODUCED, "at least 0.05."),
        (A_BEATS_B | {"margin": 0.2}, NOT_REPRODUCED, "A wins on 8 of 8 sets"),
        ({"kind": "last", "method": "A"}, NOT_REPRODUCED, "lead over A in log loss is −0.(09|10)"),
        ({"kind": "scores", "method": "A", "at_most": 0.5}, NOT_REPRODUCED, "of A is 1.[45]"),
        ({"kind": "scores", "method": "A", "at_most": 0.5, "metric": "brier"}, REPRODUCED, "0.37"),
    ],
)
def test_a_loss_is_better_when_lower_and_keeps_its_units(claim, verdict, pattern):
    found = verdict_on({"metric": "log_loss"} | claim)
    assert found.verdict == verdict
    assert re.search(pattern, found.evidence)
    assert not {"%", "×"} & set(found.evidence)
    assert "point" not in found.evidence + found.probabilities


def test_a_loss_gets_worse_by_rising():
    found = verdict_on({"kind": "falls", "metric": "log_loss", "margin": 0.3}, shares=(0.0, 0.4))
    assert found.verdict == REPRODUCED
    assert "rise in log loss" in found.evidence


@pytest.mark.parametrize(
    "claim",
    [
        A_BEATS_B | {"against": ["B", "Gone"], "metric": "log_loss"},
        {"kind": "faster", "pairs": {"Gone": "A"}},
        {"kind": "scores", "method": "Gone", "at_least": 50, "holds_on": "most"},
    ],
)
def test_a_claim_on_a_method_that_the_run_lacks_stays_open(claim):
    results = Results(made_run(score, claims=[claim]))
    judgements = judge_claims(results)
    found = verdict_of(judgements[0])
    assert (found.verdict, found.note) == (INCONCLUSIVE, "The run does not include Gone.")
    assert shared_caveats(judgements, results) == []
