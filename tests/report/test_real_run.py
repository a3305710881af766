"""The report and the export of a run that the runner made."""

import numpy as np
import pandas as pd
import pytest

import linsep
from linsep.report.export import export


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


def test_the_export_gives_the_stored_scores_and_intervals_back(finished, tmp_path):
    paths = export(finished, tmp_path / "out")
    assert {path.parent for path in paths} == {tmp_path / "out"}
    folds, predictions, fixed_folds, fixed = map(pd.read_csv, paths)

    predictions["right"] = predictions["class"] == predictions["predicted"]
    keys = ["algorithm", "repeat", "fold"]
    stored = finished.scores.query("dataset == '../folded'").groupby(keys)["accuracy"].mean()
    np.testing.assert_allclose(predictions.groupby(keys)["right"].mean(), stored)
    second = predictions.query("repeat == 1").merge(folds, on="row")
    assert (second["fold"] == second["fold_in_repeat_1"]).all()
    assert set(folds["class"]) == {"'=ill", "well"}
    assert (fixed_folds["fold_in_repeat_0"] == -1).sum() == 60

    fixed["right"] = 100.0 * (fixed["class"] == fixed["predicted"])
    right = fixed.pivot_table("right", "row", "algorithm")
    lead = right["fit"] - right["constant"]
    claim = pd.read_csv(tmp_path / "run/claims.csv").iloc[0]
    assert claim["effect"] == pytest.approx(lead.mean())
    assert claim["high"] - claim["effect"] == pytest.approx(1.976 * lead.sem(), rel=1e-3)
    assert (tmp_path / "run/figures/boundary_folded.png").is_file()
