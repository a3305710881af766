import pandas as pd
import pytest

import linsep
from linsep.analysis.results import Results
from linsep.report.page import Page
from linsep.report.sections import diagnostics
from linsep.report.view import RunView


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    config = {
        "datasets": ["and", "xor"],
        "algorithms": ["perceptron", "optimal_hyperplane", "pruned_hyperplane"],
        "scale": "none",
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LINSEP_CACHE", str(tmp_path_factory.mktemp("cache")))
        return linsep.run(config, out=tmp_path_factory.mktemp("run") / "gates", jobs=1)


def test_the_table_tells_how_each_search_ended(run, tmp_path):
    with Page("Gates", tmp_path) as page:
        diagnostics.add(page, RunView(Results(run)))
    table = pd.read_csv(tmp_path / "tables/diagnostics.csv").set_index(["dataset", "algorithm"])
    assert table.loc[("and", "perceptron"), ["outcome: converged", "steps"]].tolist() == [1, 10]
    assert table.loc[("and", "optimal_hyperplane"), "margin"] == pytest.approx(2**-1.5, abs=1e-6)
    assert table.loc[("xor", "perceptron"), "outcome: out_of_steps"] == 1
    assert table.loc[("xor", "optimal_hyperplane"), "outcome: no_solution"] == 1
    assert table.loc[("xor", "pruned_hyperplane"), "removed_rows"] == 1
    assert "test_error" not in table  # truth tables have no test rows
    assert "Margin: The least distance" in (tmp_path / "README.md").read_text(encoding="utf-8")


def test_facts_that_fit_no_cell_add_nothing(run, tmp_path, monkeypatch):
    monkeypatch.setattr(run, "details", [{"diagnostics": {"path": [3, 2]}}, *[{}] * 5])
    page = Page("Gates", tmp_path)
    diagnostics.add(page, RunView(Results(run)))
    assert not page.blocks
