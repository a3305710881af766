import numpy as np
import pandas as pd
import pytest

from linsep.common.errors import InputError
from linsep.data.loading import load
from linsep.data.spec import DataSpec
from tests.data.samples import csv, measurements

RNG = np.random.default_rng(0)
ROWS = 300
COLUMNS = {
    "signs": RNG.choice([-1, 1], ROWS),
    "flag": RNG.integers(0, 2, ROWS),
    "other flag": RNG.integers(0, 2, ROWS),
    "sorted": np.sort(RNG.integers(1, 4, ROWS)),
    "sorted signs": np.sort(RNG.choice([-1, 1], ROWS)),
    "words": RNG.choice(["east", "west"], ROWS),
    "grades": RNG.choice(["low", "med", "high"], ROWS),
    "holes": RNG.choice(["y", "n", "?"], ROWS),
    "one hole": ["?", *RNG.choice(["y", "n"], ROWS - 1)],
    "ages": RNG.integers(20, 70, ROWS),
    "counts": np.repeat(np.arange(12), [70, 60, 45, 35, 30, 20, 15, 10, 7, 4, 3, 1])[
        RNG.permutation(ROWS)
    ],
    "letters": RNG.integers(1, 27, ROWS),
    "scaled flag": RNG.choice([-0.92, 1.08], ROWS),
    "measured": RNG.normal(size=ROWS).round(4),
    "constant": np.zeros(ROWS, int),
}


def table(first, last, names=None):
    frame = pd.concat(
        [pd.Series(COLUMNS[first]), measurements(ROWS), pd.Series(COLUMNS[last])], axis=1
    )
    return (
        csv(frame.set_axis([names[0], "a", "b", "c", names[1]], axis=1))
        if names
        else csv(frame, header=False)
    )


@pytest.mark.parametrize(
    ("first", "last", "label"),
    [
        *((first, "flag", 5) for first in ("ages", "counts", "scaled flag", "holes")),
        *(("flag", last, 1) for last in ("ages", "holes", "measured", "constant")),
        ("flag", "signs", 5),
        ("flag", "sorted", 5),
        ("flag", "flag", 5),
        ("measured", "letters", 5),
        ("letters", "measured", 1),
    ],
)
def test_the_only_plausible_end_is_the_label(read, first, last, label):
    assert read(table(first, last)).label == f"column {label}"


@pytest.mark.parametrize(
    ("first", "last"),
    [
        ("signs", "flag"),
        ("flag", "other flag"),
        ("flag", "words"),
        ("sorted", "flag"),
        ("sorted", "signs"),
        ("letters", "flag"),
        ("flag", "letters"),
        ("flag", "one hole"),
        ("flag", "counts"),
        ("grades", "flag"),
        ("flag", "scaled flag"),
        ("sorted signs", "flag"),
    ],
)
def test_two_plausible_ends_are_asked_about(read, refusal, first, last):
    is_last_likelier = (first, last) in [
        ("sorted", "signs"),
        ("letters", "flag"),
        ("grades", "flag"),
    ]
    keys = "`label: -1` or `label: 1`" if is_last_likelier else "`label: 1` or `label: -1`"
    assert keys in refusal(table(first, last))
    assert read(table(first, last), label=1).label == "column 1"


def test_the_question_shows_both_columns_with_their_counts(refusal):
    minus, zeros = np.sum(COLUMNS["signs"] < 0), np.sum(COLUMNS["flag"] == 0)
    assert (
        f"column 'u' ('-1': {minus}, '1': {ROWS - minus}), or column 'v' ('0': {zeros},"
        f" '1': {ROWS - zeros}). Say which, with `label: u` or `label: v`"
    ) in refusal(table("signs", "flag", "uv"))


@pytest.mark.parametrize(
    ("names", "label"),
    [(("Class", "v"), 0), (("u", "y"), 1), (("y", "target"), 1)],
)
def test_a_name_settles_it(read, names, label):
    assert read(table("flag", "words", names)).label == names[label]


