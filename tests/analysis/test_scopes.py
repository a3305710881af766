"""What a verdict is about, what qualifies it, and what it says to do next."""

import re

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import f1_score, roc_auc_score

from linsep.analysis import jackknife
from linsep.analysis.fairness import tuning_caveats
from linsep.analysis.intervals import INCONCLUSIVE, NOT_REPRODUCED, REPRODUCED, mean_of
from linsep.analysis.results import Results
from linsep.analysis.verdicts import judge_claims
from linsep.common.metrics import confusion_of
from linsep.report.verdict_words import verdict_of
from tests.analysis.runs import A_BEATS_B, ON_THESE, repeated_run
from tests.report.runs import made_run, wobble


def leading_by(*leads, spread=0.03):
    def score(row):
        luck = wobble(row["dataset"], row["repeat"], row["fold"])
        return 0.8 + (row["algorithm"] == "A") * (leads[int(row["dataset"][3:])] + spread * luck)

    return score


def run_with(leads, repeats, claim, spread=0.03):
    score = leading_by(*leads, spread=spread)
    return repeated_run(score, repeats, claim, datasets=len(leads), labels="AB")


def verdict_on(run):
    return verdict_of(judge_claims(Results(run))[0])


def test_repeats_decide_these_data_but_not_other_sets():
    leads = [0.05, -0.03, 0.04, -0.02]
    these, others = (verdict_on(run_with(leads, 6, claim)) for claim in (ON_THESE, A_BEATS_B))
    assert (these.verdict, these.about) == (REPRODUCED, "these_data")
    assert "On new rows it could be" in these.evidence
    (span,) = these.plot.spans
    assert span.wide_low < span.low < span.high < span.wide_high
    assert (others.verdict, others.about) == (INCONCLUSIVE, "other_sets")
    assert re.match(r"More repeats are unlikely.* about \d+ sets", others.next_step)
    assert "could be anywhere from" in others.evidence


def test_these_data_take_three_repeats_and_say_what_they_cost():
    run = run_with([0.02], 1, ON_THESE)
    run.info.work_seconds = 600
    verdict = verdict_on(run)
    assert verdict.verdict == INCONCLUSIVE
    assert re.fullmatch(r"About \d+ repeats \(\d+ minutes more on one core\).*", verdict.next_step)
    assert verdict_on(run_with([0.2], 2, ON_THESE)).verdict == INCONCLUSIVE
    assert verdict_on(run_with([0.2], 3, ON_THESE)).verdict == REPRODUCED


def test_scores_from_elsewhere_do_not_make_repeats_look_cheaper():
    run = run_with([0.02], 1, ON_THESE)
    run.info.work_seconds = 600
    all_computed = verdict_on(run).next_step
    run.info.algorithms[0].taken_from = "another run"
    run.info.work_seconds = 600 * (1 - 1 / len(run.info.algorithms))
    assert verdict_on(run).next_step == all_computed
    for method in run.info.algorithms:
        method.taken_from = "another run"
    assert re.match(r"About \d+ repeats should", verdict_on(run).next_step)


def test_an_effect_on_the_margin_is_called_too_close():
    run = run_with([0.02], 5, ON_THESE)
    lead = 100 * np.diff(run.scores.groupby("algorithm")["accuracy"].mean()[::-1])[0]
    run.info.config.claims[0].margin = lead + 0.01
    assert "too close to the margin" in verdict_on(run).next_step


def test_the_significance_level_sets_the_interval():
    run = run_with([0.02], 5, ON_THESE)
    run.info.config.significance = 0.01
    means = 100 * run.scores.pivot_table("accuracy", "repeat", "algorithm")
    (span,) = verdict_on(run).plot.spans
    expected = stats.ttest_rel(means["A"], means["B"]).confidence_interval(0.99)
    assert (span.low, span.high) == pytest.approx(tuple(expected))


def test_a_set_that_carries_the_verdict_is_named():
    verdict = verdict_on(run_with([0.06, -0.01, -0.01], 3, ON_THESE, spread=0.001))
    assert verdict.verdict == REPRODUCED
    assert verdict.note == "Without set0 the verdict would be not reproduced."


@pytest.mark.parametrize(("rows", "verdict"), [(100, INCONCLUSIVE), (400, REPRODUCED)])
def test_a_perfect_score_is_only_as_sure_as_its_rows(rows, verdict):
    claim = {"kind": "scores", "method": "A", "at_least": 99, "at_most": 100}
    found = verdict_on(made_run(lambda row: 1.0, datasets=1, rows=rows, claims=[claim]))
    assert found.verdict == verdict
    (span,) = found.plot.spans
    assert (span.low, span.high) == pytest.approx((100 * 0.025 ** (1 / rows), 100))


