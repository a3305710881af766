"""The top of the page: what was asked, what went wrong, and the verdicts. Writes claims.csv."""

from collections.abc import Sequence
from dataclasses import asdict

import pandas as pd

from linsep.analysis.ranking import Standing
from linsep.analysis.results import Results
from linsep.analysis.verdicts import Judgement, judge_claims
from linsep.report import evidence, summary
from linsep.report.page import Page
from linsep.store.csv_text import write_csv
from linsep.wording import SELECTION_TITLES

_COLUMNS = ["claim", "selection", "verdict", "evidence", "effect", "low", "high", "note"]
_BY_SET = (
    " On one set, an effect is seen if its mean is in the range, and shown or ruled out by its "
    "own interval."
)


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
        by_set = any(found.set_verdicts for each in judgements for found in each.findings)
        page.text(
            "Brackets hold 95% intervals. A claim is reproduced if its interval lies wholly in the "
            "range that it needs, not reproduced if wholly outside, and otherwise inconclusive. "
            "One with several comparisons needs them all." + _BY_SET * by_set
        )
        _add_comparisons(page, judgements, len(results.selections))
    else:
        leaders = [
            summary.leader(Standing(results, results.metrics[0], setting, results.headline))
            for setting in results.settings
        ]
        if any(leaders):
            page.heading("In short")
            page.bullets(filter(None, leaders))
    page.bullets(summary.cautions(results))

    records = []
    for judgement, verdict in zip(judgements, verdicts, strict=True):
        deciding = evidence.weakest(judgement)
        numbers = evidence.numbers(judgement, deciding.effect if deciding else None)
        effect = dict(zip(("effect", "low", "high"), numbers, strict=True))
        records.append(asdict(verdict) | effect | {"selection": judgement.selection})
    write_csv(pd.DataFrame(records, columns=_COLUMNS).round(6), page.folder / "claims.csv")


def _add_comparisons(page: Page, judgements: Sequence[Judgement], selections: int) -> None:
    rows = [
        [
            index // selections + 1,
            SELECTION_TITLES[judgement.selection],
            evidence.comparison_text(judgement, finding.comparison),
            evidence.quantity_text(judgement),
            evidence.effect_text(judgement, finding.effect),
            evidence.needs_text(judgement),
            "; ".join(filter(None, [finding.verdict, evidence.sets_text(judgement, finding)])),
        ]
        for index, judgement in enumerate(judgements)
        for finding in judgement.findings
    ]
    if len(rows) > len(judgements):
        header = ["Claim", "Selection", "Comparison", "Measure", "Effect", "Needs", "Verdict"]
        page.table("claims", "Every comparison behind the verdicts.", header, rows, folded=True)
