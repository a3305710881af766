"""Each threshold of the reader, from just below and just above."""

import numpy as np
import pandas as pd
import pytest

from linsep.data.columns import evidence
from linsep.data.columns.grouping import _chance_explains
from linsep.data.questions import Questions
from linsep.data.row_hashes import repeats_by_chance
from tests.data.samples import csv, measurements

ROWS = np.arange(200)
RNG = np.random.default_rng(0)
SHUFFLED, COIN = RNG.permutation(200), RNG.integers(0, 2, 200)
HALVES = ROWS // 100


@pytest.fixture
def role(read):
    """What becomes of a first column: feature, left out, groups or asked."""

    def role(values, y=None, name="v", header=True, others=None):
        frame = measurements(len(values)) if others is None else others
        frame = frame.assign(label=np.resize(COIN, len(values)) if y is None else y)
        frame.insert(0, name, values)
        try:
            data = read(csv(frame, header=header), label=-1)
        except Questions:
            return "asked"
        if data.decided["groups"]:
            return "groups"
        return "feature" if len(data.columns) == frame.shape[1] - 1 else "left out"

    return role


@pytest.fixture
def label(read):
    def label(frame, header=True):
        try:
            return read(csv(frame, header=header)).label
        except Questions:
            return "asked"

    return label


def with_distinct(count, rows=200):
    """Widely spread whole numbers, of which this many differ."""
    values = np.random.default_rng(1).choice(10**4, count, replace=False) * 9 + 7
    return np.resize(values, rows)


def words(numbers):
    return [f"w{n}" for n in numbers]


def test_a_count_needs_ten_rows(role):
    assert [role(np.arange(n) + 5) for n in (9, 10)] == ["feature", "left out"]


def test_a_count_goes_up_by_one_in_half_of_its_steps(role):
    counts = [np.cumsum(np.where(ROWS[:101] <= ones, 1, 500)) for ones in (49, 50)]
    assert list(map(role, counts)) == ["feature", "left out"]


def test_a_count_seldom_goes_down(role):
    def falling(times):
        falls = (ROWS[:101] % 9 == 1) & (ROWS[:101] < 9 * times)
        return 200_000 + np.cumsum(np.where(falls, -4000, 1))

    assert [role(falling(times)) for times in (10, 11)] == ["left out", "feature"]


@pytest.mark.parametrize(
    ("period", "expected"), [(31, "feature"), (33, "asked"), (99, "asked"), (100, "left out")]
)
def test_a_count_that_starts_again(role, period, expected):
    assert role(ROWS % period) == expected


def test_a_named_id_is_new_in_nine_rows_of_ten(role):
    assert [role(with_distinct(n), name="index") for n in (179, 180)] == ["feature", "left out"]


def test_words_are_too_rare_to_learn_if_two_in_three_are_new(role):
    assert [role(words(with_distinct(n))) for n in (133, 134)] == ["feature", "left out"]
    assert [role(words(with_distinct(n, 12))) for n in (9, 10)] == ["feature", "left out"]


def test_a_first_column_without_a_name_is_an_id_from_six_digits(role):
    values = with_distinct(199) - int(np.median(np.unique(with_distinct(199))))
    found = [role(values + middle, header=False) for middle in (99_999, 100_000)]
    assert found == ["feature", "left out"]


def test_numbers_that_never_repeat_are_ids_only_if_chance_would_repeat_them(role):
    def spread(span):
        return RNG.permutation(np.r_[7, 8, np.linspace(10, 7 + span, 198).round().astype(int)])

    assert [role(spread(span)) for span in (3700, 3850)] == ["left out", "feature"]


def test_even_steps_are_settings_below_six_digits(role):
    assert [role(low + 2 * SHUFFLED) for low in (99_999, 100_000)] == ["feature", "left out"]
    assert role(200 + 2 * SHUFFLED, SHUFFLED > 99) == "feature"


def test_a_shuffled_range_is_a_count_from_one_and_an_id_from_four_digits(role):
    found = [role(low + SHUFFLED) for low in (1, 2, 999, 1000)]
    assert found == ["left out", "asked", "asked", "left out"]
    assert role(1 + SHUFFLED, SHUFFLED > 99) == "asked"


