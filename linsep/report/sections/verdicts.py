"""The top of the page: what was asked, what went wrong, and the verdicts. Writes claims.csv."""

from collections.abc import Iterator, Sequence

import pandas as pd

from linsep.analysis.intervals import INCONCLUSIVE
from linsep.analysis.verdicts import Judgement, judge_claims
from linsep.common.wording import SELECTION_TITLES, sentences
from linsep.config.claims import THESE_DATA
from linsep.report import summary, verdict_words
from linsep.report.blocks import Verdict
from linsep.report.effect_units import EffectUnits
from linsep.report.page import Page
from linsep.report.view import RunView

_COLUMNS = [
    *["claim", "selection", "verdict", "evidence", "effect", "low", "high", "note"],
    *["about", "repeats", "next_step", "new_rows_low", "new_rows_high"],
    *["p_better", "p_equal", "p_worse", "median", "wins", "ties", "losses"],
]


def show(page: Page, verdicts: Sequence[Verdict]) -> None:
    """The verdicts of a run or a study, and how to read them."""
    page.heading("Verdicts")
    page.verdicts(verdicts)
    page.text(verdict_words.how_to_read(verdicts))


def add(page: Page, view: RunView) -> None:
    """Claims are judged on the whole run, so that hiding a rival changes no verdict."""
    results = view.whole
    page.text(results.run.info.config.description or "")
    if failures := summary.failures(view.results):
        page.heading("Failed tasks")
        page.bullets(failures)
    judgements = judge_claims(results)
    verdicts = [verdict_words.verdict_of(judgement) for judgement in judgements]
    if verdicts:
        show(page, verdicts)
        if any(found.verdict == INCONCLUSIVE and found.about != THESE_DATA for found in verdicts):
            page.text(verdict_words.NARROWER)
        _add_comparisons(page, judgements, len(results.selections))
    elif leaders := list(filter(None, map(summary.leader, view.by_noise().rankings))):
        page.heading("In short")
        page.bullets(leaders)
    page.bullets(
        [*verdict_words.shared_caveats(judgements, results), *summary.cautions(view.results)]
    )
    records = pd.DataFrame(map(_record, judgements, verdicts), columns=_COLUMNS)
    counts = dict.fromkeys(["wins", "ties", "losses"], "Int64")
    page.data_file("claims", records.round(6).astype(counts))


def _record(judgement: Judgement, verdict: Verdict) -> dict[str, object]:
    """A row of claims.csv. Its numbers are those of the claim's weakest comparison."""
    note = sentences(verdict.note, *verdict_words.caveats_of(judgement))
    record = vars(verdict) | {"selection": judgement.selection, "note": note, "repeats": 0}
    if not judgement.findings:
        return record
    deciding, units = judgement.ordered[0], EffectUnits.of(judgement)
    record["effect"], record["low"], record["high"] = units.numbers(deciding.effect)
    wider = judgement.wider_effect(deciding)
    _, record["new_rows_low"], record["new_rows_high"] = units.numbers(wider)
    record["repeats"] = max(finding.repeats for finding in judgement.findings)
    if probabilities := judgement.probabilities(deciding):
        record["p_better"], record["p_equal"], record["p_worse"] = probabilities
    if len(deciding.set_means) > 1:
        record["median"] = units.shown(deciding.median)
        if deciding.comparison.rival:
            record["wins"], record["ties"], record["losses"] = deciding.wins_ties_losses
    return record


def _comparison_rows(judgement: Judgement, number: int) -> Iterator[dict[str, object]]:
    words = verdict_words.ClaimWords(judgement)
    for finding in judgement.findings:
        is_over_sets = len(finding.set_means) > 1
        has_wins = is_over_sets and finding.comparison.rival is not None
        probabilities = judgement.probabilities(finding) or ()
        yield {
            "Claim": number,
            "Selection": SELECTION_TITLES[judgement.selection],
            "Comparison": words.comparison(finding.comparison),
            "Measure": words.quantity(),
            "Mean effect": words.units.effect(finding.effect),
            "Median": words.units.number(finding.median) if is_over_sets else "",
            "Win/tie/loss": "/".join(map(str, finding.wins_ties_losses)) if has_wins else "",
            "Better/equal/worse": "/".join(f"{each:.0%}" for each in probabilities),
            "Needs": words.needs(),
            "Repeats": finding.repeats,
            "Verdict": finding.verdict,
        }


def _add_comparisons(page: Page, judgements: Sequence[Judgement], selections: int) -> None:
    rows = [
        row
        for index, judgement in enumerate(judgements)
        for row in _comparison_rows(judgement, index // selections + 1)
    ]
    if len(rows) > len(judgements):
        header = [title for title in rows[0] if any(row[title] != "" for row in rows)]
        cells = [[row[title] for title in header] for row in rows]
        page.table("claims", "Every comparison behind the verdicts.", header, cells, folded=True)
