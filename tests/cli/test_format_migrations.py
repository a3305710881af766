"""Folders that earlier releases wrote. Never write them again.

`format_1_defaults` relied on defaults that have changed. `format_2` holds a plug-in, steps, a
method given as `denoise: true`, outside predictions, claims, a two-feature set and a user's file.
"""

import shutil
from pathlib import Path

import pandas as pd
import pytest

from linsep import load_results

FORMAT_1, FORMAT_2 = (Path(__file__).with_name(name) for name in ("format_1_defaults", "format_2"))
OPTIONAL = ("details.json.gz", "config.yaml")


def test_a_rerun_of_format_1_gives_its_scores_or_names_a_plugins_changed_default(cli):
    ended = cli("rerun", FORMAT_1, "--out", "again", "--yes", "--jobs", 1)
    assert ended.status == 0
    assert ended.out.count("the default of") == 1
    assert "own: the default of sigma differs. It was 1.0, and is scale." in ended.out
    then, now = load_results(FORMAT_1), load_results("again")
    for row in then.scores.query("algorithm != 'own'").index:
        assert now.scores["f1"][row].round(9) == then.scores["f1"][row].round(9)
        assert now.details[row]["predicted"] == then.details[row]["predicted"]


def test_the_denoise_key_of_format_1_becomes_a_step():
    first, second, *_ = load_results(FORMAT_1).info.config.algorithms
    assert (first.steps, [step.name for step in second.steps]) == ([], ["denoise"])


def test_format_1_keeps_the_label_and_columns_that_it_read():
    run = load_results(Path(__file__).parents[1] / "store/format_1_files")
    assert len(run.scores) == sum("predicted" in row for row in run.details)
    pairs = zip(run.info.config.datasets, run.info.datasets, strict=True)
    assert all(
        (entry.label, entry.columns) == (about.label, about.columns) for entry, about in pairs
    )


def test_format_2_opens_whole_and_reports(cli):
    run = load_results(shutil.copytree(FORMAT_2, "run"))
    steps = {
        each.label: [step.prefix for step in each.steps] for each in run.info.config.algorithms
    }
    assert steps == {
        "LSTSVM": [],
        "lstsvm (denoised)": ["denoise"],
        "Centroid": ["pca"],
        "Theirs": [],
    }
    assert len(run.scores) == sum("predicted" in row for row in run.details) == 32
    assert cli("report", "run").status == 0
    assert len(pd.read_csv("run/claims.csv")) >= 2
    assert list(Path("run/figures").glob("boundary*"))


def test_a_rerun_of_format_2_gives_the_folders_own_scores(cli):
    ended = cli("rerun", FORMAT_2, "--out", "again", "--yes", "--jobs", 1)
    assert (ended.status, "0.00 points" in ended.out) == (0, True)


@pytest.mark.parametrize("folder", [FORMAT_1, FORMAT_2])
def test_a_folder_with_only_its_scores_opens(cli, folder):
    shutil.copytree(folder, "light", ignore=shutil.ignore_patterns(*OPTIONAL))
    whole, light = load_results(folder), load_results("light")
    pd.testing.assert_frame_equal(light.scores, whole.scores)
    assert light.datasets["features"].tolist() == whole.datasets["features"].tolist()
    assert (whole.has_details, light.has_details) == (True, False)
    assert cli("compare", "light", folder).status == 0
    ended = cli("export", "light")
    assert (ended.status, "needs the folds and predictions" in ended.err) == (2, True)
