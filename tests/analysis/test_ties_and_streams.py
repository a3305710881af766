"""Whole runs in which repeats or sets add less evidence than their number suggests."""

import numpy as np
import pandas as pd
import pytest

from linsep.analysis.intervals import INCONCLUSIVE, NOT_REPRODUCED, REPRODUCED
from linsep.analysis.results import Results, ScoreKey
from linsep.analysis.verdicts import judge_claims
from linsep.analysis.within_set import on_new_rows, sample_of
from linsep.api.collect import collect
from linsep.api.planning import make_plan
from linsep.config.batches import Batches
from linsep.config.source import Source
from linsep.execute.runner import RunOptions, run_jobs
from linsep.plan.jobs import all_jobs
from tests.analysis.runs import A_BEATS_B, ON_THESE, repeated_run
from tests.report.runs import made_run, wobble


def finding_of(run):
    return judge_claims(Results(run))[0].findings[0]


def test_a_stream_of_coin_flips_gets_the_interval_of_its_rows(tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(900, 3)), columns=list("abc"))
    table.assign(label=rng.choice(["heads", "tails"], 900)).to_csv(tmp_path / "c.csv", index=False)
    config = {
        "dataset": str(tmp_path / "c.csv"),
        "algorithms": [
            {"name": "sklearn.naive_bayes:GaussianNB", "label": "A"},
            {"name": "sklearn.naive_bayes:BernoulliNB", "label": "B"},
        ],
        "batches": {"count": 3, "stream": True},
        "validation": {"repeats": 3},
        "claims": [A_BEATS_B],
    }
    plan = make_plan(Source.of(config))
    found = finding_of(
        collect(plan, all_jobs(plan), *run_jobs(all_jobs(plan), RunOptions(workers=1)))
    )
    assert found.verdict == INCONCLUSIVE
    assert found.effect.error == pytest.approx(100 * np.sqrt(2 * 0.25 / 300), rel=0.02)


@pytest.mark.parametrize("batch", ["last", "mean"])
@pytest.mark.parametrize("is_stream", [True, False])
def test_repeats_on_the_same_test_rows_do_not_narrow_a_batch_runs_interval(is_stream, batch):
    def score(row):
        return {"accuracy": 0.8 + 0.1 * (row["algorithm"] == "A"), "test_rows": 2000}

    design = {"datasets": 1, "folds": 1, "batches": (1, 2, 3, 4), "scheme": "batches"}
    errors = []
    for repeats in (1, 9):
        run = repeated_run(score, repeats, A_BEATS_B | {"batch": batch}, **design)
        if is_stream:
            run.info.config.batches = Batches(stream=True)
        else:
            run.info.config.datasets[0].test = "test.csv"
        errors.append(finding_of(run).effect.error)
    rows = 8000 if is_stream and batch == "mean" else 2000
    assert errors == pytest.approx(2 * [100 * np.sqrt((0.09 + 0.16) / rows)], rel=0.01)
    results = Results(run)
    sample = sample_of(results, ScoreKey("set0", "A", results.settings[0], "nested"), "accuracy")
    assert np.isnan(on_new_rows(results, "set0", sample).error)


@pytest.mark.parametrize("scheme", ["given", "groups"])
def test_folds_that_come_back_in_every_repeat_count_once(scheme):
    def score(row):
        return 0.8 + (row["algorithm"] == "A") * 0.03 * wobble(row["fold"])

    once, often = (
        repeated_run(score, repeats, A_BEATS_B, datasets=1, scheme=scheme) for repeats in (1, 6)
    )
    folds = np.array(often.splits["set0"]["folds"][0])
    often.splits["set0"]["folds"] = [((folds + repeat) % 10).tolist() for repeat in range(6)]
    assert finding_of(often).effect.interval() == pytest.approx(finding_of(once).effect.interval())


@pytest.mark.parametrize("rounding", [0, 1e-4])
def test_tied_repeats_give_an_interval_and_no_verdict(rounding):
    def score(row):
        return 0.8 - (row["algorithm"] == "A") * rounding * (1 + row["repeat"] / 10)

    found = finding_of(repeated_run(score, 5, ON_THESE, datasets=1))
    low, high = found.effect.interval()
    assert (found.verdict, found.has_only_ties) == (INCONCLUSIVE, True)
    assert (high - low) / 2 == pytest.approx(3 * 100 / 200 * (1 - 0.025 ** (1 / 5)))


@pytest.mark.parametrize(("lead", "verdict"), [(0.02, REPRODUCED), (-0.02, NOT_REPRODUCED)])
def test_a_clear_lead_that_no_seed_changes_is_decided(lead, verdict):
    run = repeated_run(lambda row: 0.8 + lead * (row["algorithm"] == "A"), 3, ON_THESE, datasets=1)
    assert finding_of(run).verdict == verdict


def test_equal_counts_of_right_answers_tie_though_the_folds_differ_in_size():
    sizes, right = [31, 30], {"A": [24, 25], "B": [25, 24], "C": [25, 25]}

    def score(row):
        rows = sizes[row["fold"]]
        return {"accuracy": right[row["algorithm"]][row["fold"]] / rows, "test_rows": rows}

    run = made_run(score, datasets=2, folds=2, claims=[A_BEATS_B])
    results = Results(run)
    keys = [ScoreKey("set0", label, results.settings[0], "nested") for label in "ABCD"]
    means = [results.values(key, "accuracy").mean() for key in keys]
    a, b, c, absent = results.compared(keys, "accuracy")
    assert means[0] > a == b > means[1]
    assert c == means[2]
    assert np.isnan(absent)
    assert finding_of(run).wins_ties_losses == (0, 2, 0)
