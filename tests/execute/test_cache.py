from pathlib import Path

import pytest

from linsep.api.running import run_in_memory
from linsep.common.locations import tasks_folder
from linsep.execute.runner import RunOptions, run_jobs
from linsep.plan import code_keys, provenance
from tests.support import jobs_of, patients, write, write_centroid

BASE = {
    "datasets": ["heart"],
    "algorithms": [
        {"name": "svm", "params": {"kernel": "rbf"}, "grid": {"C": [1, 2], "sigma": [3]}}
    ],
    "noise": {"share": 0.4},
    "validation": {"folds": 3},
}


def keys(config=BASE, **changes):
    return {job.key for job in jobs_of(config | changes)}


@pytest.mark.parametrize(
    "change",
    [
        {"seed": 1},
        {"scale": "minmax"},
        {"noise": {"share": 0.2}},
        {"noise": {"share": 0.4, "kind": "uniform"}},
        {"noise": {"share": 0.4, "scale": 2}},
        {"noise": {"share": 0.4, "on_test": True}},
        {"metrics": ["f1"]},
        {"search": {"budget": 1}},
        {"validation": {"folds": 4}},
        {"validation": {"folds": 3, "inner_folds": 2}},
        {"validation": {"folds": 3, "train_rows": 50}},
        {"datasets": {"name": "heart", "positive": "1"}},
        {"algorithms": BASE["algorithms"][0] | {"grid": {"C": [1, 3], "sigma": [3]}}},
        {"algorithms": BASE["algorithms"][0] | {"params": {"kernel": "linear"}}},
        {"algorithms": BASE["algorithms"][0] | {"steps": ["denoise"]}},
    ],
    ids=str,
)
def test_what_can_change_a_score_changes_the_key(change):
    assert not keys() & keys(**change)


def test_order_labels_and_additions_leave_keys_alone():
    same = {"grid": {"sigma": [3], "C": [2, 1]}, "label": "Mine", "params": {"kernel": "rbf"}}
    wider = keys(
        name="other",
        datasets=["sonar", {"name": "heart", "as": "Heart"}],
        algorithms=["lstsvm", same | {"name": "svm"}],
        noise={"share": ["0%", "40%"]},
        validation={"folds": 3, "repeats": 2, "selection": ["best_on_test", "nested"]},
        metrics=["accuracy", "mcc"],
    )
    assert keys() < wider


def test_a_library_version_changes_the_key(monkeypatch):
    before, versions = keys(), provenance.versions() | {"scipy": "0.1"}
    monkeypatch.setattr(code_keys, "versions", lambda: versions)
    assert not before & keys()


def test_an_edit_to_the_data_changes_the_key_and_another_format_does_not(here):
    frame = patients()
    frame.to_csv("p.csv", index=False)
    frame.to_csv("q.tsv", index=False, sep="\t")
    before = keys(datasets="p.csv")
    assert before == keys(datasets="q.tsv")
    frame.loc[5, "age"] += 0.1
    frame.to_csv("p.csv", index=False)
    assert not before & keys(datasets="p.csv")


@pytest.mark.parametrize("name", ["lib/by_path.py:Centroid", "importable:Centroid"])
def test_an_edit_to_a_module_that_a_method_imports_changes_the_key(here, monkeypatch, name):
    for stem in ("by_path", "importable"):
        write_centroid(f"lib/{stem}.py", "import cached_helper")
    monkeypatch.syspath_prepend(here / "lib")
    write("lib/cached_helper.py", "SIZE = 1")
    before = keys(algorithms=name)
    write("lib/cached_helper.py", "SIZE = 2")
    assert not before & keys(algorithms=name)


def test_an_edited_plug_in_is_what_runs(here):
    config, means = BASE | {"algorithms": "m.py:Centroid"}, []
    write_centroid("m.py", "import helper; y = y ^ helper.FLIP")
    for flip in (0, 1):
        write("helper.py", f"FLIP = {flip}")
        outcomes, _ = run_jobs(jobs_of(config), RunOptions(workers=1))
        means.append(sum(o.records[0]["columns"]["accuracy"] for o in outcomes.values()) / 3)
    assert means[0] == pytest.approx(1 - means[1])
    assert means[0] > 0.7


def test_damaged_entries_are_computed_again():
    jobs = jobs_of(BASE | {"validation": {"folds": 5}})
    first, _ = run_jobs(jobs, RunOptions(workers=1))
    empty, cut, flipped, swapped, whole = sorted(tasks_folder().rglob("*.gz"))
    empty.write_bytes(b"")
    cut.write_bytes(cut.read_bytes()[:-9])
    flipped.write_bytes(bytes(b ^ (at == 60) for at, b in enumerate(flipped.read_bytes())))
    swapped.write_bytes(whole.read_bytes())
    second, progress = run_jobs(jobs, RunOptions(workers=1))
    assert (progress.reused, progress.computed) == (1, 4)
    for key, outcome in first.items():
        assert second[key].records[0]["details"] == outcome.records[0]["details"]
    assert run_jobs(jobs, RunOptions())[1].reused == 5
    assert run_jobs(jobs, RunOptions(workers=1, fresh=True))[1].reused == 0


def test_failures_are_never_cached(here):
    write_centroid("m.py", f"open({str(here / 'present')!r}).close()")
    jobs = jobs_of(BASE | {"algorithms": "m.py:Centroid"})
    assert run_jobs(jobs, RunOptions(workers=1))[1].failed == 3
    write("present", "")
    progress = run_jobs(jobs, RunOptions(workers=1))[1]
    assert (progress.reused, progress.failed) == (0, 0)


def reused_and_accuracy(repeats):
    validation = {"folds": 3, "repeats": repeats}
    jobs = jobs_of(BASE | {"algorithms": "m.py:Centroid", "validation": validation})
    results, progress = run_jobs(jobs, RunOptions(workers=1))
    assert progress.reused + progress.computed == len(jobs)
    return progress.reused, [each.records[0]["columns"]["accuracy"] for each in results.values()]


def test_an_input_that_no_key_covers_is_found_by_computing_one_task_again(here, monkeypatch):
    count = "open('fits', 'a').write(str(os.environ['FLIP']))"
    write_centroid("m.py", f"import os; {count}; y = y ^ int(os.environ['FLIP'])")
    monkeypatch.setenv("FLIP", "0")
    assert reused_and_accuracy(2)[0] == 0
    first_fits = len(Path("fits").read_text())
    reused, accuracies = reused_and_accuracy(2)
    assert reused == 6 and min(accuracies) > 0.5
    assert len(Path("fits").read_text()) - first_fits < first_fits / 2
    monkeypatch.setenv("FLIP", "1")
    reused, accuracies = reused_and_accuracy(1)
    assert reused == 0 and max(accuracies) < 0.5
    # The first repeat is now true and the second still stale, as after a run that was stopped.
    assert max(reused_and_accuracy(2)[1]) < 0.5


def test_one_more_metric_is_read_from_the_cache():
    config = BASE | {"metrics": ["accuracy"]}
    run_in_memory(config, 1)
    run = run_in_memory(config | {"metrics": ["accuracy", "mcc", "auc"]}, 1)
    assert run.info.tasks.reused == run.info.tasks.total == 3
    assert run.scores[["mcc", "auc"]].gt(0.3).all(axis=None)
