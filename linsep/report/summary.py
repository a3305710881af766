"""What a reader must learn before any table: who leads, and what went wrong."""

from collections import Counter

from linsep.analysis.intervals import ALPHA, DIGITS
from linsep.analysis.ranking import Standing
from linsep.analysis.results import Results
from linsep.metrics import METRICS
from linsep.report.score_tables import conditions
from linsep.wording import counted, fixed, listed, shortened

_MAX_FAILURES = 8


def leader(standing: Standing) -> str:
    """Who has the highest mean, and whom it is shown to beat."""
    if len(standing.labels) < 2 or not standing.complete:
        return ""
    if standing.repeated == standing.complete:
        return ""  # a mean over protocols for one data set says nothing
    means, sets = standing.overall.round(DIGITS), standing.complete
    best = [label for label, mean in zip(standing.labels, means, strict=True) if mean == max(means)]
    where = f"on {sets[0]}" if len(sets) == 1 else f"over {len(sets)} sets"
    text = (
        f"{listed(best)} {'has' if len(best) == 1 else 'share'} the highest mean "
        f"{METRICS[standing.metric].title} {where}{conditions(standing)}: "
        f"{fixed(100 * max(means))}%."
    )
    pairs = standing.pairs_within_sets if len(sets) == 1 else standing.pairs_over_sets
    tested = [pair for pair in pairs if pair.first == best[0] and pair.p_holm >= 0]
    if len(best) > 1 or not tested:
        return text
    if beaten := [pair.second for pair in tested if pair.p_holm < ALPHA]:
        only = " only" * (len(beaten) < len(standing.labels) - 1)
        return f"{text} Its lead is significant over {listed(beaten)}{only}."
    return f"{text} Its lead is not significant over any other method."


def failures(results: Results) -> list[str]:
    scores = results.run.scores
    failed = scores[scores["status"] != "ok"]
    lines = [
        f"Failed: {label} on {listed(rows['dataset'].unique(), 5)} "
        f"({counted(len(rows), 'row')} of scores.csv): {shortened(status, 240)}"
        for (label, status), rows in failed.groupby(["algorithm", "status"], sort=False)
    ]
    if len(lines) > _MAX_FAILURES:
        more = counted(len(lines) - _MAX_FAILURES, "more kind")
        return [*lines[:_MAX_FAILURES], f"{more} of failure are in the status column."]
    return lines


def cautions(results: Results) -> list[str]:
    """Scores that stand, though something on the way to them fell short."""
    scores = results.run.scores
    done = scores[scores["status"] == "ok"]
    fits = Counter(done["algorithm"])
    unconverged = Counter(done["algorithm"][~done["converged"].astype(bool)])
    lines = []
    if unconverged:
        counts = [f"{label} {count:,} of {fits[label]:,}" for label, count in unconverged.items()]
        lines.append(f"Fits that did not converge, scored as they were: {listed(counts)}.")
    skipped = Counter(done["algorithm"][done["cells_failed"] > 0])
    if skipped:
        counts = [f"{label} {count:,} of {fits[label]:,}" for label, count in skipped.items()]
        errors = (
            details["cell_error"] for details in results.run.details if "cell_error" in details
        )
        example = "".join(f" The first error: {shortened(e, 200)}" for e in [next(errors, "")] if e)
        lines.append(f"Searches that skipped a failed cell: {listed(counts)}.{example}")
    return lines
