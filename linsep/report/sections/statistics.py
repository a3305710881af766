"""Ranks, the critical-difference diagram and pairwise tests. Writes ranks.csv and pairs.csv."""

from collections.abc import Sequence
from math import ceil, nan

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from linsep.analysis.intervals import ALPHA
from linsep.analysis.ranking import Pair, Standing
from linsep.analysis.results import Results
from linsep.metrics import METRICS
from linsep.report.blocks import Best
from linsep.report.figures import style
from linsep.report.page import Page
from linsep.report.score_tables import conditions
from linsep.store.csv_text import write_csv
from linsep.store.run import NOISE_COLUMNS
from linsep.wording import capital, fixed, listed, p_value, shortened, with_interval

_MAX_OPEN_PAIRS = 12
_KEYS = ["metric", *NOISE_COLUMNS, "selection"]
_RANK_COLUMNS = "algorithm mean mean_rank datasets friedman_chi2 friedman_p iman_davenport_f "
_RANK_COLUMNS += "iman_davenport_p critical_difference left_out note"
_PAIR_COLUMNS = "dataset algorithm against difference low high wins ties losses test p p_holm"


def add(page: Page, results: Results) -> None:
    standings = [
        Standing(results, metric, setting, selection)
        for metric in results.metrics
        for selection in results.selections
        for setting in results.settings
    ]
    _write_files(page, standings)
    if len(results.methods) < 2:
        return
    shown = standings[: len(results.settings)]
    page.heading("Statistics")
    _add_friedman(page, shown)
    _add_diagram(page, [standing for standing in shown if standing.friedman])
    for reason in dict.fromkeys(filter(None, (each.why_no_wilcoxon for each in shown))):
        page.text(f"Wilcoxon's test over the sets is left out: {reason}.")
    _add_pairs(page, "pairs", [(each, pair) for each in shown for pair in each.pairs_over_sets])
    within = [(each, pair) for each in shown for pair in each.pairs_within_sets]
    _add_pairs(page, "pairs_by_set", within)


def _write_files(page: Page, standings: Sequence[Standing]) -> None:
    ranks, pairs = [], []
    for standing in standings:
        key = [standing.metric, *vars(standing.setting).values(), standing.selection]
        tests = [*(standing.friedman or [nan] * 4), standing.critical_difference]
        reason = standing.why_no_friedman
        notes = ["; ".join(standing.left_out), reason and f"no Friedman test: {reason}"]
        for row in zip(standing.labels, standing.overall, standing.mean_ranks, strict=True):
            ranks.append([*key, *row, len(standing.complete), *tests, *notes])
        for pair in standing.pairs_over_sets + standing.pairs_within_sets:
            difference = [pair.difference.mean, *pair.difference.interval()]
            pairs.append([*key, *pair[:3], *difference, *pair.record, *pair[-3:]])
    for name, rows, columns in (("ranks", ranks, _RANK_COLUMNS), ("pairs", pairs, _PAIR_COLUMNS)):
        short = [[float(f"{x:.6g}") if isinstance(x, float) else x for x in row] for row in rows]
        write_csv(pd.DataFrame(short, columns=_KEYS + columns.split()), page.folder / f"{name}.csv")


def _add_friedman(page: Page, standings: Sequence[Standing]) -> None:
    for reason in dict.fromkeys(filter(None, (each.why_no_friedman for each in standings))):
        page.text(f"Friedman's test is left out: {reason}.")
    rows = [
        [
            capital(standing.setting.title),
            len(standing.complete),
            fixed(test.chi2, 2),
            p_value(test.chi2_p),
            fixed(test.f, 2).replace("inf", "∞"),
            p_value(test.f_p),
            "the ranks differ" if test.f_p < ALPHA else "no difference shown",
        ]
        for standing in standings
        if (test := standing.friedman)
    ]
    if rows:
        first = standings[0]
        caption = f"Friedman's test on the ranks by {_measured(first)}."
        if left_out := dict.fromkeys(name for each in standings for name in each.left_out):
            caption += f" Left out where incomplete: {listed(left_out)}."
        header = ["Noise", "Sets", "χ²", "p", "Iman–Davenport F", "p of F", "At the 5% level"]
        page.table("friedman", caption, header, rows)


def _measured(standing: Standing) -> str:
    return METRICS[standing.metric].title + conditions(standing, with_noise=False)


