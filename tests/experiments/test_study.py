import json

import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image
from rich.console import Console

from experiments.results_index import index
from experiments.study import main
from linsep import InputError
from linsep.api.study import (
    Best,
    Estimate,
    Study,
    Target,
    compare_measures,
    mean_of,
    rebuild_study,
    style,
)
from linsep.report.figures.drawings import drawing_of, figure_of


def run_study(folder, **measures):
    def work(study):
        study.page.heading("Details")
        for name, value in measures.items():
            study.measure(name, value, None if name == "seconds" else 0.1)
        study.judge("Counted", 14, Target(14, 14))
        study.judge("Unsure", mean_of([-1, 1, 3]), Target(0, strict=True), "points")
        study.judge("Refuted", (2, 1, 3), Target(high=0.5))

    main(work, "Title", "A question.", ["--out", str(folder)])
    return folder


def test_a_study_puts_its_verdicts_first(tmp_path):
    claims = pd.read_csv(run_study(tmp_path) / "claims.csv")
    assert list(claims["verdict"]) == ["inconclusive", "not reproduced"]
    assert list(pd.read_csv(tmp_path / "checks.csv")["verdict"]) == ["passed"]
    assert claims["evidence"][1] == "2 (1 to 3); the claim needs at most 0.5."
    page = (tmp_path / "README.md").read_text(encoding="utf-8")
    assert page.index("Refuted") < page.index("Details")


def test_measures_are_held_to_their_tolerances_and_times_are_not(tmp_path):
    committed = run_study(tmp_path / "committed", a=1, b=2, seconds=1)

    def differences(**measures):
        return compare_measures(committed, run_study(tmp_path / "fresh", **measures))

    assert differences(a=1.05, seconds=9) == []
    assert differences(a=1.2) == ["a: 1.2, against 1 ± 0.1"]
    assert differences(a=float("nan"))
    assert "not among" in differences(a=1, c=1)[0]
    assert "nothing was compared" in differences(seconds=1)[0]


def test_the_index_lists_checks_apart(tmp_path):
    run_study(tmp_path / "one")
    verdicts, checks = index(tmp_path, {"one": {"part": "P", "title": "T"}}).split("## Checks")
    assert "Of 2 verdicts: 1 inconclusive, 1 not reproduced." in verdicts
    assert "Counted" not in verdicts
    assert "| Counted | passed |" in checks


@pytest.mark.parametrize(
    ("needs", "means", "verdict"),
    [
        ("all", [2.1, 2.1], "reproduced"),
        ("all", [5, -2.1], "inconclusive"),
        ("all", [5, -2.3], "not reproduced"),
        ("any", [2.1, -5], "inconclusive"),
        ("any", [2.3, -5], "reproduced"),
        ("any", [-2.1, -2.1], "not reproduced"),
    ],
)
def test_parts_share_the_risk_of_the_verdict_that_one_can_bring(needs, means, verdict):
    effects = {str(name): Estimate(mean, 1.0) for name, mean in enumerate(means)}
    assert Study().judge("", effects, Target(0), needs=needs) == verdict


def drawn():
    figure, (axes,) = style.panels(["Title"], "rows", "σ", legend=style.looks(["A", "B"]))
    axes.plot([1, 10, 100], [3, np.nan, 2], "o--")
    axes.fill_between([1, 200], 1, [2, 9], alpha=0.3)
    axes.set_ylim(0, 4)
    style.log_axis(axes, "x")
    return figure


def test_a_stored_figure_looks_as_it_was_drawn():
    def coarse_pixels(figure):
        figure.set_dpi(200)
        canvas = FigureCanvasAgg(figure)
        canvas.draw()
        return np.asarray(Image.fromarray(np.asarray(canvas.buffer_rgba())).reduce(16), float)

    with style.applied():
        copy = figure_of(json.loads(json.dumps(drawing_of(drawn()))))
        expected, found = coarse_pixels(drawn()), coarse_pixels(copy)
    assert np.abs(found - expected).sum() < 0.1 * (255 - expected).sum()


def test_a_study_is_rebuilt_from_what_it_stored(tmp_path):
    def work(study):
        study.judge("Unsure <b>", mean_of([-1, 1, 3]), Target(0, strict=True))
        study.page.table("t", "A table.", ["set", "A"], [["x", Best("1.0")]], [["mean", 1]])
        study.page.figure("f", "A figure.", drawn())

    def contents():
        return {path: path.read_bytes() for path in tmp_path.rglob("[!.]*") if path.is_file()}

    main(work, "Title", "A question.", ["--out", str(tmp_path)])
    before = contents()
    rebuilt = [path for path in before if path.suffix in (".html", ".pdf", ".tex")]
    assert {path.suffix for path in rebuilt} == {".html", ".pdf", ".tex"}
    for path in rebuilt:
        path.unlink()
    rebuild_study(tmp_path, Console(quiet=True))
    assert contents() == before
    assert "**1.0**" in (tmp_path / "README.md").read_text(encoding="utf-8")
    assert "Unsure <b>" not in (tmp_path / "report.html").read_text(encoding="utf-8")
    (tmp_path / "figures.json.gz").write_bytes(b"cut")
    with pytest.raises(InputError, match="cannot be read"):
        rebuild_study(tmp_path, Console(quiet=True))
