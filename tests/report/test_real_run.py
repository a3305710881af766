"""The report of a run that the runner made."""

import numpy as np
import pandas as pd
import pytest

import linsep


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
