"""Each rule at the edge of its claim, where a verdict of either kind is false."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from linsep.analysis import standard_errors
from linsep.analysis.forecast import chances_at, repeats_needed, sets_needed
from linsep.analysis.intervals import Estimate, Target
from linsep.analysis.rule import Rule, partial_conjunction
from linsep.config.repeats import UntilDecided
from tests.analysis import simulations
from tests.analysis.simulations import ABOVE_ZERO, DRAWS, noise, rates, repeated, rule_for

MAX_FALSE = 0.037
SHAPES = ["normal", "skewed"]


def test_the_interval_on_these_data_is_welchs():
    sets = standard_errors.over_repeats(np.array([[1.0, 2, 3], [0, 0, 3]])[..., None])
    effect = rule_for(2).average(sets)
    assert (effect.mean, effect.error, effect.freedom) == pytest.approx((1.5, 0.57735, 3.2), 1e-5)
    assert effect.interval() == pytest.approx((-0.2741, 3.2741), abs=1e-4)


def test_partial_conjunction_is_fishers_test_on_the_largest():
    found = partial_conjunction(np.array([0.9, 0.01, 0.2, 0.02, 0.5]), 3)
    assert found == pytest.approx(stats.combine_pvalues([0.2, 0.5, 0.9]).pvalue)
    assert found == pytest.approx(0.567634, abs=1e-6)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("effects", "repeats"), [([0], 3), ([0], 20), ([-2, 2] * 5, 3)])
def test_these_data(effects, repeats, shape):
    found = rates(rule_for(len(effects)), repeated(effects, shape, repeats))
    assert min(found) > 0.01
    assert max(found) <= MAX_FALSE


@pytest.mark.parametrize("shape", SHAPES)
def test_other_sets(shape):
    assert max(simulations.other_sets(shape)) <= MAX_FALSE


@pytest.mark.parametrize("shape", SHAPES)
def test_new_rows(shape):
    """Every repeat tests the same rows, so their luck never averages out."""
    rows = noise(shape, 1, 100)
    order = np.argsort(np.random.default_rng(0).random((3, 100)))
    folds = rows[..., order].reshape(DRAWS, 1, 3, 10, 10).mean(-1) + 0.1 * noise(shape, 1, 3, 10)
    assert max(rates(rule_for(1), standard_errors.over_folds(folds, 1 / 9))) <= MAX_FALSE


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("holds_on", ["average", "most", "every"])
def test_a_band(holds_on, shape):
    rule = rule_for(5, Target(-2, 2), holds_on=holds_on)
    assert max(rates(rule, repeated([2] * 5, shape))) <= MAX_FALSE


@pytest.mark.parametrize("shape", SHAPES)
def test_most_with_half_the_sets_clear_wins_and_half_nil(shape):
    sets = repeated([9] * 5 + [0] * 5, shape)
    assert rates(rule_for(10, holds_on="most"), sets)[0] <= MAX_FALSE
    by_counts = ((sets.interval(0.05)[0] > 0).sum(-1) >= 6) | ((sets.mean > 0).sum(-1) >= 9)
    assert by_counts.mean() > 0.15


@pytest.mark.parametrize("shape", [*SHAPES, "very skewed"])
def test_most_with_six_slight_wins_and_four_clear_losses(shape):
    sets = repeated([1e-3] * 6 + [-9] * 4, shape)
    assert rates(rule_for(10, holds_on="most"), sets)[1] <= MAX_FALSE
    by_counts = ((sets.interval(0.05)[1] < 0).sum(-1) >= 5) | ((sets.mean > 0).sum(-1) <= 1)
    assert by_counts.mean() > 0.1


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(("holds_on", "clear"), [("most", 17), ("every", 0)])
def test_a_skew_that_many_sets_share_does_not_add_up(holds_on, clear, sign):
    sets = repeated([-9 * sign] * clear + [0] * (35 - clear), "skewed")
    rule = rule_for(35, ABOVE_ZERO if sign > 0 else Target(high=0), holds_on=holds_on)
    assert rates(rule, sets)[1] <= MAX_FALSE
    if sign > 0:
        assert rates(rule, replace(sets, skew=np.nan))[1] > MAX_FALSE


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("effects", [[0, 9, 9, 9], [0, 0, 0, 0]])
def test_every(effects, shape):
    assert max(rates(rule_for(4, holds_on="every"), repeated(effects, shape))) <= MAX_FALSE


@pytest.mark.parametrize(("holds_on", "lead", "power"), [("most", 1, 0.63), ("every", 2, 0.56)])
def test_power_set_by_set(holds_on, lead, power):
    rule, sets = rule_for(10, holds_on=holds_on), repeated([lead] * 10, "normal")
    ignoring_skew = rates(rule, replace(sets, skew=np.nan))[0]
    assert ignoring_skew == pytest.approx(power, abs=0.03)
    assert 0 < ignoring_skew - rates(rule, sets)[0] < 0.06


@pytest.mark.parametrize("holds_on", ["average", "most", "every"])
def test_copies_of_a_set_add_no_evidence(holds_on):
    copies = repeated([0, 0], "normal").take([0] * 8 + [1])
    assert max(rates(Rule(ABOVE_ZERO, [list(range(8)), [8]], holds_on), copies)) <= MAX_FALSE
    assert max(rates(rule_for(9, holds_on=holds_on), copies)) > MAX_FALSE


@pytest.mark.parametrize("shape", SHAPES)
def test_a_fixed_test_file_counts_the_seed(shape):
    of_rows = 2 * noise(shape, 1, 1, 20)
    sample = of_rows + 1.7 * np.sqrt(2) * noise(shape, 1, 5, 1)
    sets = standard_errors.over_test_rows(sample)
    assert max(rates(rule_for(1), sets)) <= MAX_FALSE
    assert sum(rates(rule_for(1), Estimate(sets.mean, sets.floor, 19))) > 0.3


@pytest.mark.parametrize("shape", SHAPES)
def test_four_looks(shape):
    looks, sample = UntilDecided(until_decided=40).looks, noise(shape, 2, 40, 1)
    assert looks == [5, 10, 20, 40]

    def false_rate(alpha):
        seen = (standard_errors.over_repeats(sample[..., :look, :]) for look in looks)
        return np.any([rule_for(2, alpha=alpha).decide(sets) for sets in seen], (0, 1)).mean()

    assert false_rate(0.05 / 4) <= 0.055
    assert false_rate(0.05) > 0.12


@pytest.mark.parametrize(("sets", "holds_on", "repeats"), [(1, "average", 3), (4, "every", 10)])
def test_stronger_skew_lifts_one_side_but_not_the_sum(sets, holds_on, repeats):
    found = rates(rule_for(sets, holds_on=holds_on), repeated([0] * sets, "very skewed", repeats))
    assert max(found) <= 0.048
    assert sum(found) <= 0.06


@pytest.mark.parametrize("margin", [0.05, 0.3, 1])
def test_a_narrow_band_is_not_refuted_from_both_sides(margin):
    assert simulations.narrow_band("normal", margin)[1] <= 0.03
    sets = repeated([0.05], "normal")
    low, high = sets.interval()
    assert ((low > 0.05) | (high < -0.05)).mean() > 0.04


@pytest.mark.parametrize("repeats", [3, 5, 10, 20, 40])
@pytest.mark.parametrize("ties", [0.5, 0.7, 0.9])
def test_repeats_that_often_tie(ties, repeats):
    assert max(simulations.tied_repeats(ties, repeats)) <= MAX_FALSE


def test_the_plain_t_interval_refutes_a_better_method_that_often_ties():
    sample = simulations.often_tied(0.7, 3)
    plain = standard_errors.over_repeats(sample)
    assert rates(rule_for(1), plain)[1] == pytest.approx(0.7**3, abs=0.02)
    assert rates(rule_for(1), standard_errors.with_tied_repeats(plain, sample, 1))[1] == 0


@pytest.mark.parametrize("sets", [2, 3])
def test_tied_sets_prove_no_tie(sets):
    assert simulations.tied_sets(sets)[0] <= MAX_FALSE


def test_a_stream_counts_its_rows_and_not_its_repeats():
    assert max(simulations.stream()) <= MAX_FALSE


@pytest.mark.parametrize("shape", SHAPES)
def test_folds_that_come_back_in_every_repeat_count_once(shape):
    assert max(simulations.given_folds(shape)) <= 0.02
    assert max(simulations.given_folds(shape, distinct_share=1)) > MAX_FALSE


def test_five_repeats_double_the_power_for_new_rows():
    one, five = map(simulations.power_for_new_rows, (1, 5))
    assert five > 2 * one


def test_a_perfect_score_gets_the_exact_binomial_interval():
    low, _ = Estimate(100, 100 * standard_errors.of_identical_rows(100, 0.05)).interval()
    assert low == pytest.approx(100 * stats.binomtest(100, 100).proportion_ci().low)


@pytest.mark.parametrize(("target", "effect"), [(ABOVE_ZERO, 0.5), (Target(-0.6, 0.6), 0.0)])
@pytest.mark.parametrize("done", [3, 10])
def test_the_forecast_repeats_decide_four_times_in_five(target, effect, done):
    rule, now = rule_for(1, target), Estimate(effect, 1.6 / np.sqrt(done), done - 1)
    repeats = repeats_needed(rule, now, done, 100)
    assert rates(rule, repeated([effect], "normal", repeats))[0] == pytest.approx(0.8, abs=0.025)
    assert repeats_needed(rule, replace(now, floor=0.25), done, 1000) == np.inf


@pytest.mark.parametrize(
    ("target", "effect"), [(ABOVE_ZERO, 0.4), (ABOVE_ZERO, -0.8), (Target(-0.5, 0.5), 0.05)]
)
def test_the_forecast_sets_decide_four_times_in_five(target, effect):
    count = sets_needed(rule_for(5, target), Estimate(effect, 1 / np.sqrt(5), 4))
    sets = Estimate(effect + noise("normal", count))
    assert 0.78 < sum(rates(rule_for(count, target, for_other_sets=True), sets)) < 0.84


@pytest.mark.parametrize("gap", [0.1, 0.5, 0.9])
def test_the_chance_of_a_decision_has_its_closed_form(gap):
    later, moves = 0.5 / 2, np.sqrt(0.5**2 - 0.25**2)
    expected = stats.norm.cdf((np.array([gap, -gap]) - 1.96 * later) / moves)
    found = chances_at(rule_for(1), Estimate([gap], 0.5), growth=4)
    assert found == pytest.approx(expected, abs=0.03)
