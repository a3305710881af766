"""The looks, with scores made up in place of fitted models."""

import pytest

from linsep import InputError
from linsep.analysis.results import Results, ScoreKey
from linsep.analysis.verdicts import judge_claims
from linsep.api.collect import collect
from linsep.api.planning import make_plan
from linsep.api.until_decided import run_until_decided
from linsep.config.source import Source
from linsep.execute.cache import TaskResult
from linsep.execute.runner import Progress
from linsep.store.run import StoredRun

LEADS = {"base": 0.0, "clear": 0.1, "slight": 0.006, "equal": 0.0, "unnamed": 0.0}
COUNTS = {"cells_tried": 1, "cells_total": 1, "cells_failed": 0, "train_rows": 78, "test_rows": 77}


def beats(method, **more):
    return {"kind": "beats", "method": method, "against": "base", "about": "these_data", **more}


def plan_for(claims, repeats=None):
    algorithms = [
        {"name": "lstsvm", "label": label, "params": {"C": 1 + number}, "grid": {}}
        for number, label in enumerate(LEADS)
    ]
    validation = {"folds": 2, "repeats": repeats or {"until_decided": 80}}
    config = {"datasets": "hepatitis", "algorithms": algorithms, "validation": validation}
    return make_plan(Source.of(config | {"claims": claims, "metrics": "accuracy"}))


def made_up(leads, asked, lucks):
    def run_jobs(jobs, watch):
        asked.extend(job.key for job in jobs)
        outcomes = {}
        for job in jobs:
            luck = 0.01 * lucks[job.task.repeat % len(lucks)] * (job.label != "base")
            columns = COUNTS | {"accuracy": 0.8 + leads[job.label] + luck}
            records = [{"fold": f, "batch": b, "columns": columns} for f, b in job.places]
            outcomes[job.key] = TaskResult(records)
        return outcomes, Progress(len(jobs), 0, computed=len(jobs))

    return run_jobs


def finished(plan, folder, leads=LEADS, lucks=(0, 1, -1, 1, -1)):
    asked = []
    work = run_until_decided(plan, made_up(leads, asked, lucks))
    assert len(asked) == len(set(asked)) == work.progress.total
    collect(*work, out=folder).write(folder)
    return StoredRun.read(folder)


def repeats_of(run):
    return run.scores.groupby("algorithm")["repeat"].nunique().to_dict()


def test_only_open_comparisons_get_more_repeats(tmp_path):
    claims = [beats(["clear", "slight"]), beats("unnamed", about="new_rows")]
    run = finished(plan_for(claims), tmp_path)
    assert run.info.schedule.looks == [5, 10, 20, 40, 80]
    assert run.info.schedule.stops == {"nested": [[5, 20], [5]]}
    assert repeats_of(run) == {"base": 20, "clear": 5, "slight": 20, "equal": 5, "unnamed": 5}
    results = Results(run)
    looped, once = judge_claims(results)
    assert (looped.verdict, looped.alpha, once.alpha) == ("reproduced", 0.01, 0.05)
    assert [finding.repeats for finding in looped.findings] == [5, 20]
    cell = ScoreKey("hepatitis", "slight", results.settings[0], "nested")
    assert len(results.values(cell, "accuracy")) == 5 * 2


def test_one_refuted_comparison_ends_the_claim(tmp_path):
    run = finished(plan_for([beats(["clear", "slight"])]), tmp_path, LEADS | {"clear": -0.1})
    assert set(repeats_of(run).values()) == {5}
    assert judge_claims(Results(run))[0].verdict == "not reproduced"


def test_a_comparison_that_cannot_decide_its_claim_is_not_repeated(tmp_path):
    leads = LEADS | {"clear": -0.008, "slight": 0.012}
    run = finished(plan_for([beats(["clear", "slight"])]), tmp_path, leads)
    against, in_favour = run.info.schedule.stops["nested"][0]
    assert against > in_favour == 5
    claim = judge_claims(Results(run))[0]
    assert [each.verdict for each in claim.findings] == ["not reproduced", "inconclusive"]


def test_a_claim_out_of_reach_is_given_up(tmp_path):
    run = finished(plan_for([beats("equal")], {"until_decided": 12}), tmp_path)
    assert run.info.schedule.looks == [5, 10, 12]
    assert run.info.schedule.stops == {"nested": [[5]]}
    assert judge_claims(Results(run))[0].verdict == "inconclusive"


@pytest.mark.parametrize("more", [{}, {"margin": 3}, {"kind": "level", "margin": 2}])
def test_ties_alone_stop_no_claim(tmp_path, more):
    plan = plan_for([beats("equal", **more)], {"until_decided": 40})
    assert finished(plan, tmp_path, lucks=[0]).info.schedule.stops == {"nested": [[40]]}


def test_a_lead_that_follows_five_ties_is_found(tmp_path):
    run = finished(plan_for([beats("equal")]), tmp_path, lucks=[0] * 5 + [2, 3] * 40)
    assert judge_claims(Results(run))[0].verdict == "reproduced"


def test_a_rerun_stops_where_the_stored_run_did(tmp_path):
    plan = plan_for([beats("slight")])
    first = finished(plan, tmp_path)
    plan.schedule = first.info.schedule
    assert repeats_of(finished(plan, tmp_path, LEADS | {"slight": 0.1})) == repeats_of(first)


@pytest.mark.parametrize(
    ("claims", "repeats", "fix"),
    [
        ([], None, "needs a claim with `about: these_data`"),
        ([beats("clear")], {"until_decided": 2}, "3 repeats or more"),
        ([beats("clear")], "until_decided", "until_decided: 40"),
        ([beats("clear")], {"until_decide": 9}, "until_decided: 40"),
    ],
)
def test_bad_repeats_are_refused_with_the_fix(claims, repeats, fix):
    with pytest.raises(InputError, match=fix):
        plan_for(claims, repeats)


def test_claims_that_the_schedule_does_not_cover_use_the_shared_repeats(tmp_path):
    run = finished(plan_for([beats("slight")]), tmp_path)
    claims = run.info.config.claims
    claims[0].against.append("clear")
    claims.append(claims[0])
    found = [[each.repeats for each in claim.findings] for claim in judge_claims(Results(run))]
    assert found == [[5, 5], [5, 5]]
