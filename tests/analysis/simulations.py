"""Verdicts on simulated effects. `python -m tests.analysis.simulations` prints the docs' figures.

Each scenario puts the effect on the edge of its claim, and gives the shares of runs in which the
claim is shown and refuted.
"""

from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

from linsep.analysis import standard_errors
from linsep.analysis.intervals import Estimate, Target
from linsep.analysis.rule import Rule

DRAWS = 10_000
ABOVE_ZERO = Target(0, strict=True)
# Of a repeat's effect: the mean of ten folds that each have a skewness of 1, and of 1.6.
SKEWNESS = {"skewed": 0.32, "very skewed": 0.5}
BENCHMARK = Path(__file__).parents[2] / "results" / "noise_benchmark" / "scores.csv"


def noise(shape, *size):
    """Of mean 0 and variance 1."""
    rng = np.random.default_rng([len(shape), *size])
    if shape == "normal":
        return rng.standard_normal((DRAWS, *size))
    order = 4 / SKEWNESS[shape] ** 2
    return (rng.gamma(order, size=(DRAWS, *size)) - order) / np.sqrt(order)


def rule_for(sets, target=ABOVE_ZERO, **options):
    return Rule(target, [[position] for position in range(sets)], **options)


def repeated(effects, shape, repeats=10, spread=1.6):
    effects = np.array(effects)[:, None, None]
    return standard_errors.over_repeats(effects + spread * noise(shape, len(effects), repeats, 1))


def rates(rule, sets):
    return [float(side.mean()) for side in rule.decide(sets)]


def three_repeats(shape):
    return rates(rule_for(1), repeated([0], shape, 3))


def other_sets(shape):
    sets = Estimate(noise(shape, 10) + 0.5 * noise("normal", 10, 1)[..., 0])
    return rates(rule_for(10, for_other_sets=True), sets)


def fixed_test_file(shape):
    sample = 2 * noise(shape, 1, 1, 20) + 1.7 * np.sqrt(2) * noise(shape, 1, 5, 1)
    return rates(rule_for(1), standard_errors.over_test_rows(sample))


def given_folds(shape, distinct_share=1 / 10):
    """Ten repeats of the same five folds, with a method that no seed changes."""
    sample = noise(shape, 1, 1, 5).repeat(10, axis=-2)
    return rates(rule_for(1), standard_errors.over_folds(sample, 1 / 4, distinct_share))


def narrow_band(shape, margin=0.05):
    return rates(rule_for(1, Target(-margin, margin)), repeated([margin], shape))


def most_of_10(shape):
    rule = rule_for(10, holds_on="most")
    shown = rates(rule, repeated([9] * 5 + [0] * 5, shape))[0]
    return shown, rates(rule, repeated([1e-3] * 6 + [-9] * 4, shape))[1]


def every_of_35(shape):
    return rates(rule_for(35, holds_on="every"), repeated([0] * 35, shape))


def often_tied(ties, repeats):
    """In test rows: a method ties in this share of repeats, and otherwise leads by 1, 2 or 3."""
    chances = [ties, *[(1 - ties) / 3] * 3]
    return np.random.default_rng(repeats).choice(4, (DRAWS, 1, repeats, 1), p=chances) * 1.0


def tied_repeats(ties, repeats):
    sample = often_tied(ties, repeats)
    sets = standard_errors.with_tied_repeats(standard_errors.over_repeats(sample), sample, 1)
    return rates(rule_for(1, Target(2 * (1 - ties))), sets)


def tied_sets(count):
    """Seven sets in ten tie, and the others differ by 2 to 8 points. The claim is `level`."""
    rng = np.random.default_rng(count)
    leads = (rng.random((DRAWS, count)) > 0.7) * rng.uniform(2, 8, (DRAWS, count))
    rule = rule_for(count, Target(-1.5, 1.5), for_other_sets=True, span=100)
    return rates(rule, Estimate(leads))


def stream(rows=300):
    """Two methods guess coin flips. Each of three repeats changes one row's answer at most."""
    rng = np.random.default_rng(0)
    scores = rng.binomial(rows, 0.5, (2, DRAWS, 1)) / rows
    sample = (scores[0] - scores[1])[..., None, None] + rng.integers(
        2, size=(DRAWS, 1, 3, 1)
    ) / rows
    error = np.hypot(*standard_errors.of_bounded_mean(scores, rows, 0, 1))
    return rates(rule_for(1), standard_errors.over_fixed_rows(sample, error))


def power_for_new_rows(repeats, lead=2.0):
    """Five folds. A quarter of a fold's variance comes back in every repeat, from its rows."""
    of_rows = noise("normal", 1, 100)
    order = np.argsort(np.random.default_rng(0).random((repeats, 100)))
    folds = of_rows[..., order].reshape(DRAWS, 1, repeats, 5, 20).mean(-1) * np.sqrt(20)
    sample = lead + folds + np.sqrt(3) * noise("normal", 1, repeats, 5)
    return rates(rule_for(1), standard_errors.over_folds(sample, 1 / 4))[0]


def resampled_benchmark(count, draws=2000):
    """The worse false rate for each pair of methods and noise setting, with sets drawn again."""
    scores = pd.read_csv(BENCHMARK)
    means = scores.pivot_table("accuracy", ["noise_kind", "noise_share", "dataset"], "algorithm")
    rng, found = np.random.default_rng(count), []
    for _, table in means.groupby(level=[0, 1]):
        for pair in combinations(table.to_numpy().T, 2):
            leads = 100 * np.subtract(*pair)
            leads = leads[~np.isnan(leads)]
            rule = rule_for(count, Target(leads.mean()), for_other_sets=True, span=100)
            found.append(max(rates(rule, Estimate(rng.choice(leads, (draws, count))))))
    return np.array(found)


def main():
    def show(name, values):
        print(f"{name:48}", *(f"{100 * value:5.1f}" for value in values))

    shapes = ["normal", *SKEWNESS]
    scenarios = three_repeats, other_sets, fixed_test_file, given_folds, narrow_band, most_of_10
    for scenario in (*scenarios, every_of_35):
        show(f"{scenario.__name__}, by skewness", [max(scenario(shape)) for shape in shapes])
    for ties in (0.5, 0.7, 0.9):
        worse = [max(tied_repeats(ties, repeats)) for repeats in (3, 5, 10, 20, 40)]
        show(f"{ties:.0%} ties; 3, 5, 10, 20, 40 repeats", worse)
    show("tied sets prove level; 2, 3, 5, 10 sets", [tied_sets(k)[0] for k in (2, 3, 5, 10)])
    show("a stream", [max(stream())])
    show("power for new rows; 1, 5, 20 repeats", map(power_for_new_rows, (1, 5, 20)))
    for count in (5, 10, 35):
        found = resampled_benchmark(count)
        show(
            f"{count} sets, {len(found)} pairs; median, 90th percentile",
            np.quantile(found, [0.5, 0.9]),
        )


if __name__ == "__main__":
    main()
