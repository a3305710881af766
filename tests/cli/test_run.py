import json
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from linsep import load_results
from tests.support import contents, patients, write, write_centroid

VERSION_1 = Path(__file__).parent / "format_1"
SMALL = """
    datasets: [heart]
    algorithms: [{name: lstsvm, params: {kernel: linear}}, "m.py:Centroid"]
    validation: {folds: 3}
    """


def test_quick_writes_a_whole_folder_and_then_reuses_every_task(cli, monkeypatch):
    quick = "quick", "--set", "validation.repeats=1"
    first = cli("run", *quick)
    assert first.status == 0
    assert all(word in first.out for word in ("hepatitis", "ULSTSVM", "0 reused"))
    assert "\x1b" not in first.out + first.err
    folder = Path("results/quick")
    scores = pd.read_csv(folder / "scores.csv")
    assert len(scores) == 3 * 3 * 5 * 2
    assert scores["accuracy"].between(0.5, 1).all()
    written = {path.relative_to(folder).as_posix() for path in contents(folder)}
    assert written == set(json.loads((folder / "run.json").read_text())["files"])
    assert {"datasets.csv", "ranks.csv", "pairs.csv", "claims.csv", "report.html"} < written
    assert "54 tasks (54 cached)" in cli("run", *quick, "--dry-run").out
    assert (
        "(45 cached)"
        in cli("sweep-noise", *quick, "--dry-run", "--set", "validation.selection=nested").out
    )
    assert "54 tasks" in cli("cache").out
    with monkeypatch.context() as patch:  # so that other tests keep their machine code
        patch.setenv("NUMBA_CACHE_DIR", "compiled")
        cli("cache", "clear")
    assert "(0 cached)" in cli("run", *quick, "--dry-run").out


def test_a_dry_run_counts_the_work_and_writes_nothing(cli, here):
    ended = cli(
        "run", "ulstsvm_uci", "--dry-run", "--set", "search.budget=5", "--set", "datasets=hepatitis"
    )
    assert "5 of 2,475" in ended.out
    assert f"44 tasks (0 cached), {4 * (10 * 16 + 10 * 6):,} fits" in ended.out
    assert not list(here.iterdir())


@pytest.mark.parametrize(
    ("fault", "status"),
    [
        ("print('chatter'); 1 / 0", "ZeroDivisionError"),
        ("raise SystemExit(0)", "SystemExit"),
        ("import os; os._exit(3)", "the worker died twice (exit status 3)"),
        ("import time; time.sleep(600)", "timeout"),
    ],
)
def test_a_failing_method_fails_its_own_tasks_only(cli, fault, status):
    write_centroid("m.py", fault)
    limit = ["--set", "time_limit=4"] * (status == "timeout")
    write("c.yaml", SMALL.replace("{name: lstsvm, params: {kernel: linear}}", "sklearn.svm:SVC"))
    ended = cli("run", "c.yaml", "--set", "validation.folds=2", *limit)
    assert ended.status == 1
    assert "2 tasks failed" in ended.err
    scores = load_results("results/c").scores.set_index("algorithm")
    assert scores.loc["m.py:Centroid", "status"].str.startswith(status).all()
    assert scores.loc["m.py:Centroid", "accuracy"].isna().all()
    assert scores.loc["sklearn.svm:SVC", "accuracy"].gt(0.7).all()
    log = Path("results/c/failures.log").read_text()
    assert status in log
    assert ('m.py", line' in log) == (status in ("ZeroDivisionError", "SystemExit"))


def test_a_failed_run_leaves_the_last_good_results(cli):
    write("c.yaml", SMALL)
    write_centroid("m.py")
    assert cli("run", "c.yaml", "--out", "out").status == 0
    good = contents("out")
    write_centroid("m.py", "1 / 0")
    assert cli("run", "c.yaml", "--out", "out").status == 1
    assert good.items() <= contents("out").items()
    assert Path("out/failed-run/failures.log").exists()
    assert cli("run", "c.yaml", "--out", "out", "--set", "name=other").status == 2
    write_centroid("m.py")
    assert "6 reused" in cli("run", "c.yaml", "--out", "out").out
    assert contents("out").keys() == good.keys()