def _add_diagram(page: Page, standings: Sequence[Standing]) -> None:
    for part, shown in enumerate(style.pagefuls(standings, 6)):
        results = shown[0].results
        titles = [capital(each.setting.title) * (len(results.settings) > 1) for each in shown]
        names = [shortened(label, 30) for label in results.methods]
        room = 0.6 + style.CHARACTER * max(map(style.text_width, names))
        columns = 2 if len(shown) > 1 and room < 1.2 else 1
        lines = ceil(len(names) / 2) + max(len(_alike(each)) for each in shown) / 2 + 3.7
        figure, all_axes = style.panels(
            titles,
            columns=columns,
            width=style.WIDTH if len(shown) > 1 else min(style.WIDTH, 3.2 + 2 * room),
            height=0.16 * lines,
            left=room,
            right=room,
            gap=2 * room - 0.1,
            below=-0.3 if len(shown) == 1 else -0.15,
        )
        for axes, standing in zip(all_axes, shown, strict=True):
            _draw_ranks(axes, standing, names, lines)
        caption = (
            f"Mean ranks by {_measured(shown[0])}; 1 is best. A bar joins methods that Nemenyi's "
            "test cannot tell apart: their ranks are within the critical difference (CD)."
        )
        page.figure("critical_difference", caption, figure, folded=part > 0)


def _alike(standing: Standing) -> list[tuple[float, float]]:
    """The longest stretches of ranks that lie within one critical difference."""
    ranks = np.sort(standing.mean_ranks)
    ends = np.searchsorted(ranks, ranks + standing.critical_difference, side="right") - 1
    return [
        (ranks[start], ranks[end])
        for start, end in enumerate(ends)
        if end > start and (start == 0 or end > ends[start - 1])
    ]


def _draw_ranks(axes: Axes, standing: Standing, names: Sequence[str], lines: float) -> None:
    """The vertical unit is a line of text, downwards from the scale."""
    k, ranks, distance = len(names), standing.mean_ranks, standing.critical_difference
    looks = list(style.method_looks(standing.results.run.info).values())
    ink: style.Look = {"color": "black", "linewidth": 0.7, "clip_on": False}
    axes.set(xlim=(1, k), ylim=(lines - 2.7, -2.7))
    axes.set_axis_off()
    axes.plot([1, k], [0, 0], **ink)
    axes.vlines(range(1, k + 1), -0.25, 0, **ink)
    for rank in range(1, k + 1, 1 + k // 16):
        axes.text(rank, -0.35, str(rank), ha="center", va="bottom", fontsize=7)
    axes.plot([1, 1 + distance], [-1.6, -1.6], marker="|", **ink)
    axes.text(1 + distance / 2, -1.75, f"CD = {distance:.2f}", ha="center", fontsize=7)
    bars = _alike(standing)
    for place, (low, high) in enumerate(bars, 1):
        axes.plot(
            [low, high], [place / 2] * 2, color="black", linewidth=2.5, zorder=3, clip_on=False
        )
    for place, method in enumerate(np.argsort(ranks, kind="stable")):
        on_left = place < k / 2
        y = len(bars) / 2 + 1 + (place if on_left else k - 1 - place)
        edge, rank = 1 if on_left else k, ranks[method]
        axes.plot([rank, rank, edge], [0, y, y], color=looks[method]["color"], clip_on=False)
        text = f"{names[method]}  {rank:.2f} " if on_left else f" {rank:.2f}  {names[method]}"
        axes.text(edge, y, text, ha="right" if on_left else "left", va="center")


def _add_pairs(page: Page, name: str, pairs: Sequence[tuple[Standing, Pair]]) -> None:
    if not pairs:
        return
    first, by_set = pairs[0][0], bool(pairs[0][1].dataset)
    tests = list(dict.fromkeys(pair.test for _, pair in pairs if pair.p >= 0))
    columns = {
        "Noise": len(first.results.settings) > 1,
        "Data set": by_set,
        "Pair": True,
        "Difference": True,
        "Win/tie/loss": True,
        "p": bool(tests),
        "Holm's p": bool(tests),
    }
    rows = []
    for standing, pair in pairs:
        numbers = (pair.difference.mean, *pair.difference.interval())
        cells = [
            capital(standing.setting.title),
            pair.dataset,
            f"{pair.first} − {pair.second}",
            with_interval(*(fixed(100 * number, 2, signed=True) for number in numbers)),
            " / ".join(map(str, pair.record)),
            p_value(pair.p),
            (Best if pair.p_holm < ALPHA else str)(p_value(pair.p_holm)),
        ]
        rows.append([cell for cell, kept in zip(cells, columns.values(), strict=True) if kept])
    caption = (
        f"Mean differences {'within each set' if by_set else 'over the sets'} in "
        f"{_measured(first)}: points, with 95% intervals."
    )
    if tests:
        caption += f" p is from the {listed(tests)} test; bold is below 0.05 after correction."
    if any(pair.test == "none: they tie on every set" for _, pair in pairs):
        caption += " A pair that ties on every set has no test."
    header = [title for title, kept in columns.items() if kept]
    page.table(name, caption, header, rows, folded=len(rows) > _MAX_OPEN_PAIRS)
