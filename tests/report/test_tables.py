"""What the tables say, on made-up runs. No figure is drawn."""

import json

import numpy as np
import pandas as pd
import pytest
from pydantic import ValidationError

from linsep.analysis.results import Results
from linsep.config.published import PublishedTable
from linsep.config.report import ReportSettings
from linsep.data.prepare.noise import Noise
from linsep.report import summary
from linsep.report.blocks import Picture, Table
from linsep.report.build import write_report
from linsep.report.figures import heat_maps, style
from linsep.report.key import report_key
from linsep.report.notebook import html_summary
from linsep.report.page import Page
from linsep.report.render import latex
from linsep.report.sections import (
    noise,
    parameters,
    published,
    sensitivity,
    setup,
    statistics,
    training_rows,
)
from linsep.report.tables.headline import headline_tables
from linsep.report.view import RunView
from tests.report.runs import made_run

LEVEL = {"A": 0.7, "B": 0.8, "C": 0.9}


def level(row):
    return LEVEL[row["algorithm"]] + row["fold"] / 900


@pytest.fixture(autouse=True)
def nothing_drawn(monkeypatch):
    monkeypatch.setattr(style, "rendered", lambda figure: (b"", b""))


@pytest.fixture
def blocks(tmp_path):
    def of(section, run):
        with Page("T", tmp_path) as page:
            section.add(page, RunView(Results(run)))
        return {each.name: each for each in page.blocks if isinstance(each, Table | Picture)}

    return of


def headline(run):
    return headline_tables(Results(run))[0]


def readme(folder):
    return (folder / "README.md").read_text(encoding="utf-8")


def test_an_untuned_method_is_marked_only_beside_tuned_ones():
    assert headline(made_run(level)).header[1:4] == ["A", "B", "C"]
    run = made_run(
        lambda row: {"accuracy": 0.8, "cells_tried": 1 if row["algorithm"] == "B" else 9}
    )
    assert headline(run).header[1:4] == ["A", "B (untuned)", "C"]


def test_a_model_that_answered_one_class_keeps_its_score_and_is_flagged():
    def score(row):
        return {"accuracy": 0.8, "collapsed": (row["algorithm"], row["fold"]) == ("B", 1)}

    run = made_run(score, datasets=1)
    assert headline(run).rows[0][1:4] == ["80.0 ± 0.0", "80.0 ± 0.0‡", "80.0 ± 0.0"]
    assert "one class, scored as they were: B 1 of 10." in summary.cautions(Results(run))[0]


def test_pooled_folds_have_no_deviation_and_one_constant_answer():
    run = made_run(lambda row: 1.0, labels="A", datasets=1, folds=2)
    run.details = [{"confusion": [[9, 0], [0, 0]]}, {"confusion": [[0, 0], [0, 9]]}]
    run.info.datasets[0].pooled = True
    assert headline(run).rows == [["set0 (pooled)", "100.0", "50.0"]]


def test_the_settings_change_decimals_and_the_constant_answer():
    run = made_run(level, with_details=True)
    run.info.config.report = ReportSettings(decimals=2, constant_answer=False)
    table = headline(run)
    assert table.rows[0] == ["set0", "70.50 ± 0.34", "80.50 ± 0.34", "90.50 ± 0.34"]
    assert {len(row) for row in [table.header, *table.footer]} == {4}
    assert "Did you mean 'pca__n'" in next(ReportSettings(sensitivity="pca_n").problems(["pca__n"]))


def test_sets_that_share_rows_count_once_in_tests(blocks):
    def score(row):
        return 1 - level(row) if row["dataset"] < "set3" else level(row)

    run = made_run(score, datasets=9)
    for about in run.info.datasets[:3]:
        about.source = "set0"
    assert headline(run).footer[1][1:4] == ["2.71", "2.00", "1.29"]  # (1 + 6·3) / 7
    assert headline(run).footer[2][3] == "6 / 0 / 1"
    assert blocks(statistics, run)["friedman"].rows[0][0] == "7"


