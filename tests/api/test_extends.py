"""`extends:` and `rivals:`, and the scores that ship with linsep."""

import sys

import numpy as np
import pandas as pd
import pytest

import linsep
from linsep.api.elsewhere import shipped_checks, shipped_scores
from linsep.api.elsewhere.shipped_scores import BENCHMARKS, read_benchmark, write_benchmark
from linsep.api.planning import make_plan, source_of
from linsep.common.locations import shipped_configs
from linsep.config import source
from linsep.config.checking import checked_config
from linsep.evaluate.protocols import evaluate
from linsep.evaluate.search import Search
from linsep.execute.cache import TaskResult
from linsep.execute.runner import Progress, RunOptions
from linsep.plan.jobs import list_jobs
from tests.support import jobs_of, patients, run_here, write

CENTROID = {"name": "sklearn.neighbors:NearestCentroid", "label": "Centroid"}
EXTENDS = {"extends": "bench", "algorithms": [CENTROID]}
BENCH = """
    datasets: [hepatitis, {name: heart, validation: {pooled: true}}]
    algorithms:
      - {name: "sklearn.naive_bayes:GaussianNB", label: Bayes}
      - {name: lstsvm, label: Twin, params: {kernel: linear}, grid: {C: 2^-7..2^7}}
    validation: {folds: 2, inner_folds: 2}
    search: {budget: 4}
    reference: Twin
    claims:
      - {kind: beats, method: Twin, against: Bayes}
      - {kind: scores, method: Bayes, at_least: 50}
      - {kind: first, method: Bayes}
    """


def in_this_process(jobs, options, watch):
    watch(Progress(len(jobs), 0))
    records = {job.key: evaluate(job.task, job.dataset, job.method) for job in jobs}
    return {key: TaskResult(list(map(vars, each))) for key, each in records.items()}, None


@pytest.fixture
def bench(here, monkeypatch):
    """A shipped config, and its run, whose scores ship too."""
    config = write(here / "configs/bench.yaml", BENCH)
    monkeypatch.setattr(source, "shipped_configs", lambda: {"bench": config})
    monkeypatch.setattr(shipped_scores, "BENCHMARKS", here)
    monkeypatch.setattr(shipped_checks, "run_jobs", in_this_process)
    run = run_here(extends=str(config), name="bench")
    write_benchmark(run)
    return run


def computed(config, *overrides):
    """The tasks to compute by label, and the notes."""
    plan = make_plan(source_of(config, overrides))
    labels = pd.Series([job.label for job in list_jobs(plan)])
    return labels.value_counts().to_dict(), " ".join(plan.notes)


def test_only_the_new_method_is_computed(bench):
    assert computed(EXTENDS)[0] == {"Centroid": 4}
    run = run_here(**EXTENDS)
    origin = "the shipped results of bench"
    assert [each.taken_from for each in run.info.algorithms] == [None, origin, origin]
    taken = run.scores[run.scores["algorithm"] != "Centroid"]
    assert taken["fit_seconds"].tolist() == bench.scores["fit_seconds"].tolist()


def test_shipped_scores_need_no_optional_library(here, bench, monkeypatch):
    boosting = {"name": "catboost", "label": "Cat", "params": {"n_estimators": 2}, "grid": {}}
    config = here / "configs/bench.yaml"
    write(config, BENCH.replace("algorithms:", f"algorithms:\n      - {boosting}"))
    write_benchmark(run_here(extends=str(config), name="bench"))
    monkeypatch.setitem(sys.modules, "catboost", None)
    assert computed(EXTENDS)[0] == {"Centroid": 4}
    with pytest.raises(linsep.InputError, match="Cat needs the catboost library"):
        computed(EXTENDS, "seed=5")
    assert "Cat" not in computed(EXTENDS | {"rivals": "Bayes"}, "seed=5")[0]


def test_only_the_chosen_rivals_are_checked_and_the_user_is_told(bench, monkeypatch, capsys):
    checked, given = set(), RunOptions(workers=3)

    def record(jobs, options, watch):
        checked.update((job.label, options) for job in jobs)
        return in_this_process(jobs, options, watch)

    monkeypatch.setattr(shipped_checks, "run_jobs", record)
    make_plan(source_of(EXTENDS | {"rivals": "Bayes"}), given)
    assert checked == {("Bayes", given)}
    assert "the methods in the shipped results of bench: 1 task to" in capsys.readouterr().err


def test_collapsed_follows_the_stored_counts(bench):
    bench.scores["collapsed"] = True
    row = bench.scores.query("algorithm == 'Bayes' and dataset == 'heart'").index[0]
    bench.scores.loc[row, "collapsed"] = False
    bench.details[row]["confusion"] = [[75, 0], [60, 0]]
    write_benchmark(bench)
    assert run_here(extends="bench").scores.query("collapsed").index.tolist() == [row]


