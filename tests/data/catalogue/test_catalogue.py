import numpy as np
import pytest

from linsep.common.errors import InputError
from tests.data.samples import named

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
    "optdigits": ("optdigits/*", 64, []),
    "vehicle": ("vehicle/*", 18, []),
    "iris": ("iris/*", 4, []),
    "wdbc": ("wdbc/*", 1, [0]),
    "ionosphere": ("ionosphere/*", 34, []),
    "banknote": ("banknote/*", 4, []),
}


@pytest.mark.parametrize("name", ORIGINALS)
def test_equals_the_original_up_to_row_order(name, originals):
    file, label, left_out = ORIGINALS[name]
    words = {"y": 1, "n": -1, "?": 0} if name == "votes" else {"?": np.inf}
    expected = []
    lines = [line for path in originals.glob(file) for line in path.read_text().splitlines()]
    for line in filter(None, lines):
        cells = line.replace(",", " ").split()
        features = [cell for i, cell in enumerate(cells) if i not in (label, *left_out)]
        expected.append((cells[label], *(float(words.get(cell, cell)) for cell in features)))
    data = named(name)
    X = np.where(np.isnan(data.X), np.inf, data.X)
    found = [(data.classes[code], *row) for code, row in zip(data.y, X.tolist(), strict=True)]
    assert sorted(found) == sorted(expected)


# Every seed follows from a set's fingerprint, and so does every stored result.
RELEASED = {
    "hepatitis": ("fc222334ac79ef51", "1"),
    "wpbc": ("b1455cff2755bf6c", "R"),
    "bupa": ("8b88ca07da681aee", "1"),
    "heart": ("0b15cb135652d0ab", "2"),
    "sonar": ("fea54f170fe59e1d", "M"),
    "votes": ("07ed37d2c3fc4f73", "republican"),
    "australian": ("e78ca5625c2969bd", "1"),
    "german": ("72aab8f1248d4b06", "2"),
    "breast": ("924b69f538c47403", "4"),
    "pima": ("bbde52ea1164f429", "1"),
    "optdigits": ("2c339ae24557d30c", "9"),
    "vehicle": ("24df1feac805d80b", "van"),
    "iris": ("43a61718d7acfcdc", "Iris-virginica"),
    "wdbc": ("eb2526b0a13a0cfb", "M"),
    "ionosphere": ("7a5414626fc7ac8f", "b"),
    "banknote": ("b239f0617f407072", "1"),
    "ldpa": ("ea35d1f2234ea920", "fall or ground"),
    "and": ("c6ffb5cd16518384", "1"),
    "or": ("221ae3ce34e72947", "1"),
    "not": ("696d914afcb1525d", "1"),
    "xor": ("e28036776df1cb46", "1"),
}


@pytest.mark.parametrize("name", RELEASED)
def test_released_sets_keep_their_fingerprint_and_positive_class(name, request):
    if name in ("ldpa", "banknote"):
        request.getfixturevalue("originals")
    data = named(name)
    assert (data.fingerprint, data.classes[-1]) == RELEASED[name]


def test_the_choice_of_positive_class_moves_no_fingerprint():
    assert named("sonar").fingerprint == named("sonar", positive="R").fingerprint


def test_ldpa_has_the_papers_label_and_no_feature_that_leaks_it(originals):
    data = named("ldpa", groups="person")
    assert [(c.name, c.width) for c in data.columns] == [("tag", 4), ("x", 1), ("y", 1), ("z", 1)]
    assert data.class_counts.tolist() == [142_050, 22_810]
    assert np.bincount(data.groups).tolist() == [27_473, 30_150, 31_593, 31_952, 43_692]
    assert data.X[0, 1] == 4.062931060791016


@pytest.mark.parametrize(
    ("name", "rule"),
    [("and", min), ("or", max), ("xor", lambda x: sum(x) % 2), ("not", lambda x: 1 - x[0])],
)
def test_truth_tables(name, rule):
    data = named(name)
    assert len(np.unique(data.X, axis=0)) == 2 ** data.X.shape[1]
    assert data.y.tolist() == [rule(row) for row in data.X]
    assert data.score_on_training


def test_a_catalogue_set_takes_the_options_of_a_file():
    data = named("heart", label="sex", drop=["age", -2], nominal="chest_pain", title="men")
    names = [column.name for column in data.columns]
    assert (data.name, data.classes, data.columns[0].width) == ("men", ("1", "0"), 4)
    assert len(names) == 10
    assert not {"age", "thal", "sex", "disease"} & set(names)


def test_a_number_can_be_declared_missing():
    assert named("mammographic", missing=55, drop="age").missing_cells == 1


def test_a_cut_hides_the_outcomes_and_takes_another_positive_class():
    data = named("flare-any", positive="quiet")
    assert data.class_counts.tolist() == [201, 865]
    assert not [name for name in data.source_columns if name in ("c_class", "m_class", "x_class")]


def test_speakers_can_be_kept_together():
    assert np.bincount(named("vowel-0", groups="speaker").groups).tolist() == [66] * 15


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("haert", {}, "Did you mean 'heart'"),
        ("votes", {"positive": "democrats"}, "Did you mean 'democrat'"),
        ("xor", {"positive": [0, 1]}, "leave at least one out"),
        ("heart", {"params": {"rows": 9}}, "`params:` is for"),
        ("heart", {"test": "a.csv"}, "`test:` is for"),
        ("uci:iris", {}, "as in uci:53"),
    ],
)
def test_refusals(name, options, message):
    with pytest.raises(InputError, match=message):
        named(name, **options)
