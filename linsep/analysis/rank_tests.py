"""Tests for comparing methods over data sets, after Demšar (2006)."""

from functools import cache
from itertools import count
from math import factorial, inf, sqrt
from typing import NamedTuple

import numpy as np
from scipy.special import chdtrc, fdtrc

from linsep.analysis.intervals import ALPHA, DIGITS


class Friedman(NamedTuple):
    chi2: float
    chi2_p: float
    f: float  # Iman and Davenport's form, which is less conservative
    f_p: float


def ranks_of(scores: np.ndarray) -> np.ndarray:
    """Each row's ranks: 1 for the highest score, and ties share the mean of theirs."""
    own, other = scores.round(DIGITS)[:, :, None], scores.round(DIGITS)[:, None, :]
    return np.asarray((other > own).sum(2) + ((other == own).sum(2) + 1) / 2)


def tie_correction(ranks: np.ndarray) -> float:
    """The ranks' variance as a share of what it would be with no ties."""
    return float(ranks.var() * 12 / (ranks.shape[1] ** 2 - 1))


def friedman(mean_ranks: np.ndarray, sets: int, correction: float = 1.0) -> Friedman:
    k = len(mean_ranks)
    spread = float(mean_ranks @ mean_ranks) - k * (k + 1) ** 2 / 4
    chi2 = max(0.0, 12 * sets / (k * (k + 1)) * spread / correction)
    chi2_p = float(chdtrc(k - 1, chi2))
    disagreement = round(sets * (k - 1) - chi2, DIGITS)
    if disagreement <= 0:
        # Every set gives one order, so F is infinite; the chance of that can be counted.
        _, tied = np.unique(mean_ranks, return_counts=True)
        one_order = float(np.prod([factorial(n) for n in tied], dtype=float)) / factorial(k)
        return Friedman(chi2, chi2_p, inf, one_order ** (sets - 1))
    f = (sets - 1) * chi2 / disagreement
    return Friedman(chi2, chi2_p, f, float(fdtrc(k - 1, (k - 1) * (sets - 1), f)))


@cache
def critical_difference(methods: int, sets: int, alpha: float = ALPHA) -> float:
    """Nemenyi's: mean ranks that differ by more than this differ significantly."""
    from scipy.stats import studentized_range  # slow to import, and a summary does without

    q = studentized_range.ppf(1 - alpha, methods, inf) / sqrt(2)
    return float(q * sqrt(methods * (methods + 1) / (6 * sets)))


def _signed_ranks(differences: np.ndarray) -> np.ndarray:
    """The ranks of the differences' sizes, with their signs. Zeros are left out."""
    differences = differences.round(DIGITS)
    differences = differences[differences != 0]
    sizes = np.abs(differences)
    ordered = np.sort(sizes)
    ranks = (ordered.searchsorted(sizes) + ordered.searchsorted(sizes, "right") + 1) / 2
    return np.copysign(ranks, differences)


def rank_sums(differences: np.ndarray) -> tuple[float, float]:
    """Wilcoxon's R+ and R−: the sums of the ranks of the positive and the negative differences."""
    ranks = _signed_ranks(differences)
    return float(ranks[ranks > 0].sum()), float(np.abs(ranks[ranks < 0]).sum())


def wilcoxon(differences: np.ndarray) -> float:
    """The exact two-sided p of the signed-rank test, with zeros left out.

    With tied ranks SciPy tries every sign pattern, or approximates; a convolution does neither.
    """
    doubled = (2 * np.abs(_signed_ranks(differences))).astype(int)
    smaller = int(2 * min(rank_sums(differences)))
    chances = np.zeros(smaller + 1)
    chances[0] = 1.0
    for rank in doubled:
        chances[rank:] = chances[rank:] + chances[: max(0, len(chances) - rank)]
        chances /= 2
    return min(1.0, 2 * float(chances.sum()))


def least_p(sets: int, tests: int) -> float:
    """Wilcoxon's p after Holm's correction, for a method that wins on every set."""
    return min(1.0, tests * 2.0 ** (1 - sets))


def sets_needed(tests: int, alpha: float) -> int:
    """The fewest sets on which one of so many Wilcoxon tests can be significant."""
    return next(sets for sets in count(1) if least_p(sets, tests) < alpha)


def holm(p_values: np.ndarray) -> np.ndarray:
    """Holm's adjusted p values. NaN marks a test that was not made, and does not count."""
    adjusted = np.full(len(p_values), np.nan)
    made = int((~np.isnan(p_values)).sum())
    order = np.argsort(p_values)[:made]
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(made, 0, -1)).clip(max=1)
    return adjusted


def wins_ties_losses(differences: np.ndarray) -> tuple[int, int, int]:
    signs = np.sign(differences.round(DIGITS))
    return int((signs > 0).sum()), int((signs == 0).sum()), int((signs < 0).sum())
