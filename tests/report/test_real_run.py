"""The report of a run that the runner made."""

import numpy as np
import pandas as pd
import pytest

import linsep
from linsep.api.folders import rebuild_report
from linsep.report.figures import style


@pytest.fixture
def finished(tmp_path):
    rng = np.random.default_rng(0)
    for name, rows in [("train", 60), ("test", 150)]:
        X = rng.normal(size=(rows, 2))
        labels = np.where(X[:, 0] + rng.normal(size=rows) > 0, "=ill", "well")
        pd.DataFrame(X, columns=["u", "v"]).assign(y=labels).to_csv(tmp_path / name, index=False)
    config = {
        "name": "real",
        "datasets": [
            {"path": str(tmp_path / "train"), "as": "../folded"},
            {"path": str(tmp_path / "train"), "test": str(tmp_path / "test"), "as": "fixed"},
        ],
        "algorithms": [
            {"name": "sklearn.linear_model:LogisticRegression", "label": "fit", "grid": {}},
            {"name": "sklearn.dummy:DummyClassifier", "label": "constant", "grid": {}},
        ],
        "validation": {"folds": 3, "repeats": 2},
        "claims": [{"kind": "beats", "method": "fit", "against": "constant", "datasets": "fixed"}],
    }
    return linsep.run(config, out=tmp_path / "run", jobs=1)


def test_a_run_with_fixed_test_rows_gets_its_tests_and_boundaries(finished, tmp_path):
    pairs = (
        pd.read_csv(tmp_path / "run/pairs.csv").query("metric == 'accuracy'").set_index("dataset")
    )
    means = finished.scores.query("dataset == 'fixed'").groupby("algorithm")["accuracy"].mean()
    assert pairs.loc["fixed", "test"] == "jackknife t"
    assert pairs.loc["fixed", "difference"] == pytest.approx(means["fit"] - means["constant"], 1e-5)
    assert (tmp_path / "run/figures/boundary_folded.png").is_file()
    judged = (tmp_path / "run/claims.csv").read_bytes()
    (tmp_path / "run/details.json.gz").unlink()
    assert {"claims.csv", "figures/boundary_folded.png"} <= {*rebuild_report(tmp_path / "run").kept}
    assert (tmp_path / "run/claims.csv").read_bytes() == judged


def test_a_report_of_edited_scores_is_not_kept_by_the_next_run(tmp_path, monkeypatch):
    monkeypatch.setattr(style, "rendered", lambda figure: (b"", b""))
    config = {"datasets": ["heart"], "algorithms": ["sklearn.dummy:DummyClassifier"]}
    folder, table = tmp_path / "run", tmp_path / "run/tables/accuracy.md"
    linsep.run(config, out=folder, jobs=1)
    true = table.read_bytes()
    pd.read_csv(folder / "scores.csv").assign(accuracy=1).to_csv(folder / "scores.csv", index=False)
    rebuild_report(folder)
    assert table.read_bytes() != true
    linsep.run(config, out=folder, jobs=1)
    assert table.read_bytes() == true


def test_chosen_rivals_are_reported_on_the_brier_score(tmp_path, monkeypatch):
    monkeypatch.setattr(style, "rendered", lambda figure: (b"", b""))
    (tmp_path / "base.yaml").write_text("""
        datasets: [heart]
        algorithms:
          - {name: "sklearn.dummy:DummyClassifier", label: Prior}
          - {name: "sklearn.tree:DecisionTreeClassifier", label: Tree}
        validation: {folds: 5}
        """)
    config = {
        "extends": str(tmp_path / "base.yaml"),
        "rivals": ["Prior"],
        "algorithms": [{"name": "sklearn.linear_model:LogisticRegression", "label": "Mine"}],
        "reference": "Mine",
        "metrics": ["brier"],
        "claims": [{"kind": "beats", "method": "Mine", "against": "Prior"}],
    }
    means = (
        linsep.run(config, out=tmp_path / "run", jobs=1).scores.groupby("algorithm")["brier"].mean()
    )
    claim = pd.read_csv(tmp_path / "run/claims.csv").iloc[0]
    assert claim["verdict"] == "reproduced"
    assert claim["effect"] == pytest.approx(means["Prior"] - means["Mine"], abs=1e-6)
    page = (tmp_path / "run/README.md").read_text(encoding="utf-8")
    assert (
        "Of 3 methods, 1 is left out; ranks and tests are among those shown. Not shown: Tree."
        in page
    )
    assert f"| heart | **{means['Mine']:.3f} ± " in page
