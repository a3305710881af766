"""How the searches for a plane ended: outcome, steps, margin, and Vapnik's bound."""

import pandas as pd

from linsep.analysis.results import Results
from linsep.report.page import Page
from linsep.store.run import NOISE_COLUMNS, StoredRun
from linsep.wording import MISSING, SELECTION_TITLES, fixed, percent, significant

OUTCOMES = ("converged", "no_solution", "out_of_steps")
MEDIANS = ["steps", "margin", "removed_rows"]
MEANS = ["error_bound", "error_estimate", "test_error"]
FOLD_ABOVE = 30  # rows


def add(page: Page, results: Results) -> None:
    fits = _fits(results.run)
    if fits.empty:
        return
    selection = "nested" if (fits["selection"] == "nested").any() else "best_on_test"
    summary = _summary(fits[fits["selection"] == selection])

    page.heading("Separating hyperplanes")
    page.text(
        "A search converges, proves that no plane with a usable margin exists, or runs out of "
        "steps, which decides nothing. The margin is the least distance of a training row from the "
        "plane, after scaling; it is negative if a row is on the wrong side. Steps are each "
        "method's own, and do not compare across methods."
    )
    if summary["fallback"].any():
        page.text(
            "Where a search for a hard margin failed, a soft-margin plane predicted instead. Those "
            "fits' scores and margins are that plane's, and say nothing of the method named."
        )
    if summary["error_bound"].notna().any():
        page.text(
            "The bound is Vapnik's (11.2) on the error probability, at 95% confidence, from the "
            "training rows alone; the estimate is its tighter 1979 form, which guarantees nothing. "
            "Both are reconstructions, and assume test rows drawn like the training rows."
        )
    shown = _shown(summary)
    page.table(
        "hyperplanes",
        "Counts of fits; medians of steps, margin and rows removed; means of the errors, in "
        f"percent. Selection: {SELECTION_TITLES[selection]}.",
        shown.columns,
        shown.to_numpy(),
        data=summary,
        folded=len(shown) > FOLD_ABOVE,
    )


def _fits(run: StoredRun) -> pd.DataFrame:
    """A row for each fit that told how its search ended."""
    on_training = {d.name for d in run.info.datasets if d.scheme == "training"}
    keys = run.scores[["dataset", "algorithm", *NOISE_COLUMNS, "selection"]].to_dict("records")
    fits = []
    for key, details in zip(keys, run.details, strict=True):
        facts = details.get("diagnostics", {})
        if facts.get("outcome") not in OUTCOMES:
            continue
        fit = key | {name: facts.get(name) for name in MEDIANS + MEANS}
        fit |= {outcome: facts["outcome"] == outcome for outcome in OUTCOMES}
        fit["fallback"] = bool(facts.get("fallback"))
        if (confusion := details.get("confusion")) and key["dataset"] not in on_training:
            right = sum(row[index] for index, row in enumerate(confusion))
            fit["test_error"] = 1 - right / sum(map(sum, confusion))
        fits.append(fit)
    return pd.DataFrame(fits)


def _summary(fits: pd.DataFrame) -> pd.DataFrame:
    rules = dict.fromkeys([*OUTCOMES, "fallback"], "sum")
    rules |= dict.fromkeys(MEDIANS, "median") | dict.fromkeys(MEANS, "mean")
    numbers = fits.astype(dict.fromkeys(MEDIANS + MEANS, float))
    groups = numbers.groupby(["dataset", "algorithm", *NOISE_COLUMNS], sort=False, dropna=False)
    return groups.agg(rules).reset_index()


def _shown(summary: pd.DataFrame) -> pd.DataFrame:
    """The summary as text, without the columns that would say nothing."""
    shown = pd.DataFrame({"data set": summary["dataset"], "method": summary["algorithm"]})
    for column in NOISE_COLUMNS:
        if summary[column].nunique() > 1:
            shown[column.replace("_", " ")] = summary[column].map(
                percent if column == "noise_share" else str
            )
    for outcome in OUTCOMES:
        shown[outcome.replace("_", " ")] = summary[outcome]
    if summary["fallback"].any():
        shown["soft margin"] = summary["fallback"]
    shown["steps"] = summary["steps"].map(_count)
    shown["margin"] = (summary["margin"] + 0.0).map(significant)  # no −0
    shown["rows removed"] = summary["removed_rows"].map(_count)
    for title, column in zip(("bound", "estimate", "test error"), MEANS, strict=True):
        shown[title] = (100 * summary[column]).map(fixed)
    return shown.loc[:, (shown != MISSING).any()]


def _count(value: float) -> str:
    return MISSING if pd.isna(value) else f"{value:,.0f}"
