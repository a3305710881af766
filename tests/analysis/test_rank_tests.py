import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import stats

from linsep.analysis import rank_tests
from linsep.analysis.intervals import mean_of

coarse = st.integers(-4, 4).map(float)


def test_friedman_and_nemenyi_match_published_figures():
    test = rank_tests.friedman(np.array([3.46, 4.79, 5.69, 1.97, 1.94, 3.14]), 36)
    assert (test.chi2, test.f) == pytest.approx((116.2, 63.7), abs=0.06)
    assert rank_tests.critical_difference(6, 36) == pytest.approx(1.256, abs=1e-3)
    assert rank_tests.critical_difference(3, 5) == pytest.approx(1.482, abs=1e-3)


@given(arrays(float, st.tuples(st.integers(5, 12), st.integers(3, 6)), elements=coarse))
def test_friedman_with_ties_matches_scipy(scores):
    ranks = rank_tests.ranks_of(scores)
    assume(ranks.var() > 0)
    test = rank_tests.friedman(ranks.mean(0), len(ranks), rank_tests.tie_correction(ranks))
    assert test[:2] == pytest.approx(tuple(stats.friedmanchisquare(*scores.T)), abs=1e-6)


def test_one_order_on_every_set_has_the_chance_of_that():
    test = rank_tests.friedman(np.array([1.0, 2.0, 3.0]), 5)
    assert (test.f, test.f_p) == (np.inf, pytest.approx(6.0**-4))


def test_scores_that_differ_by_rounding_share_a_rank():
    assert rank_tests.ranks_of(np.array([[0.1 + 0.2, 0.3, 0.9]])).tolist() == [[2.5, 2.5, 1]]


@pytest.mark.parametrize("sets", [6, 10, 30])
def test_wilcoxon_matches_scipy(sets):
    differences = np.random.default_rng(sets).normal(0.4, size=sets)
    expected = stats.wilcoxon(differences, method="exact").pvalue
    assert rank_tests.wilcoxon(differences) == pytest.approx(expected)


@given(st.lists(coarse, min_size=2, max_size=6).filter(any))
def test_wilcoxon_with_ties_and_zeros_matches_scipy(differences):
    expected = stats.wilcoxon(differences, method=stats.PermutationMethod()).pvalue
    assert rank_tests.wilcoxon(np.array(differences)) == pytest.approx(expected)


@given(st.lists(coarse, min_size=2, max_size=12).filter(any))
def test_rank_sums_match_scipy(differences):
    plus, minus = (
        stats.wilcoxon(sign * np.array(differences), alternative="greater", method="approx")
        for sign in (1, -1)
    )
    assert rank_tests.rank_sums(np.array(differences)) == (plus.statistic, minus.statistic)


@pytest.mark.parametrize("tests", [1, 7, 25])
def test_the_sets_needed_are_the_fewest_on_which_always_winning_is_significant(tests):
    needed = rank_tests.sets_needed(tests, 0.05)
    too_few, enough = (
        rank_tests.holm(np.full(tests, rank_tests.wilcoxon(np.arange(1.0, sets + 1))))[0]
        for sets in (needed - 1, needed)
    )
    assert enough < 0.05 <= too_few


def test_holm_steps_down_and_skips_tests_not_made():
    adjusted = rank_tests.holm(np.array([0.04, np.nan, 0.01, 0.03, 0.6]))
    np.testing.assert_allclose(adjusted, [0.09, np.nan, 0.04, 0.09, 0.6])


def test_the_plain_interval_is_students():
    values = np.random.default_rng(0).normal(0.5, size=10)
    expected = stats.ttest_1samp(values, 0)
    assert mean_of(values).interval() == pytest.approx(tuple(expected.confidence_interval()))
    assert mean_of(values).p_value() == pytest.approx(expected.pvalue)
