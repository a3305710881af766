"""What becomes of the label and of each other column."""

import numpy as np
import pandas as pd
import pytest

from tests.data.samples import IS_ILL, PATIENTS, assert_is_patients, csv, with_cell

SHUFFLED = np.random.default_rng(1).permutation(24)


def with_first(name, values):
    return pd.concat([pd.DataFrame({name: values}), PATIENTS], axis=1)


@pytest.mark.parametrize("label", ["outcome", " Outcome", 1, "1", -5])
def test_the_label_by_name_or_position(read, label):
    assert_is_patients(read(csv(PATIENTS.iloc[:, [4, 0, 1, 2, 3]]), label=label))


@pytest.mark.parametrize(
    ("ill", "well"),
    [
        (["1", "1.0", "+1"], ["-1", "−1", "-1.00"]),
        (["Very ill", " very  ILL", "very ill."], ["OK"]),
    ],
)
def test_spellings_of_one_class_are_merged_and_reported(read, ill, well):
    labels = [(ill if sick else well) for sick in IS_ILL]
    data = read(csv(PATIENTS.assign(outcome=[s[i % len(s)] for i, s in enumerate(labels)])))
    np.testing.assert_array_equal(data.y, IS_ILL)
    assert "count as one" in " ".join(data.notes)


def test_the_positive_class(read):
    assert read(csv(), positive="WELL").classes == ("ill", "well")
    assert read(csv(PATIENTS.assign(outcome=["+1", "-1"] * 12))).classes == ("-1", "+1")
    three = csv(PATIENTS.assign(outcome=[10, 9, 2] * 8))
    assert read(three).classes == ("2", "9", "10")
    assert read(three, positive=9).classes == ("rest", "9")
    assert read(three, positive=[10, 9]).y.tolist() == [1, 1, 0] * 8


@pytest.mark.parametrize("mark", ["?", "NA", "", " ", "NaN", "None"])
def test_missing_numbers(read, mark):
    assert_is_patients(read(csv(na_rep=mark)))


def test_a_users_own_missing_mark(read):
    assert_is_patients(read(csv(na_rep="-999.0"), missing=-999))
    assert_is_patients(read(csv(na_rep="unknown"), missing=["unknown"]))


def test_none_is_a_category_and_na_is_one_on_request(read):
    text = csv(PATIENTS.assign(city=["None", "NA", "EU"] * 8))
    assert read(text).columns[3].categories == ("EU", "None")
    assert "NA is read as missing" in " ".join(read(text).notes)
    assert read(text, keep="city").columns[3].categories == ("EU", "NA", "None")


def test_case_is_kept_where_it_is_all_that_differs(read):
    assert read(csv(PATIENTS.assign(city=["AA", "Aa", "aa"] * 8))).columns[3].width == 3
    assert read(csv(PATIENTS.assign(city=["m", "M", "F"] * 8))).columns[3].width == 2


def test_codes_are_nominal_on_request(read):
    text = csv(PATIENTS.assign(city=[2, 4, 5] * 8))
    assert read(text, nominal="city").columns[3].categories == ("2", "4", "5")


def test_a_frequent_open_ended_code_makes_a_scale_but_a_rare_one_is_a_slip(read, refusal):
    text = csv(PATIENTS.assign(city=["2", "4", "5more"] * 8))
    assert read(text).columns[3].categories == ("2", "4", "5more")
    assert "`nominal:`" in refusal(csv(PATIENTS.assign(city=[*"24" * 11, "2", "5more"])))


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


def test_groups_are_no_feature(read):
    data = read(csv(with_first("ward", [*"ab", "A"] * 8)), groups="ward")
    assert_is_patients(data)
    assert data.groups.tolist() == [0, 1, 0] * 8


@pytest.mark.parametrize(
    ("frame", "options", "message"),
    [
        (with_cell(5, "age", "old"), {}, "data.csv, row 7, column 'age': 'old' is not"),
        (with_cell(5, "age", "-inf"), {}, "row 7, column 'age': the value is infinite"),
        (with_cell(5, "age", "1e999"), {}, "row 7, column 'age': the value is infinite"),
        (with_cell(5, "age", "1e200"), {}, "row 7, column 'age': the value 1e+200"),
        (with_cell(5, "outcome", "?"), {}, "row 7, column 'outcome': the row has no label"),
        (
            with_cell(5, "city", ""),
            {"groups": "city"},
            "row 7, column 'city': the row has no group",
        ),
        (PATIENTS.assign(age=[f"{n}%" for n in SHUFFLED]), {}, "row 2 (and 23 more), column 'age'"),
        (PATIENTS.assign(age=[*range(8), *["lost"] * 16]), {}, "row 10 (and 15 more)"),
        (PATIENTS.assign(outcome=[*IS_ILL[1:], "l"]), {}, "row 25, column 'outcome': 'l' stands"),
        (PATIENTS.assign(outcome=[*IS_ILL[1:], "inf"]), {}, "row 25, column 'outcome': 'inf'"),
        (PATIENTS.assign(outcome=""), {}, "row 2 (and 23 more), column 'outcome'"),
        (PATIENTS.assign(outcome="ill"), {}, "column 'outcome': there is a single class"),
        (PATIENTS, {"label": "change"}, "column 'change': the label has 24 different values"),
        (PATIENTS, {"label": "outcom"}, "Did you mean 'outcome'"),
        (PATIENTS, {"label": 0}, "count from 1"),
        (PATIENTS, {"drop": "outcome"}, "is the label"),
        (PATIENTS, {"drop": [1, 2, 3, 4]}, "no column is left"),
    ],
)
def test_faults_are_named(refusal, frame, options, message):
    assert message in refusal(csv(frame), **options)


def test_all_faults_are_listed_together(refusal):
    frame = with_cell(5, "age", "old")
    frame.loc[7, "weight"], frame.loc[9, "outcome"] = "inf", ""
    assert len(refusal(csv(frame)).splitlines()) == 3
