"""The top of the page: what was asked, what went wrong, and the verdicts. Writes claims.csv."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from linsep.analysis.intervals import INCONCLUSIVE
from linsep.analysis.ranking import Ranking
from linsep.analysis.results import Results
from linsep.analysis.verdicts import Judgement, judge_claims
from linsep.common.wording import SELECTION_TITLES
from linsep.config.claims import NEW_ROWS, OTHER_SETS, THESE_DATA
from linsep.report import effect_words, evidence, summary
from linsep.report.page import Page
from linsep.report.verdict_blocks import HOW_TO_READ, Verdict
from linsep.store.csv_text import write_csv

_COLUMNS = [
    *["claim", "selection", "verdict", "evidence", "effect", "low", "high", "note"],
    *["about", "repeats", "next_step", "new_rows_low", "new_rows_high"],
]
_SCOPES = {
    THESE_DATA: "“These data” means these files under any seed; a thin line is the wider interval "
    "for new rows.",
    NEW_ROWS: "“New rows” means fresh rows from the same sources.",
    OTHER_SETS: "“Other sets” means data sets like these, on average.",
}
_NARROWER = "Repeats can decide the narrower claim, “about: these_data”."


def add(page: Page, results: Results) -> None:
    page.text(results.run.info.config.description or "")
    if failures := summary.failures(results):
        page.heading("Failed tasks")
        page.bullets(failures)
    judgements = judge_claims(results)
    verdicts = [evidence.verdict_of(judgement) for judgement in judgements]
    if verdicts:
        page.heading("Verdicts")
        page.verdicts(verdicts)
        scopes = dict.fromkeys(_SCOPES[judgement.about] for judgement in judgements)
        if any(j.verdict == INCONCLUSIVE and j.about != THESE_DATA for j in judgements):
            scopes[_NARROWER] = None
        page.text(" ".join([HOW_TO_READ, *scopes]))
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
    write_csv(records.round(6), page.folder / "claims.csv")


def _record(judgement: Judgement, verdict: Verdict) -> dict[str, Any]:
    note = " ".join(filter(None, [verdict.note, *evidence.caveats_of(judgement)]))
    record = vars(verdict) | {"selection": judgement.selection, "note": note, "repeats": 0}
    if judgement.findings:
        deciding = judgement.ordered[0]
        wider = evidence.wider_effect(judgement, deciding)
        record["effect"], record["low"], record["high"] = effect_words.numbers(
            judgement, deciding.effect
        )
        _, record["new_rows_low"], record["new_rows_high"] = effect_words.numbers(judgement, wider)
        record["repeats"] = max(finding.repeats for finding in judgement.findings)
    return record


def _add_comparisons(page: Page, judgements: Sequence[Judgement], selections: int) -> None:
    rows = [
        [
            index // selections + 1,
            SELECTION_TITLES[judgement.selection],
            effect_words.comparison_text(judgement, finding.comparison),
            effect_words.quantity_text(judgement),
            effect_words.effect_text(judgement, finding.effect, with_unit=True),
            effect_words.needs_text(judgement),
            finding.repeats,
            finding.verdict,
        ]
        for index, judgement in enumerate(judgements)
        for finding in judgement.findings
    ]
    if len(rows) > len(judgements):
        header = ["Claim", "Selection", "Comparison", "Measure", "Mean effect", "Needs"]
        caption = "Every comparison behind the verdicts."
        page.table("claims", caption, [*header, "Repeats", "Verdict"], rows, folded=True)