@pytest.mark.parametrize(("score", "verdict"), [(0.75, INCONCLUSIVE), (0.77, NOT_REPRODUCED)])
def test_a_reconstruction_must_beat_the_constant_answer_to_refute(score, verdict):
    def scores(row):
        return (score if row["algorithm"] == "A" else 0.9) + 0.01 * (-1) ** row["fold"]

    run = made_run(scores, datasets=1, claims=[A_BEATS_B], with_details=True)  # 15 rows to 5
    run.scores.loc[run.scores["algorithm"] == "B", "accuracy"] += np.linspace(0, 0.01, 10)
    assert verdict_on(run).verdict == NOT_REPRODUCED
    run.info.algorithms[0].reconstruction = "Rebuilt."
    found = verdict_on(run)
    assert found.verdict == verdict
    assert ("constant answer" in found.next_step) == (verdict == INCONCLUSIVE)


@pytest.mark.parametrize(
    ("grid", "caveats"),
    [
        ({"C": [1.0, 2.0], "tau": [0, 1]}, []),
        ({"estimator__C": [1, 2]}, []),
        ({"C": [1, 2, 4]}, ["A and B searched different values of C."]),
        ({"C": [1], "tau": [0, 1]}, ["A and B searched different values of C."]),
        ({}, ["B is untuned, and is compared with a tuned method."]),
    ],
)
def test_unequal_tuning_is_named(grid, caveats):
    run = run_with([0.02], 1, A_BEATS_B)
    run.info.algorithms[0].grid, run.info.algorithms[1].grid = {"C": [1, 2]}, grid
    assert tuning_caveats(judge_claims(Results(run))[0]) == caveats


def test_each_method_meets_its_own_rival_under_the_noise_named():
    claim = {"kind": "beats", "pairs": {"A": "B", "C": "A"}, "noise": {"rounded": True}}
    run = made_run(leading_by(0.1), datasets=1, shares=(0.2, 0.4), claims=[claim])
    run.scores["noise_rounded"] = run.scores["noise_share"] == 0.4
    (judgement,) = judge_claims(Results(run))
    found = [(*f.comparison[:2], f.comparison.settings[0].share) for f in judgement.findings]
    assert found == [("A", "B", 0.4), ("C", "A", 0.4)]
    assert [finding.verdict for finding in judgement.findings] == [REPRODUCED, NOT_REPRODUCED]


def test_the_jackknife_over_rows_gives_accuracy_its_binomial_error():
    fit = {"predicted": np.repeat([0, 1], [80, 20]), "confusion": [[80, 20], [0, 0]]}
    error = mean_of(jackknife.over_rows("accuracy", np.zeros(100, int), fit)).error
    assert error == pytest.approx(np.sqrt(0.8 * 0.2 / 99))


@pytest.mark.parametrize("metric", ["f1", "auc"])
def test_pooled_folds_get_their_spread_from_leaving_one_out(metric):
    folds, truth = np.arange(200) % 10, np.arange(200) % 2  # each fold has one class
    values = np.random.default_rng(0).normal(truth - 0.5)

    def score_of(rows):
        if metric == "f1":
            return f1_score(truth[rows], values[rows] > 0)
        return roc_auc_score(truth[rows], values[rows])

    claim = {"kind": "scores", "at_least": 50, "metric": metric}
    run = made_run(lambda row: {metric: score_of(folds >= 0)}, "A", 1, claims=[claim])
    run.info.datasets[0].pooled = True
    run.splits["set0"] = {"labels": truth.tolist(), "folds": [folds.tolist()]}
    run.details = [
        {"confusion": confusion_of(truth[own], 1 * (values[own] > 0), 2).tolist()}
        | {"score": values[own].tolist()}
        for own in (folds == fold for fold in range(10))
    ]
    left_out = 9 * np.array([score_of(folds != fold) for fold in range(10)])
    effect = judge_claims(Results(run))[0].findings[0].effect
    assert effect.mean == pytest.approx(100 * score_of(folds >= 0))
    assert effect.error == pytest.approx(100 * left_out.std(ddof=1) * np.sqrt(1 / 10 + 1 / 9))
    run.details = [{}] * 10
    assert verdict_on(run).verdict == INCONCLUSIVE


def test_a_loss_on_a_test_file_gets_the_error_of_its_rows():
    losses = np.random.default_rng(0).exponential(size=150)
    values = jackknife.over_rows(
        "log_loss", np.zeros(150, int), {"losses": {"log_loss": losses.tolist()}}
    )
    assert mean_of(values).error == pytest.approx(stats.sem(losses))


def test_a_folder_without_details_says_what_the_interval_needs():
    run = made_run(leading_by(0.1), datasets=1, folds=1, scheme="holdout", claims=[A_BEATS_B])
    run.splits = {}
    assert "details.json.gz" in verdict_on(run).next_step
