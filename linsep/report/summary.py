"""What a reader must learn before any table: who leads, and what went wrong."""

from collections import Counter

from linsep.analysis.intervals import DIGITS
from linsep.analysis.ranking import Ranking
from linsep.analysis.results import Results
from linsep.common.metrics import METRICS
from linsep.common.wording import counted, fixed, listed, shortened
from linsep.report.view import conditions

_MAX_FAILURES = 8


def leader(ranking: Ranking) -> str:
    """Who has the highest mean, and whom it is shown to beat."""
    if len(ranking.labels) < 2 or not ranking.complete:
        return ""
    if ranking.independent_sets == 1 < len(ranking.complete):
        return ""  # a mean over protocols for one data set says nothing
    means, sets = ranking.mean_scores.round(DIGITS), ranking.complete
    best = [label for label, mean in zip(ranking.labels, means, strict=True) if mean == max(means)]
    where = f"on {sets[0]}" if len(sets) == 1 else f"over {len(sets)} sets"
    text = (
        f"{listed(best)} {'has' if len(best) == 1 else 'share'} the highest mean "
        f"{METRICS[ranking.metric].title} {where}{conditions(ranking)}: "
        f"{fixed(100 * max(means), ranking.results.run.info.config.report.decimals)}%."
    )
    pairs = ranking.pairs_within_sets if len(sets) == 1 else ranking.pairs_over_sets
    tested = [pair for pair in pairs if pair.first == best[0] and pair.p_holm >= 0]
    if len(best) > 1 or not tested:
        return text
    beaten = [pair.second for pair in tested if pair.p_holm < ranking.alpha]
    rest = [label for label in ranking.labels if label not in (*best, *beaten)]
    if not beaten:
        return f"{text} Its lead is not significant over any other method."
    if not rest:
        return f"{text} Its lead is significant over every other method."
    over = f"all but {listed(rest)}" if len(rest) < len(beaten) else f"{listed(beaten)} only"
    return f"{text} Its lead is significant over {over}."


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
    """Scores that stand, though something on the way to them fell short or was done elsewhere."""
    scores = results.run.scores
    done = scores[scores["status"] == "ok"]
    fits = Counter(done["algorithm"])
    errors = (details["cell_error"] for details in results.run.details if "cell_error" in details)
    lines = []
    for what, flagged in {
        "Fits that did not converge, scored as they were": done["converged"] == 0,
        "Final models that answered one class, scored as they were": done["collapsed"] == 1,
        "Searches that skipped a failed parameter setting": done["cells_failed"] > 0,
    }.items():
        if counts := Counter(done["algorithm"][flagged]):
            each = (f"{label} {count:,} of {fits[label]:,}" for label, count in counts.items())
            lines.append(f"{what}: {listed(each)}.")
    if error := next(errors, ""):
        lines.append(f"The first error in a search: {shortened(error, 200)}")
    origins: dict[str, list[str]] = {}
    for label, method in results.methods.items():
        if method.taken_from:
            origins.setdefault(method.taken_from, []).append(label)
    return lines + [
        f"The scores of {listed(labels)} come from {origin}, and were not computed by this run."
        for origin, labels in origins.items()
    ]
