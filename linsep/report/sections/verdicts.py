"""The top of the page: what was asked, what went wrong, and the verdicts. Writes claims.csv."""

from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from linsep.analysis.intervals import INCONCLUSIVE
from linsep.analysis.ranking import Ranking
from linsep.analysis.results import Results
from linsep.analysis.verdicts import Judgement, judge_claims
from linsep.common.wording import SELECTION_TITLES, sentences
from linsep.config.claims import NEW_ROWS, OTHER_SETS, THESE_DATA
from linsep.report import evidence, summary
from linsep.report.blocks import Verdict
from linsep.report.page import Page

_COLUMNS = [
    *["claim", "selection", "verdict", "evidence", "effect", "low", "high", "note"],
    *["about", "repeats", "next_step", "new_rows_low", "new_rows_high"],
    *["p_better", "p_equal", "p_worse", "median", "wins", "ties", "losses"],
]
HOW_TO_READ = (
    "Each plot shows intervals against the range that the claim needs, in blue. A claim is "
    "reproduced if they lie inside it, and not reproduced if outside. It is inconclusive if they "
    "cross its edge: this run then neither shows nor refutes it."
)
_SCOPES = {
    THESE_DATA: "“These data” means these files under any seed.",
    NEW_ROWS: "“New rows” means fresh rows from the same sources.",
    OTHER_SETS: "“Other sets” means data sets like these, on average.",
}
_PROBABILITIES = "The probabilities come from the same estimate as the interval."
_NARROWER = "Repeats can decide the narrower claim, “about: these_data”."
_THIN_LINE = "A thin line is the wider interval for new rows."


def show(page: Page, verdicts: Sequence[Verdict]) -> None:
    """The verdicts of a run or a study, and how to read them."""
    page.heading("Verdicts")
    page.verdicts(verdicts)
    scopes = dict.fromkeys(_SCOPES.get(verdict.about, "") for verdict in verdicts)
    spans = [span for verdict in verdicts if verdict.plot for span in verdict.plot.spans]
    has_thin_lines = any(span.wide_low < span.low for span in spans)
    has_probabilities = any(verdict.probabilities for verdict in verdicts)
    extras = _THIN_LINE * has_thin_lines, _PROBABILITIES * has_probabilities
    page.text(sentences(HOW_TO_READ, *scopes, *extras))


def add(page: Page, results: Results) -> None:
    page.text(results.run.info.config.description or "")
    if failures := summary.failures(results):
        page.heading("Failed tasks")
        page.bullets(failures)
    judgements = judge_claims(results)
    verdicts = [evidence.verdict_of(judgement) for judgement in judgements]
    if verdicts:
        show(page, verdicts)
        if any(found.verdict == INCONCLUSIVE and found.about != THESE_DATA for found in verdicts):
            page.text(_NARROWER)
        _add_comparisons(page, judgements, len(results.selections))
    else:
        leaders = [
            summary.leader(Ranking(results, results.metrics[0], setting, results.headline))
            for setting in results.settings
        ]
        if any(leaders):
            page.heading("In short")
            page.bullets(filter(None, leaders))
    page.bullets([*evidence.shared_caveats(judgements, results), *summary.cautions(results)])
    records = pd.DataFrame(map(_record, judgements, verdicts), columns=_COLUMNS)
    counts = dict.fromkeys(["wins", "ties", "losses"], "Int64")
    page.data_file("claims", records.round(6).astype(counts))


def _record(judgement: Judgement, verdict: Verdict) -> dict[str, Any]:
    """A row of claims.csv. Its numbers are those of the claim's weakest comparison."""
    note = sentences(verdict.note, *evidence.caveats_of(judgement))
    record = vars(verdict) | {"selection": judgement.selection, "note": note, "repeats": 0}
    if not judgement.findings:
        return record
    deciding, words = judgement.ordered[0], evidence.ClaimWords(judgement)
    numbers = words.units.numbers
    record["effect"], record["low"], record["high"] = numbers(deciding.effect)
    _, record["new_rows_low"], record["new_rows_high"] = numbers(words.wider_effect(deciding))
    record["repeats"] = max(finding.repeats for finding in judgement.findings)
    if probabilities := judgement.probabilities(deciding):
        record["p_better"], record["p_equal"], record["p_worse"] = probabilities
    if len(deciding.set_means) > 1:
        record["median"] = words.units.shown(deciding.median)
        if deciding.comparison.rival:
            record["wins"], record["ties"], record["losses"] = deciding.wins_ties_losses
    return record


def _comparison_rows(judgement: Judgement, number: int) -> Iterator[dict[str, object]]:
    words = evidence.ClaimWords(judgement)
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
