import numpy as np
import pytest

from tests.data.samples import (
    assert_is_patients,
    csv,
    measurements,
    named,
    with_first,
)

VISITS = measurements(120).assign(y=np.repeat(np.random.default_rng(0).choice([*"ab"], 30), 4))
SUBJECTS = np.arange(120) // 4


def test_groups_are_no_feature(read):
    data = read(csv(with_first("ward", [*"ab", "A"] * 8)), groups="ward")
    assert_is_patients(data)
    assert data.groups.tolist() == [0, 1, 0] * 8


@pytest.mark.parametrize(
    ("name", "ids"),
    [
        ("patient_id", 100 + 3 * SUBJECTS),
        ("Subject", [f"S{n}" for n in SUBJECTS]),
        ("MRN", 7_000_000 - 13 * SUBJECTS),
        ("name", [f"Ann {'e' * n}" for n in SUBJECTS]),
    ],
)
def test_a_repeating_id_makes_groups_and_moves_no_fingerprint(read, name, ids):
    text = csv(VISITS.assign(**{name: ids}))
    for options in ({}, {"drop": name}):
        data = read(text, **options)
        assert (data.groups.tolist(), data.X.shape[1]) == (SUBJECTS.tolist(), 3)
        assert data.fingerprint == read(csv(VISITS)).fingerprint
        assert "`groups: false`" in data.notes[-1]
    assert read(text, groups=False).groups is None
    assert read(text, groups=name).fingerprint != data.fingerprint


@pytest.mark.parametrize("ids", [SUBJECTS + 1, [f"K{n}" for n in SUBJECTS]], ids=range(2))
def test_runs_of_one_class_under_any_name_are_asked_about(read, refusal, ids):
    text = csv(VISITS.assign(Proband=ids))
    assert "column 'Proband': each of its 30 values marks" in refusal(text, label="y")
    assert read(text, label="y", groups="Proband").groups.max() == 29
    assert read(text, label="y", keep="Proband").X.shape[1] == 4


def test_a_few_subjects_are_asked_about_and_a_few_wards_are_categories(read, refusal):
    assert "`groups: patient_id`" in refusal(csv(VISITS.assign(patient_id=SUBJECTS % 4)), label="y")
    assert read(csv(VISITS.assign(ward_id=SUBJECTS % 4)), label="y").groups is None


