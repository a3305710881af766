from pathlib import Path

import numpy as np
import pytest

from linsep.data.loading import load
from linsep.data.spec import DataSpec

# name: the original file, its label's position, and the positions that are no features
ORIGINALS = {
    "hepatitis": ("hepatitis/hepatitis.data", 0, []),
    "wpbc": ("wpbc/wpbc.data", 1, [0, 2]),
    "bupa": ("bupa/bupa.data", 6, []),
    "heart": ("heart/heart.dat", 13, []),
    "sonar": ("sonar/sonar.all-data", 60, []),
    "votes": ("votes/house-votes-84.data", 0, []),
    "australian": ("australian/australian.dat", 14, []),
    "german": ("german/german.data-numeric", 24, []),
    "breast": ("breast-cancer-wisconsin/breast-cancer-wisconsin.data", 10, [0]),
    "pima": ("pima/pima-indians-diabetes.data", 8, []),
}


def named(name, **options):
    return load(DataSpec(name=name, **options), Path())


@pytest.mark.parametrize("name", ORIGINALS)
def test_equals_the_original_up_to_row_order(name, originals):
    file, label, left_out = ORIGINALS[name]
    words = {"y": 1, "n": -1, "?": 0} if name == "votes" else {"?": np.inf}
    expected = []
    for line in (originals / file).read_text().strip().splitlines():
        cells = line.replace(",", " ").split()
        features = [cell for i, cell in enumerate(cells) if i not in (label, *left_out)]
        expected.append((cells[label], *(float(words.get(cell, cell)) for cell in features)))
    data = named(name)
    X = np.where(np.isnan(data.X), np.inf, data.X)
    found = [(data.classes[code], *row) for code, row in zip(data.y, X.tolist(), strict=True)]
    assert sorted(found) == sorted(expected)
