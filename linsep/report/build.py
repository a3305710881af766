"""Everything in a run's folder that can be made again from its stored scores."""

from pathlib import Path

from linsep.report.page import Page
from linsep.report.results import Results
from linsep.report.score_tables import has_few_settings
from linsep.report.sections import (
    batches,
    boundaries,
    errors,
    hyperplanes,
    noise,
    parameters,
    protocol,
    rounds,
    scores,
    sensitivity,
    statistics,
    timing,
    verdicts,
)
from linsep.store.run import StoredRun


def write_report(run: StoredRun, folder: Path) -> None:
    results = Results(run)
    folder.mkdir(parents=True, exist_ok=True)
    with Page(run.info["name"], folder) as page:
        first = (scores, noise) if has_few_settings(results) else (noise, scores)
        for section in (verdicts, *first):
            section.add(page, results)
        batches.add(page, run)
        for section in (statistics, timing, boundaries):
            section.add(page, results)
        hyperplanes.add(page, run)
        for section in (parameters, sensitivity, errors, rounds, protocol):
            section.add(page, results)
