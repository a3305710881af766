"""A batch run from its config to its page."""

import pandas as pd
import pytest

import linsep

CONFIG = """
dataset: {name: rings, params: {rows: 300, rings: 3}}
batches:
  classes: [[1, 3], [2], all]
  per_class: 20
  test: 20%
  published: [{algorithm: MT, accuracy: [60%, 0.61, 0.95], source: A table seen second-hand.}]
algorithms:
  - name: learnpp_mt
    label: MT
    params: {n_estimators: 2, estimator: &tree {name: "sklearn.tree:DecisionTreeClassifier"}}
  - {name: newest_batch, label: Newest, params: {estimator: *tree}}
  - {name: "sklearn.linear_model:SGDClassifier", label: SGD}
  - {name: learnpp, label: Hopeless, params: {estimator: {name: "sklearn.dummy:DummyClassifier"}}}
metrics: [accuracy]
validation: {repeats: 2}
claims:
  - {kind: beats, method: MT, against: Newest, batch: 2}
"""


def test_a_batch_run_is_stored_reported_and_judged(tmp_path):
    (tmp_path / "run.yaml").write_text(CONFIG)
    out = tmp_path / "out"
    scores = linsep.run(tmp_path / "run.yaml", out=out, jobs=1).scores
    assert scores.groupby("algorithm")["batch"].agg(list).tolist() == [[1, 2, 3] * 2] * 4
    assert set(scores.loc[scores["status"] != "ok", "algorithm"]) == {"Hopeless"}

    table = pd.read_csv(out / "tables" / "batches_rings.csv", index_col="method")
    means = scores[scores["algorithm"] == "MT"].groupby("batch")["accuracy"].mean()
    assert table.index.tolist() == ["MT", "Newest", "SGD", "MT, published"]
    assert table.loc["MT"].tolist() == pytest.approx((100 * means).tolist(), abs=1e-3)
    assert table.loc["MT, published"].tolist() == [60, 61, 95]

    classes = pd.read_csv(out / "tables" / "classes_rings.csv", index_col=["algorithm", "batch"])
    assert classes.loc["Newest", 2].tolist() == [0, 100, 0]
    page = (out / "README.md").read_text()
    assert "MT held back batch 2" in page
    assert "A table seen second-hand." in page
    assert (out / "figures" / "matrix_rings.png").is_file()
    assert len(pd.read_csv(out / "claims.csv")) == 1
