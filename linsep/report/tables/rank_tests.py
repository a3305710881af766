"""Tables of Friedman's test and of pairwise tests, for a run or for any table of scores."""

from collections.abc import Callable, Mapping, Sequence

from linsep.analysis.ranked_scores import Pair, RankedScores
from linsep.common.wording import fixed, listed, p_value, percent, with_interval
from linsep.report.blocks import Best, Table

_MAX_OPEN_PAIRS = 12

Keys = Mapping[str, str]  # a row's first cells, by the title of their column


def _key_titles(keys: Sequence[Keys]) -> list[str]:
    """The columns that tell the rows apart."""
    return [title for title in keys[0] if len({each[title] for each in keys}) > 1]


def friedman_table(tested: Sequence[tuple[Keys, RankedScores]], caption: str) -> Table:
    titles = _key_titles([keys for keys, _ in tested])
    rows = [
        [
            *(keys[title] for title in titles),
            str(ranked.independent_sets),
            fixed(test.chi2, 2),
            p_value(test.chi2_p),
            fixed(test.f, 2).replace("inf", "∞"),
            p_value(test.f_p),
            fixed(ranked.critical_difference, 2),
            "the ranks differ" if test.f_p < ranked.alpha else "no difference shown",
        ]
        for keys, ranked in tested
        if (test := ranked.friedman)
    ]
    level = percent(tested[0][1].alpha)
    header = [
        *titles,
        "Sets",
        "χ²",
        "p",
        "Iman–Davenport F",
        "p of F",
        "CD",
        f"At the {level} level",
    ]
    return Table("friedman", f"{caption} CD: Nemenyi's critical difference.", header, rows)


def pairs_table(
    name: str,
    pairs: Sequence[tuple[Keys, Pair]],
    caption: str,
    shown: Callable[[float], str],
    alpha: float,
) -> Table:
    """`shown` writes a difference."""
    titles = _key_titles([keys for keys, _ in pairs])
    tests = list(dict.fromkeys(pair.test for _, pair in pairs if pair.p >= 0))
    rows = []
    for keys, pair in pairs:
        numbers = (pair.difference.mean, *pair.difference.interval())
        row = [*(keys[title] for title in titles), pair.first, pair.second]
        row += [with_interval(*map(shown, numbers)), " / ".join(map(str, pair.record))]
        if tests:
            row += [p_value(pair.p), (Best if pair.p_holm < alpha else str)(p_value(pair.p_holm))]
        rows.append(row)
    header = [*titles, "A", "B", "A's lead", "A's wins/ties/losses"]
    if tests:
        header += ["p", "Holm's p"]
        caption += f" p is from the {listed(tests)} test; bold is below {alpha:g} after correction."
    if any(pair.test == "none: they tie on every set" for _, pair in pairs):
        caption += " A pair that ties on every set has no test."
    folded = len(rows) > _MAX_OPEN_PAIRS
    return Table(name, caption, header, rows, folded=folded, key_columns=len(titles) + 2)