def test_sorted_numbers_with_repeats_are_asked_about_from_four_digits(role):
    rising = np.sort(np.r_[0, with_distinct(150, 199) // 99])
    assert [role(low + rising, HALVES) for low in (999, 1000)] == ["feature", "asked"]


def test_dates_as_numbers_are_in_order_in_nineteen_steps_of_twenty(role):
    def days(falls):
        return 40_000.5 + np.cumsum(
            np.where((ROWS[:101] % 9 == 1) & (ROWS[:101] < 9 * falls), -1, 3)
        )

    assert [role(days(falls)) for falls in (5, 6)] == ["left out", "feature"]


@pytest.mark.parametrize(
    ("name", "low", "expected"),
    [
        ("v", 36_525, "feature"),
        ("v", 36_526, "left out"),
        ("v", 50_738, "left out"),
        ("v", 50_739, "feature"),
        ("start_date", 15_000, "feature"),
        ("start_date", 15_001, "left out"),
    ],
)
def test_the_size_of_a_date(role, name, low, expected):
    assert role(low + np.r_[0, 1.5 + 2 * ROWS[:-1]], name=name) == expected


def test_a_copy_of_the_label_needs_more_rows_than_chance_matches(role):
    found = [role(words(ROWS[:n] % 2), ROWS[:n] % 2) for n in (11, 12)]
    assert found == ["feature", "left out"]


@pytest.mark.parametrize(("filled", "expected"), [(9, "asked"), (11, "feature")])
def test_blanks_give_the_class_away_in_nine_rows_of_ten(role, filled, expected):
    assert role(np.where(100 - filled <= ROWS, SHUFFLED / 7, np.nan), HALVES) == expected


def test_blanks_give_nothing_away_in_under_ten_rows(role):
    found = [role(np.where(n <= ROWS, SHUFFLED / 7, np.nan), n <= ROWS) for n in (9, 10)]
    assert found == ["feature", "asked"]


def subjects(count, rows=200):
    """Codes on unevenly many rows in no order, and a class for each code."""
    codes = np.random.default_rng(count).permutation(
        np.r_[:count, RNG.integers(0, count, rows)][:rows]
    )
    return codes, codes % 2


def test_subjects_need_ten_codes_or_with_a_subjects_name_three(role):
    assert [role(words(c), y) for c, y in map(subjects, (9, 10))] == ["feature", "asked"]
    assert [role(words(ROWS % n), name="patient") for n in (2, 3)] == ["feature", "asked"]
    assert [role(words(ROWS % n), name="patient") for n in (9, 10)] == ["asked", "groups"]


@pytest.mark.parametrize(("odd_rows", "expected"), [(3, "asked"), (4, "feature")])
def test_a_subjects_rows_mostly_agree_on_the_class(role, odd_rows, expected):
    rows = np.arange(4000)  # pairs agree by 0.46 and 0.33, where chance is 0 and always is 1
    assert role(words(rows // 20), (rows // 20 + (rows % 20 < odd_rows)) % 2) == expected


@pytest.mark.parametrize(("commonest", "expected"), [(50, "asked"), (51, "feature")])
def test_no_subject_has_over_a_quarter_of_the_rows(role, commonest, expected):
    codes = np.where(commonest > ROWS, 99, ROWS % 30)
    assert role(words(codes), codes % 2) == expected


@pytest.mark.parametrize(("run", "expected"), [(2, "asked"), (6, "feature")])
def test_numbers_are_measurements_if_neighbours_share_a_class(role, run, expected):
    codes, _ = subjects(48, 600)
    assert role(20 + codes, codes // run % 2) == expected


def test_subjects_that_are_numbered_by_class_show_in_their_rows(role):
    codes, _ = subjects(40)
    alike = measurements(40).iloc[codes].reset_index(drop=True)
    found = [
        role(20 + codes, codes < 20, others=alike + measurements(200, seed=1) * noise)
        for noise in (0.3, 1)
    ]
    assert found == ["asked", "feature"]
    assert [role(low + np.sort(codes), np.sort(codes) < 20) for low in (1, 2, 100, 101)] == [
        "asked",
        "feature",
        "feature",
        "asked",
    ]
    assert role(20 + SHUFFLED // 5, SHUFFLED < 100) == "asked"


def test_a_number_of_nines_is_asked_about_beyond_three_times_the_range(role):
    found = [role(np.r_[999, np.linspace(0.5, high, 50)]) for high in (250, 251)]
    assert found == ["asked", "feature"]


def test_a_number_of_nines_needs_five_others_and_a_short_one_a_repeat(role):
    assert [role(np.r_[999, ROWS[:n] / 7], ROWS[: n + 1] % 2) for n in (4, 5)] == [
        "feature",
        "asked",
    ]
    assert [role(np.r_[[99] * n, SHUFFLED / 70]) for n in (1, 2)] == ["feature", "asked"]


def test_a_label_may_lack_under_a_twentieth_of_its_values(label):
    frame = measurements(200).assign(m0=COIN)
    found = [label(frame.assign(m2=np.where(gaps > ROWS, "", words(ROWS % 2)))) for gaps in (9, 10)]
    assert found == ["asked", "m0"]


@pytest.mark.parametrize(
    ("plausible", "implausible"),
    [(ROWS % 10 / 4, ROWS % 11 / 4), (50 + ROWS % 20, 50 + ROWS % 21)],
    ids=["fractions", "whole numbers"],
)
def test_how_many_numbers_may_be_classes(label, plausible, implausible):
    frame = measurements(200).assign(m0=COIN)
    assert [label(frame.assign(m2=each)) for each in (plausible, implausible)] == ["asked", "m0"]


@pytest.mark.parametrize(("largest", "expected"), [(36, "asked"), (37, "m2")])
def test_many_numbered_classes_are_about_level(label, largest, expected):
    first = RNG.permutation(np.repeat(np.arange(12), [largest] + [12] * 11))
    frame = measurements(len(first)).assign(m0=first, m2=COIN[: len(first)])
    assert label(frame) == expected


@pytest.mark.parametrize(("rows", "expected"), [(120, "asked"), (119, "m2")])
def test_many_classes_have_ten_rows_each(label, rows, expected):
    frame = measurements(rows).assign(m0=words(SHUFFLED[rows > SHUFFLED] % 12), m2=COIN[:rows])
    assert label(frame) == expected


def rivals(position, own, others):
    """Two flags, each of which goes with its own measurements. The last column has `own`."""
    flags = ROWS % 2, ROWS // 2 % 2
    frame = measurements(200, own + others) + 20 * np.transpose(
        [flags[0]] * own + [flags[1]] * others
    )
    frame.insert(position, "rival", flags[1])
    return frame.assign(end=flags[0])


def test_the_last_column_must_go_with_the_table_twice_as_much_as_another(label):
    assert [label(rivals(1, own, 2)) for own in (4, 5)] == ["asked", "end"]
    assert [label(rivals(0, own, 2)) for own in (6, 7)] == ["asked", "end"]


def test_with_no_header_the_last_column_must_go_with_it_as_much_as_another(label):
    assert [label(rivals(1, 5, others), False) for others in (4, 6)] == ["column 11", "asked"]


FLAG = ROWS // 2 % 2  # like the other columns below, unrelated to the last one


@pytest.mark.parametrize(
    ("position", "name", "values", "header", "expected"),
    [
        (1, "v", FLAG, False, "column 5"),
        (0, "v", FLAG, False, "asked"),
        (1, "v", FLAG, True, "asked"),
        (0, "v", np.sort(FLAG) + 0.5, True, "asked"),
        (0, "v", FLAG + 0.5, True, "end"),
        (0, "v", ["", *FLAG[1:]], True, "end"),
        (1, "y", ["", *FLAG[1:]], True, "asked"),
        (0, "y", FLAG, True, "asked"),
        (0, "y", 2 * FLAG - 1, True, "y"),
        (0, "class", FLAG + 0.5, True, "class"),
        (0, "class", ["", *FLAG[1:]], True, "asked"),
    ],
    ids=range(11),
)
def test_the_label_leads_by_five_points(label, position, name, values, header, expected):
    frame = measurements(50).iloc[ROWS // 4].reset_index(drop=True).assign(end=ROWS % 2)
    frame.insert(position, name, values)
    assert label(frame, header) == expected


@pytest.mark.parametrize(("columns", "expected"), [(19, "asked"), (20, "column 21")])
def test_the_only_words_among_twenty_columns_of_numbers_are_the_label(label, columns, expected):
    frame = measurements(200, columns).assign(m0=COIN, end=words(ROWS % 2))
    assert label(frame, header=False) == expected


@pytest.mark.parametrize(("position", "expected"), [(199, "asked"), (200, "end")])
def test_a_wide_table_is_searched_for_200_columns_from_each_end(label, position, expected):
    frame = measurements(40, 500).assign(end=ROWS[:40] % 2)
    frame.insert(position, "sorted", ROWS[:40] // 20)
    assert label(frame) == expected


def test_dependence_passes_chance_once_in_200_times():
    rng = np.random.default_rng(0)
    passed = [
        evidence.dependence(rng.integers(0, 2, 300), rng.integers(0, 4, (300, 1))) > 0
        for _ in range(4000)
    ]
    assert 10 < sum(passed) < 35


def test_repeats_may_exceed_chance_by_three_standard_errors():
    X = RNG.integers(0, 2, (600, 8)).astype(float)
    distinct = 600 - repeats_by_chance(X)
    fewest = int(np.ceil(distinct - 3 * np.sqrt(distinct)))
    assert [_chance_explains(X, np.ones(n, int)) for n in (fewest, fewest - 1)] == [True, False]


def test_copies_are_left_apart_among_ten_different_rows_or_fewer(read):
    frames = (pd.DataFrame({"x": ROWS[: 4 * n] // 4 / 8, "y": COIN[: 4 * n]}) for n in (10, 11))
    assert [read(csv(frame), label="y").groups is None for frame in frames] == [True, False]
