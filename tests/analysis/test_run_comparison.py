import pytest

from linsep.analysis.run_comparison import compare
from tests.report.runs import made_run, wobble


def run_with(change=lambda row: 0.0, extra=lambda row: {}, **design):
    def score(row):
        accuracy = 0.8 + 0.03 * wobble(row["dataset"], row["algorithm"], row["fold"])
        return {"accuracy": accuracy + change(row), **extra(row)}

    return made_run(score, **{"datasets": 10, "rows": 155} | design)


@pytest.fixture(scope="module")
def base():
    return run_with()


def test_times_and_chosen_parameters_are_ignored(base):
    other = run_with(extra=lambda row: {"fit_seconds": 9.0, "params": '{"C": 2}', "machine": "x"})
    assert compare(base, other).differences == []


@pytest.mark.parametrize("sets", [["set3"], [f"set{n}" for n in range(10)]])
def test_one_method_lowered_by_two_points_differs(base, sets):
    lowered = run_with(lambda row: -0.02 * (row["algorithm"] == "B" and row["dataset"] in sets))
    differences = compare(base, lowered).differences
    assert all(line.startswith("B on") for line in differences)
    assert any("on set3" in line for line in differences)


def test_a_small_shift_on_all_sets_differs(base):
    (line,) = compare(base, run_with(lambda row: 0.008 * (row["algorithm"] == "B"))).differences
    assert line.startswith("B on 10 sets")


def test_a_tipped_near_tie_is_excused_but_only_in_a_few_folds(base):
    def tipped(folds):
        def hit(row):
            return (row["dataset"], row["algorithm"]) == ("set0", "A") and row["fold"] < folds

        return run_with(
            lambda row: -3 / 15 * hit(row), lambda row: {"params": '{"C": 2}'} if hit(row) else {}
        )

    assert compare(base, tipped(2)).differences == []
    assert compare(base, tipped(4)).differences


def test_data_and_statuses_are_compared(base):
    other = run_with(extra=lambda row: {"status": "Boom"} if row["dataset"] == "set1" else {})
    other.datasets.loc[0, "fingerprint"] = "edited"
    differences = compare(base, other).differences
    assert "set0: the data differ" in differences[0]
    assert "A on set1: the status of 10 rows is 'ok' against 'Boom'" in differences


def test_missing_rows_differ_unless_a_subset_is_expected(base):
    part = run_with(datasets=2)
    part.scores = part.scores[part.scores["fold"] < 2]
    assert "only in the first run" in compare(base, part).differences[0]
    assert compare(base, part, subset=True).differences == []
    assert "a subset of 300" in compare(base, part, subset=True).summary
    assert "only in the second run" in compare(part, base, subset=True).differences[0]


def test_nothing_in_common_is_no_agreement(base):
    empty = run_with()
    empty.scores = empty.scores[:0]
    assert "no finished row in common" in compare(base, empty, subset=True).differences[0]
