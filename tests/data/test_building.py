"""What becomes of each column's cells."""

import pickle

import numpy as np
import pytest

from linsep.data.questions import Questions
from tests.data.samples import (
    IS_ILL,
    PATIENTS,
    SHUFFLED,
    assert_is_patients,
    csv,
    measurements,
    with_cell,
    with_first,
)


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


def test_listed_columns_are_the_only_features_whatever_they_look_like(read):
    data = read(csv(with_first("id", SHUFFLED)), columns=["change", "id"])
    assert [column.name for column in data.columns] == ["id", "change"]


@pytest.mark.parametrize("mark", [-999, -9999, 9999, -9])
def test_a_far_number_of_nines_is_asked_about(read, refusal, mark):
    text = csv(PATIENTS.assign(age=[mark, mark, *SHUFFLED[2:] % 3]))
    assert f"row 2 (and 1 more), column 'age': {mark} is far" in refusal(text)
    assert np.isnan(read(text, missing=mark).X[0, 0])
    assert read(text, keep="age").X[0, 0] == mark


def test_nines_among_their_like_are_numbers(read):
    assert read(csv(PATIENTS.assign(age=999 - 30 * SHUFFLED))).X[:, 0].max() == 999
    assert read(csv(PATIENTS.assign(age=70 * SHUFFLED - 999))).X[:, 0].min() == -999


def test_whole_numbers_among_codes_are_ids_but_among_notes_are_refused(read, refusal):
    dockets = [f"QX {n * 991}" if n % 4 == 0 else n * 991 for n in SHUFFLED + 1]
    assert_is_patients(read(csv(with_first("Docket", dockets))))
    notes = ["lost", "<50", "tbd", *SHUFFLED[3:]]
    assert "'lost' is not a plain number" in refusal(csv(PATIENTS.assign(age=notes)))


def test_each_row_knows_its_line_and_its_ids(read, tmp_path):
    rows = [f'{n:03},"two\nlines",{n / 7},{"ab"[n % 2]}\n\n' for n in range(24)]
    (tmp_path / "test.csv").write_text("id,note,x,y\n" + "".join(rows[20:]))
    data = read("Title\n\nid,note,x,y\n" + "".join(rows[:20]), test="test.csv")
    assert data.places.lines.tolist() == [*range(4, 64, 3), 2, 5, 8, 11]
    assert data.places.ids["id"].to_pylist() == [f"{n:03}" for n in range(24)]
    assert data.places.files == ((0, "data.csv"), (20, "test.csv"))
    assert pickle.loads(pickle.dumps(data)).places is None


def test_all_questions_come_in_one_error_that_survives_pickling(read):
    frame = PATIENTS.assign(age=[-999, *SHUFFLED[1:]], city=[*"ab"] * 12)
    with pytest.raises(Questions) as asked:
        read(csv(frame.rename(columns={"city": "class"})))
    error = pickle.loads(pickle.dumps(asked.value))
    assert len(error.problems) == 1 and len(error.questions) == 2
    assert str(error).endswith("- {path: data.csv, label: outcome, missing: [-999]}")


@pytest.mark.parametrize(
    ("rows", "summed", "error", "is_refused"),
    [(9, 3, 9e-5, True), (8, 3, 0, False), (9, 2, 0, False), (9, 3, 11e-5, False)],
)
def test_totals_end_ten_rows_and_are_right_to_four_digits_in_half_of_the_columns(
    read, refusal, rows, summed, error, is_refused
):
    frame = measurements(rows + 1, 6).abs()
    frame.iloc[-1, :summed] = frame.iloc[:-1, :summed].sum() * (1 + error)
    text = csv(frame.assign(y=np.arange(rows + 1) % 2))
    assert "totals" in refusal(text) if is_refused else len(read(text).y) == rows + 1