def test_noise_settings_share_one_table_and_their_ranks_are_pooled(blocks, tmp_path):
    def score(row):
        return level(row) - row["noise_share"] * {"A": 0, "B": 0.1, "C": 1}[row["algorithm"]]

    run = made_run(score, shares=(0.0, 0.4))
    found = blocks(noise, run)
    table = found["accuracy_by_set_and_noise"]
    assert not table.folded
    assert table.rows[1][:5] == ["set0", "40% gaussian", "70.5 ± 0.3", "76.5 ± 0.3", "50.5 ± 0.3"]
    assert table.footer[-1][:5] == ["Mean rank", "all", "2.50", "1.50", "2.00"]
    assert "rank_and_loss" in found
    losses = pd.read_csv(tmp_path / "tables/noise_loss.csv", index_col=0)["40% gaussian loss"]
    assert list(losses.items()) == [("B", 4), ("C", 40), ("A", 0)]
    assert blocks(statistics, run)["friedman"].rows[0][:2] == ["All noise settings", "8"]


def test_every_metric_gets_its_rank_tests(blocks):
    run = made_run(lambda row: {"accuracy": level(row), "f1": 1 - level(row)})
    run.info.config.metrics = ["accuracy", "f1"]
    found = blocks(statistics, run)
    assert [row[0] for row in found["friedman"].rows] == ["Accuracy", "F1"]
    assert (found["pairs"].rows[0][0], found["pairs_f1"].rows[0][0]) == ("C", "A")
    assert "critical_difference_f1" in found


def searched(grid, settings, chosen):
    run = made_run(level, labels="A", datasets=1, with_details=True)
    run.info.algorithms[0].grid = grid
    run.scores["params"] = json.dumps(dict(zip(grid, chosen, strict=True)))
    for details in run.details:
        details["cells"] = [[dict(zip(grid, each, strict=True)), s] for *each, s in settings]
    return run


def test_a_parameter_that_was_never_varied_is_not_reported_as_chosen(blocks, tmp_path):
    grid = {"C": [1, 2, 3], "sigma": ["scale", "1.41*scale", "2*scale"]}
    run = searched(grid, [(3, "scale", 0.7), (3, "1.41*scale", 0.8)], (3, "1.41*scale"))
    found = blocks(parameters, run)
    assert found["parameters"].rows[0][1] == "C not searched, σ = 1.41×scale (10/10)"
    assert found["accuracy_with_parameters"].rows[1] == ["", "C not searched, σ=1.41×scale"]
    assert "C stayed at 3 on set0" in readme(tmp_path)
    assert "edge" not in readme(tmp_path)


def test_the_sensitivity_plane_is_filled_over_the_parameters_asked_for():
    grid = {"a": [1, 2, 3], "b": [1, 2], "sigma": ["16*scale", "2*scale"]}
    tried = [(1, 1, "2*scale", 0.70), (2, 2, "2*scale", 0.71), (3, 1, "16*scale", None)]
    run = searched(grid, [*tried, (1, 2, "2*scale", 0.6)], (2, 2, "2*scale"))
    assert list(sensitivity.surface_of(RunView(Results(run)), "set0", "A").axes) == ["a", "b"]
    run.info.config.report = ReportSettings(sensitivity=["sigma", "a"])
    surface = sensitivity.surface_of(RunView(Results(run)), "set0", "A")
    assert surface.axes == {"sigma": ["2*scale", "16*scale"], "a": [1, 2, 3]}
    np.testing.assert_allclose(surface.scores, [[70, 71, np.nan], [np.nan] * 3])
    assert surface.chosen == (0, 1)
    drawn = heat_maps.HeatMap("", "", [], 71 - surface.scores, surface.tried, None)
    assert heat_maps.filled(drawn)[1, 0] == pytest.approx(1)
    assert np.isnan(heat_maps.filled(drawn)[1, 2])  # it failed
    assert heat_maps.depth_of([drawn]) == 1


