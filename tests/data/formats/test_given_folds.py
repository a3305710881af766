import shutil

import numpy as np
import pytest

from linsep.data.loading import expand, load
from linsep.data.spec import DataSpec
from tests.data.samples import csv, measurements

HEAD = (
    "@relation toy\n@attribute a real\n@attribute b real\n@attribute c real\n"
    "@attribute Class {p, n}\n@inputs a, b, c\n@outputs Class\n@data\n"
)
FOLDS = np.arange(30) // 10


def write_folds(folder, name="toy", seed=0):
    frame = measurements(30, seed=seed).assign(Class=[*"pnn"] * 10)
    folder.mkdir(parents=True, exist_ok=True)
    for fold in range(3):
        for part, rows in (("tra", frame[fold != FOLDS][::-1]), ("tst", frame[fold == FOLDS])):
            (folder / f"{name}-3-{fold + 1}{part}.dat").write_text(HEAD + csv(rows, header=False))
    return frame.iloc[:, :3].to_numpy()


@pytest.mark.parametrize("path", ["keel/toy-3-fold", "keel/*/*.dat", "keel", "toy.zip"])
def test_a_folder_glob_or_zip_of_folds_is_one_set(tmp_path, path):
    X = write_folds(tmp_path / "keel/toy-3-fold")
    (tmp_path / "keel/toy-3-fold/toy-names.txt").write_text("About the set")
    shutil.make_archive(tmp_path / "toy", "zip", tmp_path / "keel")
    (spec,) = expand(DataSpec(path=path), tmp_path)
    data = load(spec, tmp_path)
    np.testing.assert_array_equal(data.X, X)
    assert (data.name, data.given_folds.tolist(), data.test_rows) == ("toy", FOLDS.tolist(), None)


def test_several_sets_in_one_folder_and_turning_it_off(tmp_path):
    write_folds(tmp_path, "toy")
    X = write_folds(tmp_path, "glass-0-1_vs_2", seed=1)
    specs = expand(DataSpec(path="."), tmp_path)
    assert [spec.shown_name for spec in specs] == ["glass-0-1_vs_2", "toy"]
    np.testing.assert_array_equal(load(specs[0], tmp_path).X, X)
    assert len(expand(DataSpec(path=".", given_folds=False), tmp_path)) == 12


def test_one_pair_is_still_a_pair(read, tmp_path):
    write_folds(tmp_path)
    data = read(None, "toy-3-1tra.dat", test="toy-3-1tst.dat")
    assert (data.test_rows.sum(), data.given_folds) == (10, None)


def test_files_that_are_no_folds_of_one_set_are_refused(refusal, tmp_path):
    write_folds(tmp_path)
    file = tmp_path / "toy-3-2tra.dat"
    file.write_text(file.read_text().replace(",p\n", ",n\n", 1))
    assert "toy-3-2tra.dat: its rows are not those of the other test files" in refusal(None, ".")
    file.unlink()
    assert "lack toy-3-2tra.dat" in refusal(None, ".")
