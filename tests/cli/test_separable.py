import json
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

from experiments.hyperplane_oracles import lp_separable
from linsep.cli import app
from linsep.common.errors import InputError
from linsep.data.loading import load
from linsep.data.spec import DataSpec


def printed(*arguments):
    return (
        CliRunner().invoke(app, ["separable", *map(str, arguments)], catch_exceptions=False).stdout
    )


def answer(*arguments):
    return json.loads(printed(*arguments, "--json"))


def rows_of(name):
    dataset = load(DataSpec.from_text(name), Path())
    return dataset.X, 2.0 * dataset.y - 1


def test_sonar_is_separable_by_its_known_thin_margin():
    found, (X, signs) = answer("sonar"), rows_of("sonar")
    assert found["separable"] is True
    assert found["margin"] == pytest.approx(0.00108, abs=5e-6)
    assert (signs * (X @ found["weights"] + found["bias"])).min() == pytest.approx(found["margin"])
    assert "margin is 0.00108:" in printed("sonar")


def test_iris_needs_a_positive_class(originals):
    assert answer("iris", "--positive", "Iris-setosa")["separable"] is True
    assert answer("iris", "--positive", "Iris-virginica")["separable"] is False
    with pytest.raises(InputError, match="--positive"):
        printed("iris")


def test_xors_diagonals_cross():
    assert answer("xor")["witness"] == pytest.approx(dict.fromkeys("0123", 0.5))
    assert "not linearly separable" in printed("xor")


def test_pimas_witness_and_removed_rows_hold():
    found, (X, signs) = answer("pima"), rows_of("pima")
    rows, weights = list(map(int, found["witness"])), list(found["witness"].values())
    assert sum(weights) == pytest.approx(2)
    assert (signs[rows] * weights) @ X[rows] == pytest.approx(0, abs=1e-8)
    assert found["removed_complete"]
    assert lp_separable(np.delete(X, found["removed"], 0), np.delete(signs, found["removed"]))


def test_it_says_how_gaps_and_categories_became_numbers(tmp_path):
    path = tmp_path / "fruit.csv"
    path.write_text(
        "ripe,colour,[bold]mass\nno,green,1.5\nno,green,\nno,red,2.5\nyes,red,8.5\nyes,green,9.5\n"
    )
    found = answer(path, "--label", "ripe")
    assert found["columns"] == ["[bold]mass", "colour=green", "colour=red"]
    filled = np.array([[1.5, 1, 0], [5.5, 1, 0], [2.5, 0, 1], [8.5, 0, 1], [9.5, 1, 0]])
    assert (filled @ found["weights"] + found["bias"] > 0).tolist() == [0, 0, 0, 1, 1]
    text = printed(path, "--label", "ripe")
    assert all(part in text for part in ("1 missing cell took", "category of colour", "[bold]mass"))


def test_a_folder_of_several_files_is_refused(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.csv").write_text("x,label\n1,a\n2,b\n")
    with pytest.raises(InputError, match="2 data sets"):
        printed(tmp_path)