def test_time_against_rows_gives_the_exponent(blocks):
    sizes = {"a, 1,000 rows": 1000, "a, 100 rows": 100}

    def score(row):
        rows, power = sizes[row["dataset"]], {"A": 1, "B": 3}[row["algorithm"]]
        return {"accuracy": 0.8, "train_rows": rows, "fit_seconds": (rows / 1000) ** power}

    run = made_run(score, "AB", sizes)
    for about in run.info.datasets:
        about.source, about.train_rows = "a", sizes[about.name]
    found = blocks(training_rows, run)
    assert found["time_by_rows"].rows[-1][2:] == ["1.0", "3.0"]
    assert "accuracy_by_rows" in found


def test_published_scores_stand_beside_those_of_their_own_noise(blocks):
    run = made_run(lambda row: level(row) - row["noise_share"], shares=(0.0, 0.2))
    scores = {"set1": {"B": "60.4 ± 3", "C": 75}, "set0": {"C": "70.5%"}}
    run.info.config.published = [PublishedTable(source="Doe 2001", noise="20%", scores=scores)]
    table = blocks(published, run)["published"]
    assert table.rows == [
        ["set1", "60.5 / 60.4 (+0.1)", "70.5 / 75.0 (−4.5)*"],
        ["set0", "–", "70.5 / 70.5 (+0.0)"],
    ]
    assert "Doe 2001" in table.caption


def test_a_published_table_with_a_slip_is_refused():
    with pytest.raises(ValidationError, match="in percent"):
        PublishedTable(source="x", scores={"heart": {"svm": 0.85}})
    table = PublishedTable(source="x", noise="10%", scores={"hart": {"svm": 85}})
    first, second = table.problems(["heart"], ["svm"], ["accuracy"], [Noise()])
    assert "Did you mean 'heart'" in first
    assert "no such noise" in second


def test_scores_from_elsewhere_need_no_times_parameters_or_details(tmp_path):
    absent = ["fit_seconds", "params", "machine", "converged", "collapsed"]
    blank = dict.fromkeys([*absent, "cells_tried", "cells_total", "cells_failed"], np.nan)
    run = made_run(
        lambda row: {"accuracy": level(row)} | (blank if row["algorithm"] == "A" else {}),
        datasets=1,
        with_details=True,
    )
    run.details[:10] = [{}] * 10
    run.info.algorithms[0].taken_from = "from_matlab/"
    write_report(run, tmp_path)
    assert "The scores of A come from from_matlab/" in readme(tmp_path)
    assert "There are no times for A." in readme(tmp_path)
    assert headline(run).rows[0] == ["set0", "70.5 ± 0.3", "80.5 ± 0.3", "90.5 ± 0.3", "75.0"]


def test_given_folds_and_repeated_rows_are_described(blocks, tmp_path):
    run = made_run(level, datasets=1, scheme="given", folds=5)
    run.info.datasets[0].repeated_rows = 1234
    assert blocks(setup, run)["datasets"].rows[0][-1] == "1,234"
    assert "the 5 folds that came with the data" in readme(tmp_path)


def test_a_notebook_gets_the_table_with_names_as_text():
    fragment = html_summary(made_run(lambda row: 0.8, labels=["<script>", "B"], datasets=1))
    assert "&lt;script&gt;</th>" in fragment
    assert "80.0 ± 0.0" in fragment
    assert "<script" not in fragment


def test_a_wide_table_is_split_for_latex_and_loses_no_column():
    labels = [f"M{n}" for n in range(25)]
    text = latex.table(headline(made_run(lambda row: 0.8, labels, datasets=2, folds=2)))
    headers = [line.removesuffix(r" \\") for line in text.splitlines() if line.startswith("Data")]
    assert len(headers) == 3
    assert [cell for line in headers for cell in line.split(" & ")[1:]] == [*labels, "Constant"]


def test_the_key_changes_with_what_the_report_shows_and_with_nothing_else(tmp_path):
    run = made_run(level, datasets=1)

    def key():
        run.write(tmp_path)
        return report_key(run.info, tmp_path)

    keys = [key()]
    run.info.created, run.info.seconds, run.info.tasks.reused = "2030-01-01", 99.0, 5
    assert key() == keys[0]
    run.info.config.report = ReportSettings(decimals=2)
    keys.append(key())
    run.scores.loc[0, "accuracy"] = 0.1
    assert len({*keys, key()}) == 3