def test_names_stay_text_and_stay_inside_the_folder(cli, here):
    labels = ["=1+1", '../../[bold]ü_%&$<b>|"q"', "NA"]
    patients().to_csv("p [1].csv", index=False)
    config = {
        "name": "../../escape",
        "datasets": [{"path": "p [1].csv", "as": "../数据"}],
        "algorithms": [{"name": "svm", "label": label, "grid": {}} for label in labels],
        "validation": {"folds": 3},
    }
    ended = cli("run", write("c.yaml", json.dumps(config, ensure_ascii=False)))
    assert ended.status == 0
    assert all(label in ended.out for label in labels)
    assert {path.parts[:2] for path in contents("results")} == {("results", "escape")}
    assert list(load_results("results/escape").scores["algorithm"].unique()) == labels
    assert ",=1+1" not in Path("results/escape/scores.csv").read_text()


def test_an_exact_kernel_too_large_for_memory_is_refused_before_any_work(cli):
    data = "{name: clusters, params: {rows: 1000000, features: 2}}"
    ended = cli("run", write("c.yaml", f"dataset: {data}\nalgorithm: lstsvm"))
    assert ended.status == 2
    assert "line 2" in ended.err
    assert "n_centers" in ended.err


def test_a_folder_of_format_version_1_opens(cli):
    shutil.copytree(VERSION_1, "old")
    assert cli("report", "old").status == 0
    assert "SVM" in Path("old/README.md").read_text()
    assert Path("old/scores.csv").read_bytes() == (VERSION_1 / "scores.csv").read_bytes()
    assert cli("compare", VERSION_1, "old").status == 0
    assert cli("export", "old").status == 0
    scores = pd.read_csv("old/scores.csv")
    scores.loc[scores["algorithm"] == "SVM", "accuracy"] -= 0.02
    scores.to_csv("old/scores.csv", index=False)
    assert cli("compare", VERSION_1, "old").status == 1


@pytest.mark.parametrize(
    ("file", "text", "said"),
    [
        ("run.json", '{"format_version": 99}', "Upgrade linsep"),
        ("run.json", "{", "cannot be read"),
        ("scores.csv", "a,b\n1,2\n", "no column 'dataset'"),
        ("details.json.gz", "", "cannot be read"),
    ],
)
def test_a_damaged_folder_is_named(cli, file, text, said):
    shutil.copytree(VERSION_1, "old")
    write(f"old/{file}", text)
    ended = cli("report", "old")
    assert ended.status == 2
    assert file in ended.err
    assert said in ended.err


def test_lists(cli):
    assert "sigma: 2^-3..2^5 step 0.5 * scale" in cli("list", "algorithms").out
    assert "hepatitis" in cli("list", "datasets").out
    assert "ulstsvm_uci" in cli("list", "configs").out


def test_the_command_starts_without_the_numeric_libraries():
    code = "import sys, linsep.cli; print({'numpy', 'pandas', 'pydantic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize("options", [[], ["--groups", "ward", "--positive", "Well"]])
def test_init_writes_a_config_that_runs_as_it_is(cli, options):
    patients(18).to_csv("my {data}.csv", index=False, sep=";", decimal=",")
    assert cli("init", "my {data}.csv", "--out", "deep/c.yaml", *options).status == 0
    assert cli("run", "deep/c.yaml", "--dry-run").status == 0
    assert "exists already" in cli("init", "heart", "--out", "deep/c.yaml").err


def test_scores_sorted_in_a_spreadsheet_keep_their_own_details(here):
    shutil.copytree(VERSION_1, "old")
    pd.read_csv("old/scores.csv").sort_values("accuracy").to_csv("old/scores.csv", index=False)
    run = load_results("old")
    for accuracy, details in zip(run.scores["accuracy"], run.details, strict=True):
        (a, b), (c, d) = details["confusion"]
        assert accuracy == pytest.approx((a + d) / (a + b + c + d))
