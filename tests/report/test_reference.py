"""The reference in every figure, a subset of the methods, and folders that lack their details."""

import json
from pathlib import Path

import pytest

from linsep import load_results
from linsep.api.running import write_run
from linsep.report.build import report_blocks
from linsep.report.figures import style
from linsep.store.publish import Maker
from tests.report.runs import made_run
from tests.support import contents

STORED = ["scores.csv", "datasets.csv", "details.json.gz", "config.yaml", "claims.csv"]


def test_the_reference_is_bold_in_every_figure_even_if_it_ranks_last(monkeypatch):
    labels = [f"M{n}" for n in range(10)]
    run = made_run(
        lambda row: 0.7 + labels.index(row["algorithm"]) / 50 - row["noise_share"] / 9,
        labels,
        datasets=1,
        shares=(0.0, 0.1, 0.2),
        folds=2,
        with_details=True,
    )
    for details in run.details:
        details["boundary"] = {"x": [0, 1], "y": [0, 1], "classes": [[0, 1]] * 2, "points": []}
    bold = []

    def record(figure):
        texts = figure.findobj(style.Text)
        bold.append([text.get_text()[:2] for text in texts if text.get_fontweight() == "bold"])
        return b"", b""

    monkeypatch.setattr(style, "rendered", record)
    names = {getattr(block, "name", "") for block in report_blocks(run)}
    assert names >= {"roc", "noise_sweep", "confusion_2", "boundary_set0_2", "sensitivity"}
    assert bold == [["M0"]] * len(bold)


@pytest.fixture
def folder(here, monkeypatch):
    monkeypatch.setattr(style, "rendered", lambda figure: (b"png", b"pdf"))
    level = {"A": 0.8, "B, tuned": 0.7, "C": 0.9, "D": 0.6}
    run = made_run(
        lambda row: level[row["algorithm"]] + row["fold"] / 100 + jitter(row) / 1e4,
        list(level),
        datasets=6,
        folds=2,
        claims=[{"text": "A is first", "kind": "first", "method": "A"}],
        with_details=True,
    )
    write_run(run, here / "run", lambda staging: None, False, Maker.of_run(run.info, "run"))
    return here / "run"


def jitter(row):
    return sum((row["dataset"] + row["algorithm"]).encode()) % 7


def test_a_subset_hides_methods_but_changes_no_score_or_verdict(cli, folder):
    before = contents(folder)
    ended = cli("report", folder, "--methods", "B, tuned, D")
    assert ended.status == 0
    table = (folder / "tables/accuracy.md").read_text(encoding="utf-8")
    assert "| Data set | A | B, tuned | D | Constant |" in table
    for text in (table, (folder / "README.md").read_text(encoding="utf-8"), ended.out):
        assert "Of 4 methods, 1 is left out" in " ".join(text.split())
    after = contents(folder)
    assert all(after[path] == before[path] for path in before if Path(path).name in STORED)
    assert not json.loads((folder / "run.json").read_text())["report_key"]
    assert cli("report", folder).status == 0
    assert contents(folder) == before


def test_an_unknown_method_is_refused_and_nothing_changes(cli, folder):
    before = contents(folder)
    for methods in ("C,B tuned", ""):
        ended = cli("report", folder, "--methods", methods)
        assert ended.status == 2
        assert "has no method" in ended.err
    assert contents(folder) == before


def test_a_folder_without_details_opens_and_keeps_the_figures_that_need_them(cli, folder):
    for name in ("details.json.gz", "config.yaml"):
        (folder / name).unlink()
    claims = (folder / "claims.csv").read_bytes()
    for _ in range(2):
        ended = cli("report", folder)
        assert ended.status == 0
        assert "Kept as they were" in ended.out
        assert (folder / "figures/roc.png").read_bytes() == b"png"
    assert (folder / "README.md").read_text(encoding="utf-8").count("no details.json.gz") == 1
    assert (folder / "claims.csv").read_bytes() == claims
    assert cli("compare", folder, folder).status == 0
    assert "80.5 ± 0.7" in load_results(folder)._repr_html_()
