import numpy as np
import pandas as pd
import pytest

from linsep.data.questions import Questions
from tests.data.samples import (
    IS_ILL,
    PATIENTS,
    SHUFFLED,
    assert_is_patients,
    csv,
    measurements,
    with_first,
)

RNG = np.random.default_rng(2)
SORTED = measurements(200).assign(y=np.repeat(["a", "b"], 100))
RISING = np.sort(RNG.choice(700, 200, replace=False))
DAYS = pd.Timestamp("2020-01-01") + pd.to_timedelta(RISING, "D")


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("patient_id", SHUFFLED * 37, "ID"),
        ("PassengerId", [*range(100, 112)] * 2, "ID"),
        ("ID", [*range(5, 28), "n/k"], "ID"),
        ("Sample code number", SHUFFLED * 991, "ID"),
        ("n", SHUFFLED + 1, "ID"),
        ("who", [f"Ann {n}" for n in SHUFFLED], "ID"),
        ("seen", ["31.01.2024", "1.2.2024"] * 12, "dates"),
        ("seen", ["2024-01-31T10:00:00", "2024-02-01T11:30:00"] * 12, "dates"),
        ("visit_date", 45_000 + 3 * SHUFFLED, "dates"),
        ("sick", 2 - IS_ILL, "copy of the label"),
        ("status", np.where(IS_ILL, "in bed", "at home"), "copy of the label"),
    ],
)
def test_columns_that_are_no_features_are_left_out_with_a_note(read, name, values, reason):
    text = csv(with_first(name, values))
    assert_is_patients(read(text))
    assert any(reason in note and name in note for note in read(text).notes)
    assert read(text, keep=name, missing="n/k").columns[0].name == name


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("dose", np.linspace(0, 1, 24)),
        ("marker", IS_ILL + SHUFFLED / 100),
        ("income", np.sort(100_000 + SHUFFLED**3 * 7)),
        ("lipid", SHUFFLED * 3),
        ("glycemic index", SHUFFLED * 3),
        ("ward_id", [1, 2, 3] * 8),
        ("range", ["10-19", "20-29", "<10"] * 8),
    ],
)
def test_sorted_unique_or_perfect_measurements_are_features(read, name, values):
    assert read(csv(with_first(name, values))).columns[0].name == name


def test_a_copy_of_the_positive_class_is_a_copy_of_the_label(read):
    text = csv(PATIENTS.assign(city=[0, 0, 1] * 8, outcome=[*"abc"] * 8))
    assert (read(text).X.shape[1], read(text, positive="c").X.shape[1]) == (4, 3)


def test_bare_numbers_that_could_be_dates_are_pointed_out(read):
    data = read(csv(with_first("seen", 45_000 + 3 * SHUFFLED)))
    assert data.columns[0].name == "seen"
    assert "'seen' could be dates" in data.notes[-1]


@pytest.mark.parametrize("position", [0, 2])
@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Obs", np.delete(np.arange(1, 211), RISING[::20] // 4)),
        ("Obs", np.arange(1001, 1201)),
        ("v", np.r_[1:151, 1:51]),
        ("v", RNG.permutation(np.arange(5000, 5300))[:200]),
        ("MRN", 1_100_000 + 991 * RISING),
        ("admitted", 43_000 + RISING // 4),
        ("admitted", 43_000.25 + RISING),
        ("admitted", RNG.permutation(DAYS.strftime("%Y%m%d"))),
        ("t", 1_600_000_000 + 86_400 * RISING),
    ],
    ids=range(9),
)
def test_counters_record_numbers_and_dates_as_numbers_are_left_out(read, name, values, position):
    frame = SORTED.copy()
    frame.insert(position, name, values)
    np.testing.assert_array_equal(read(csv(frame)).X, SORTED.iloc[:, :3])
    assert len(read(csv(frame), keep=name).columns) == 4


@pytest.mark.parametrize(
    "values",
    [
        7 * RISING,
        9_000_000 - 991 * RISING,
        np.r_[43_000 + RISING[99::-1], 44_000 + SHUFFLED.repeat(5)[:100]],
    ],
    ids=range(3),
)
def test_other_whole_numbers_that_sort_the_classes_are_asked_about(read, refusal, values):
    frame = SORTED.assign(m0=values)
    assert "column 'm0': its values sort the rows by class" in refusal(csv(frame))
    assert [len(read(csv(frame), **{key: "m0"}).columns) for key in ("keep", "drop")] == [3, 2]


@pytest.mark.parametrize("values", [RISING / 7, 20 + RISING // 14], ids=["fractions", "ages"])
def test_a_sorted_measurement_stays_even_if_it_sorts_the_classes(read, values):
    assert len(read(csv(SORTED.assign(m0=values))).columns) == 3


def test_lifeboats_are_codes_and_the_only_question_of_a_passenger_list(read):
    """As in OpenML's Titanic, where only survivors have a boat."""
    survived = np.arange(200) % 3 == 0
    boats = np.where(survived, RNG.choice([*"12345ABC", "5 9"], 200), "?")
    frame = measurements(200).assign(m0=RNG.integers(1, 4, 200), m1=survived * 1, boat=boats)
    text = csv(frame.rename(columns={"m1": "survived"}))
    with pytest.raises(Questions, match="gives the class away") as asked:
        read(text)
    assert str(asked.value).endswith("{path: data.csv, drop: [boat]}")
    assert read(text, keep="boat").columns[-1].categories[-3:] == ("A", "B", "C")
