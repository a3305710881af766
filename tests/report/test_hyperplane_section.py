import pandas as pd
import pytest

import linsep
from linsep.analysis.results import Results
from linsep.report.page import Page
from linsep.report.sections import hyperplanes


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
        hyperplanes.add(page, Results(run))
    table = pd.read_csv(tmp_path / "tables/hyperplanes.csv").set_index(["dataset", "algorithm"])
    assert table.loc[("and", "perceptron"), ["converged", "steps"]].tolist() == [1, 10]
    assert table.loc[("and", "optimal_hyperplane"), "margin"] == pytest.approx(2**-1.5)
    assert table.loc[("xor", "perceptron"), "out_of_steps"] == 1
    assert table.loc[("xor", "optimal_hyperplane"), "no_solution"] == 1
    assert table.loc[("xor", "pruned_hyperplane"), "removed_rows"] == 1
    assert table["test_error"].isna().all()  # truth tables have no test rows


def test_other_methods_add_nothing(run, tmp_path, monkeypatch):
    monkeypatch.setattr(run, "details", [{"diagnostics": {"steps": 3}}, *[{}] * 5])
    page = Page("Gates", tmp_path)
    hyperplanes.add(page, Results(run))
    assert not page.blocks