def test_a_further_metric_comes_from_the_stored_predictions_or_is_a_gap(bench, here):
    metrics = ["accuracy", "mcc", "auc", "average_precision"]
    fresh = run_here(**source_of("bench").values, metrics=metrics).scores
    config = {"extends": "bench", "metrics": [*metrics, "log_loss"]}
    tasks, notes = computed(config)
    assert (tasks, "do not keep what log_loss would need" in notes) == ({}, True)
    taken = run_here(**config).scores
    np.testing.assert_allclose(taken[metrics], fresh[metrics])
    assert taken["log_loss"].isna().all()


@pytest.mark.parametrize(
    "change",
    [
        {"seed": 1},
        {"validation": {"folds": 3}},
        {"noise": 0.2},
        {"metrics": ["f1", "accuracy"]},
        {"datasets": [{"name": "sonar", "as": "heart"}]},
        {"datasets": [{"name": "hepatitis", "positive": 2}]},
    ],
)
def test_nothing_is_taken_for_other_data_or_another_protocol(bench, change):
    tasks, _ = computed(EXTENDS | change)
    assert tasks["Centroid"] == tasks["Bayes"] == tasks["Twin"]


def test_a_method_with_another_definition_is_computed(bench):
    write("configs/bench.yaml", BENCH.replace("2^-7..2^7", "2^-8..2^8"))
    tasks, notes = computed(EXTENDS)
    assert tasks == {"Centroid": 4, "Twin": 4}
    assert "differ from the shipped results of bench: Twin." in notes


def test_a_method_whose_code_now_answers_otherwise_is_computed(bench, monkeypatch):
    monkeypatch.setattr(
        "sklearn.naive_bayes.GaussianNB.predict", lambda _, X: np.zeros(len(X), int)
    )
    tasks, notes = computed(EXTENDS)
    assert tasks == {"Centroid": 4, "Bayes": 4}
    assert "differ from the shipped results of bench: Bayes." in notes


def test_folds_on_which_the_search_now_goes_another_way_are_computed(bench, monkeypatch):
    whole_grid = Search.run
    monkeypatch.setattr(Search, "run", lambda self, grid, budget: whole_grid(self, grid, None))
    tasks, notes = computed(EXTENDS)
    assert tasks == {"Centroid": 4, "Twin": 4}
    assert "other settings than in the shipped results of bench: 4 tasks." in notes


@pytest.mark.parametrize(("dataset", "stale"), [("hepatitis", 1), ("heart", 2)])
def test_one_stale_fold_is_computed_alone_unless_it_is_pooled(bench, dataset, stale):
    row = bench.scores.query("algorithm == 'Twin' and dataset == @dataset").index[0]
    bench.details[row]["cells"].pop()
    write_benchmark(bench)
    assert computed(EXTENDS)[0] == {"Centroid": 4, "Twin": stale}
    scores = run_here(extends="bench").scores
    assert scores["f1"].tolist() == pytest.approx(bench.scores["f1"].tolist())


def test_a_data_set_is_computed_whole_once_two_methods_disagree_on_it(bench, monkeypatch):
    monkeypatch.setattr(shipped_checks._Checks, "same_method", lambda self, stored: stored)

    def spoil(label):
        for row in bench.scores.query("dataset == 'hepatitis' and algorithm == @label").index:
            bench.details[row]["predicted"][0] ^= 1
        bench.scores["fit_seconds"] = np.where(bench.scores["algorithm"] == "Bayes", 0.1, 1)
        write_benchmark(bench)
        return computed(EXTENDS)

    tasks, notes = spoil("Bayes")
    assert (tasks, "Bayes on hepatitis" in notes) == ({"Centroid": 4, "Bayes": 2}, True)
    tasks, notes = spoil("Twin")
    assert tasks == {"Centroid": 4, "Bayes": 2, "Twin": 2}
    assert "Every method is run on hepatitis" in notes


def test_rivals_keep_some_methods_and_only_the_claims_on_those(bench):
    config = EXTENDS | {"rivals": ["Bayes"]}
    assert computed(config)[0] == {"Centroid": 4}
    stored = run_here(**config).info.config
    assert [each.label for each in stored.algorithms] == ["Centroid", "Bayes"]
    assert (stored.left_out, stored.reference) == (["Twin"], None)
    assert [claim.kind for claim in stored.claims] == ["scores"]
    with pytest.raises(linsep.InputError, match=r"rivals: .* 'twin'. Did you mean 'Twin'"):
        jobs_of(EXTENDS | {"rivals": "twin"})
    with pytest.raises(linsep.InputError, match="Add `extends:`"):
        jobs_of({"datasets": "heart", "algorithms": "svm", "rivals": "svm"})


