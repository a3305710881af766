import numpy as np
import pandas as pd
import pytest

from tests.data.samples import (
    IS_ILL,
    PATIENTS,
    assert_is_patients,
    csv,
    measurements,
)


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


def test_classes_can_be_kept_as_spelt(read):
    text = csv(PATIENTS.assign(outcome=[*"aAb"] * 8))
    assert "`class_spellings: exact`" in " ".join(read(text).notes)
    assert read(text, class_spellings="exact").classes == ("A", "a", "b")


def test_section_numbers_that_are_equal_as_numbers_are_asked_about(read, refusal):
    text = csv(PATIENTS.assign(outcome=["3.1", "3.10", "3.2"] * 8))
    assert "'3.1' and '3.10' could be different classes" in refusal(text)
    assert [len(read(text, class_spellings=how).classes) for how in ("exact", "merged")] == [3, 2]


FAULTS = measurements(60).join(pd.get_dummies(np.repeat([*"abcd"], 15), dtype=int))


def test_one_hot_columns_are_one_label(read, refusal):
    for options in ({}, {"label": [*"abcd"]}):
        data = read(csv(FAULTS), **options)
        assert (data.classes, data.y.tolist()) == (tuple("abcd"), [n // 15 for n in range(60)])
        assert len(data.columns) == 3
    assert "row 47 (and 14 more), column 'a'" in refusal(csv(FAULTS), label=[*"abc"])


def test_columns_that_give_the_class_away_together_are_asked_about(read, refusal):
    assert "`drop: [a, b, c]` or `keep: [a, b, c]`" in refusal(csv(FAULTS), label="d")
    assert len(read(csv(FAULTS), label="d", drop=[*"abc"]).columns) == 3
    spelt_out = FAULTS.assign(label=np.repeat([*"pqrs"], 15))
    assert "`drop: [b, c, d]`" in refusal(csv(spelt_out.drop(columns="a")))
    assert len(read(csv(spelt_out.drop(columns=["a", "b"]))).columns) == 5
