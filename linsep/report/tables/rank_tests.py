"""Tables of Friedman's test and of pairwise tests, for a run or for any table of scores."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from linsep.analysis.ranked_scores import ALL_TIED, Pair, RankedScores
from linsep.common.wording import (
    MISSING,
    capital,
    fixed,
    listed,
    p_value,
    percent,
    sentences,
    with_interval,
)
from linsep.report.blocks import Best, Table

_MAX_OPEN_PAIRS = 12
_MAX_OPEN_RIVALS = 100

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
    *,
    of_reference: bool = False,
    margin: float | None = None,
) -> Table:
    """`shown` writes a difference. Differences within `margin` count as level."""
    keys, each = zip(*pairs, strict=True)
    columns = {title: [row[title] for row in keys] for title in _key_titles(keys)}
    if of_reference:
        columns["Against"] = [pair.second for pair in each]
    else:
        columns |= {"A": [pair.first for pair in each], "B": [pair.second for pair in each]}
    key_columns, notes = len(columns), []
    whose, over_sets = "" if of_reference else "A's ", not each[0].dataset
    leads = ((pair.difference.mean, *pair.difference.interval()) for pair in each)
    columns[capital(f"{whose}lead")] = [with_interval(*map(shown, lead)) for lead in leads]
    if over_sets:
        columns["Median"] = [shown(pair.median) for pair in each]
    columns[capital(f"{whose}wins/ties/losses")] = [_slashed(pair.record) for pair in each]
    if over_sets:
        for side, title in enumerate(["R+", "R−"]):
            columns[title] = [f"{pair.rank_sums[side]:g}" for pair in each]
        notes.append("R+ and R−: the rank sums of the wins and of the losses, with ties left out.")
    if tests := list(dict.fromkeys(pair.test for pair in each if pair.p >= 0)):
        columns["p"] = [p_value(pair.p) for pair in each]
        columns["Holm's p"] = [(Best if x.p_holm < alpha else str)(p_value(x.p_holm)) for x in each]
        family = "these rivals" if of_reference else "all pairs"
        if titles := _key_titles(keys):
            family += f", for each {listed(title.lower() for title in titles)}"
        notes.append(
            f"Tests: {listed(tests)}, with Holm's correction over {family}; bold is below "
            f"{alpha:g}."
        )
    if any(pair.test.endswith(ALL_TIED) for pair in each):
        notes.append("A pair that ties on every set has no test.")
    if margin and any(pair.difference.error >= 0 for pair in each):
        chances = (pair.probabilities(margin) for pair in each)
        columns["Better/level/worse (%)"] = [
            _slashed(fixed(100 * share, 0) for share in row) if row[0] >= 0 else MISSING
            for row in chances
        ]
        notes.append(
            "Last column: the probabilities that the true lead is above, within or below "
            f"±{float(shown(margin)):g}."
        )
    rows = list(zip(*columns.values(), strict=True))
    folded = len(rows) > (_MAX_OPEN_RIVALS if of_reference else _MAX_OPEN_PAIRS)
    return Table(name, sentences(caption, *notes), [*columns], rows, (), folded, None, key_columns)


def _slashed(parts: Iterable[object]) -> str:
    return " / ".join(map(str, parts))