@pytest.mark.parametrize("name", sorted(shipped_configs()))
def test_any_shipped_config_can_be_cut_to_one_rival(name):
    first = checked_config(source_of(name)).algorithms[0].shown_name
    config = checked_config(source_of({"extends": name, "rivals": first}))
    batches = filter(None, [config.batches, *(entry.batches for entry in config.datasets)])
    named = {label for entry in config.datasets for label in entry.algorithms}
    named |= {label for table in config.published for label in table.methods}
    named |= {curve.algorithm for each in batches for curve in each.published}
    assert named <= {entry.shown_name for entry in config.algorithms} == {first}


def test_setting_the_algorithms_replaces_the_inherited_ones_too(bench):
    assert computed(EXTENDS, "algorithms=[lstsvm]")[0] == {"lstsvm": 4}
    config = checked_config(source_of(EXTENDS, ["algorithms.0.label=Mine"]))
    assert [each.label for each in config.algorithms] == ["Mine", "Bayes", "Twin"]


def test_setting_a_key_within_an_inherited_section_keeps_the_rest(here):
    write("base.yaml", "dataset: heart\nalgorithm: svm\nnoise: {kind: label, share: 40%}")
    config = checked_config(source_of({"extends": "base.yaml"}, ["noise.share=20%"]))
    assert [(noise.kind, noise.share) for noise in config.noise_settings()] == [("label", 0.2)]


def test_a_base_config_keeps_its_own_paths_and_sections_merge(here):
    write("base/c.yaml", "dataset: p.csv\nalgorithm: svm\nvalidation: {folds: 3, inner_folds: 2}")
    patients().to_csv("base/p.csv", index=False)
    write("mine/c.yaml", "extends: ../base/c.yaml\nalgorithm: knn\nvalidation: {folds: 4}")
    jobs = jobs_of("mine/c.yaml")
    assert {(job.label, job.task.folds, job.task.inner_folds) for job in jobs} == {
        ("knn", 4, 2),
        ("svm", 4, 2),
    }
    with pytest.raises(linsep.InputError, match="does not extend this one in turn"):
        jobs_of(write("loop.yaml", "extends: loop.yaml"))


def test_the_real_benchmarks_open_are_light_and_give_a_rivals_scores(monkeypatch):
    files = sorted(BENCHMARKS.glob("*.json.xz"))
    runs = [read_benchmark(file.name.removesuffix(".json.xz")) for file in files]
    assert {run.info.name for run in runs} == {
        n for n in shipped_configs() if n.startswith("noise_")
    }
    assert sum(file.stat().st_size for file in files) < 2_200_000
    monkeypatch.setattr(shipped_checks, "run_jobs", in_this_process)
    config = {"extends": "noise_benchmark", "rivals": "Logistic regression", "datasets": "heart"}
    assert "are taken from the shipped results" in computed(config)[1]


ON_SETS = """
    datasets: [heart, sonar]
    algorithms: [lstsvm, svm]
    claims:
      - {text: one, kind: first, method: svm, datasets: [heart]}
      - {text: both, kind: first, method: svm, datasets: [heart, sonar]}
      - {text: any, kind: first, method: svm}
    """


@pytest.mark.parametrize(
    ("datasets", "kept"),
    [
        (["heart"], ["one", "any"]),
        (["suite:ulstsvm"], ["one", "both", "any"]),
        ([{"name": "heart", "as": "heart disease"}, "sonar"], ["any"]),
    ],
)
def test_a_claim_goes_with_the_sets_that_it_names_when_others_are_chosen(here, datasets, kept):
    base = write(here / "base.yaml", ON_SETS)
    extending = source_of({"extends": str(base), "datasets": datasets})
    for plan in map(make_plan, [extending, source_of(base, [f"datasets={datasets}"])]):
        assert [claim.text for claim in plan.config.claims] == kept
        assert sum("is left out" in note for note in plan.notes) == 3 - len(kept)


def test_a_claim_written_beside_the_sets_must_name_only_those(here):
    base = write(here / "base.yaml", ON_SETS)
    claims = [{"kind": "first", "method": "svm", "datasets": ["haert"]}]
    for mistyped in (
        source_of({"extends": str(base), "claims": claims}),
        source_of(base, ["datasets=[heart]", f"claims={claims}"]),
    ):
        with pytest.raises(linsep.InputError, match="'haert' is not in this experiment"):
            make_plan(mistyped)