@pytest.mark.parametrize(
    "names",
    [
        ("class", "label"),
        ("diagnosis", "died"),
        ("target", "y"),
        ("sex", "v"),
        ("Class", "Survived"),
    ],
)
def test_two_names_or_a_mere_hint_settle_nothing(refusal, names):
    assert "Say which" in refusal(table("flag", "words", names))


def test_ids_and_dates_at_either_end_are_passed_over(read):
    frame = measurements(ROWS)
    frame.insert(0, "kind", COLUMNS["words"])
    frame.insert(0, "n", RNG.permutation(ROWS) * 37 + 100_000)
    assert read(csv(frame, header=False)).label == "column 2"
    frame = measurements(ROWS).assign(kind=COLUMNS["words"], seen="2024-01-31", id=range(ROWS))
    assert read(csv(frame)).label == "kind"


def test_a_bad_label_names_the_likelier_column_first_and_no_row_to_delete(refusal):
    for message in (
        refusal(table("words", "holes"), label=-1),
        refusal(csv(measurements(ROWS).assign(m1=COLUMNS["words"]), header=False)),
    ):
        assert message.startswith("data.csv: the label is more likely column")
        assert "'east'" in message.splitlines()[0] and "delete" not in message.lower()


@pytest.mark.parametrize(
    ("path", "label"),
    [
        ("votes/house-votes-84.data", 1),
        ("wdbc/wdbc.data", 2),
        ("breast-cancer-wisconsin/breast-cancer-wisconsin.data", 11),
        ("ionosphere/ionosphere.data", 35),
        ("pima/pima-indians-diabetes.data", 9),
        ("hepatitis/hepatitis.data", None),
        ("wpbc/wpbc.data", None),
    ],
)
def test_original_files_get_their_label_or_a_question(originals, path, label):
    if label is None:
        with pytest.raises(InputError, match="Say which"):
            load(DataSpec(path=path), originals)
    else:
        assert load(DataSpec(path=path), originals).label == f"column {label}"


def test_a_question_lists_every_plausible_column(refusal):
    frame = measurements(ROWS, 5).assign(
        m0=COLUMNS["grades"], m2=COLUMNS["flag"], m4=COLUMNS["words"]
    )
    ones = COLUMNS["flag"].sum()
    assert f"`label: m2`  column 'm2' ('0': {ROWS - ones}, '1': {ones})" in refusal(csv(frame))


def test_a_ragged_count_at_the_end_is_no_label_beside_a_yes_or_no(refusal):
    recalled = np.where(measurements(ROWS)["m0"] > 0.8, "Yes", "No")
    frame = measurements(ROWS).assign(m1=recalled, years=COLUMNS["counts"] * 5 % 12)
    assert "`label: m1` or `label: years`" in refusal(csv(frame))


def test_the_only_plausible_column_is_the_label_if_it_goes_with_the_features(read):
    frame = measurements(ROWS)
    assert read(csv(frame.assign(m1=np.where(frame["m0"] > 0.8, "Yes", "No")))).label == "m1"


def test_a_last_flag_that_goes_with_the_table_a_little_more_than_another_is_asked_about(refusal):
    """As in MASS's Melanoma, where `status` is the label and `ulcer` comes last."""
    frame = measurements(ROWS, 4)
    frame.insert(1, "status", np.digitize(frame["m0"] + frame["m1"], [-1, 1]) + 1)
    frame["ulcer"] = (frame["m0"] + frame["m2"] + frame["m3"] > 0) * 1
    assert "`label: status` or `label: ulcer`" in refusal(csv(frame))


@pytest.mark.parametrize(("last", "offered"), [("words", "v"), ("grades", "u")])
def test_a_question_offers_an_end_first_and_of_those_a_yes_or_no(refusal, last, offered):
    first = "grades" if last == "words" else "flag"
    text = table(first, last, "uv")
    assert refusal(text).endswith(f"label: {offered}}}")
