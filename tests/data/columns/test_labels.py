import numpy as np
import pytest

from tests.data.samples import (
    IS_ILL,
    PATIENTS,
    assert_is_patients,
    csv,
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