def test_a_second_id_is_joined_unless_it_links_everything(read):
    visits = VISITS.assign(patient_id=SUBJECTS, day_id=np.arange(120) % 13)
    assert read(csv(visits)).groups.tolist() == SUBJECTS.tolist()
    families = VISITS.assign(patient_id=SUBJECTS, family_id=SUBJECTS // 2)
    assert read(csv(families)).groups.tolist() == (SUBJECTS // 2).tolist()


def test_rows_without_an_id_are_apart_and_an_id_that_is_the_class_is_no_group(read):
    ids = [f"P{n}" if n else "?" for n in SUBJECTS]
    assert read(csv(VISITS.assign(patient_id=ids))).groups[:6].tolist() == [0, 1, 2, 3, 4, 4]
    assert read(csv(VISITS.assign(y=SUBJECTS + 1, speaker_id=SUBJECTS))).groups is None


def test_copies_of_a_row_stay_together(read):
    rows = np.r_[0:120, 0:10, 0:10]
    text = csv(VISITS.iloc[rows])
    assert read(text).groups.tolist() == rows.tolist()
    apart = read(text, duplicates="independent")
    assert (apart.groups, apart.repeated_rows, apart.fingerprint) == (
        None,
        20,
        read(text).fingerprint,
    )


def test_copies_join_the_users_groups_and_leave_their_fingerprint(read):
    frame = VISITS.assign(site=SUBJECTS)
    frame.iloc[4, :3] = frame.iloc[0, :3]
    data = read(csv(frame), groups="site")
    assert data.groups[:9].tolist() == [0] * 8 + [1]
    assert data.fingerprint == read(csv(frame), groups="site", duplicates="independent").fingerprint


def test_repeats_among_few_values_are_expected(read):
    text = csv((measurements(120, 5) > 0).astype(int).assign(y=VISITS["y"]))
    assert read(text).groups is None
    assert read(text, duplicates="together").groups.max() < 32


def test_the_catalogue_keeps_the_literatures_protocol():
    data = named("breast")
    assert data.repeated_rows > 200 and data.groups is None
    assert (
        named("breast", duplicates="together").groups.max() + 1 == len(data.y) - data.repeated_rows
    )


@pytest.mark.parametrize(
    ("columns", "copies", "whole"), [(8, 3, True), (8, 3, False), (5, 2, True)]
)
def test_copied_rows_of_few_values_stay_together(read, columns, copies, whole):
    flags = (measurements(100, columns) > 0).astype(int).assign(y=[*"ab"] * 50)
    rows = np.tile(np.arange(100), copies)[0 if whole else 7 :]
    data = read(csv(flags.iloc[rows]))
    assert data.groups.max() + 1 == len(flags.iloc[:, :-1].drop_duplicates())


@pytest.mark.parametrize("seed", range(5))
def test_as_many_rows_drawn_afresh_repeat_by_chance(read, seed):
    flags = (measurements(300, 8, seed) > 0).astype(int).assign(y=[*"ab"] * 150)
    assert read(csv(flags)).groups is None


@pytest.mark.parametrize("options", [{"groups": "patient_id"}, {}, {"drop": "patient_id"}])
def test_a_test_file_may_not_share_subjects(read, refusal, tmp_path, options):
    frame = VISITS.assign(patient_id=[f"P{n}" for n in SUBJECTS])
    (tmp_path / "test.csv").write_text(csv(frame[78:]))
    message = refusal(csv(frame[:78]), test="test.csv", **options)
    assert "the training and the test rows hold 1 group of it: 'P19'" in message
    assert read(None, test="test.csv", groups=False).groups is None
    (tmp_path / "test.csv").write_text(csv(frame[80:]))
    assert read(csv(frame[:80]), test="test.csv", **options).groups.max() == 29


def test_a_test_file_may_start_its_row_numbers_again(read, tmp_path):
    (tmp_path / "test.csv").write_text(csv(VISITS[80:].assign(id=range(1, 41))))
    data = read(csv(VISITS[:80].assign(id=range(1, 81))), test="test.csv")
    assert (data.groups, len(data.columns)) == (None, 3)


def test_given_folds_may_not_split_a_group(refusal, tmp_path):
    frame = VISITS.assign(ward=SUBJECTS)
    for fold, (training, test) in enumerate(
        [(frame[62:], frame[:62]), (frame[:62], frame[62:])], 1
    ):
        (tmp_path / f"a-2-{fold}tra.csv").write_text(csv(training))
        (tmp_path / f"a-2-{fold}tst.csv").write_text(csv(test))
    assert "several given folds hold 1 group of it: '15'" in refusal(None, ".", groups="ward")


def test_no_note_says_that_copies_stay_together_across_a_given_split(read, tmp_path):
    (tmp_path / "test.csv").write_text(csv(VISITS[75:]))
    notes = " ".join(read(csv(VISITS[:80]), test="test.csv").notes)
    assert "puts 5 of them on another side" in notes and "one fold" not in notes


@pytest.mark.parametrize(
    "order", [np.arange(120), np.argsort(VISITS["y"].to_numpy(), kind="stable")], ids=range(2)
)
def test_a_subject_who_changes_class_is_still_found_and_their_age_is_not(read, refusal, order):
    frame = VISITS.assign(PTID=[f"011_S_{n}" for n in SUBJECTS], age=20 + SUBJECTS * 7 % 25)
    frame.loc[0, "y"] = "a" if frame.loc[0, "y"] == "b" else "b"
    message = refusal(csv(frame.iloc[order]), label="y")
    assert "`groups: PTID`" in message and "age" not in message
    assert "`groups: PTID` or `groups: false`" in refusal(None, label="y", drop="PTID")
    assert len(read(None, label="y", keep="PTID").columns) == 5


@pytest.mark.parametrize("name", ["speaker", "user_id", "patient"])
def test_a_name_alone_drops_no_measurement(read, refusal, name):
    values = np.random.default_rng(0).normal(50, 8, 120)
    assert len(read(csv(VISITS.assign(**{name: values.round(1)}))).columns) == 4
    assert f"`keep: {name}`" in refusal(csv(VISITS.assign(**{name: values.round()})), label="y")
