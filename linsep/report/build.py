"""Everything in a run's folder that can be made again from its stored scores."""

from pathlib import Path

from linsep.analysis.results import Results
from linsep.report.page import Page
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
    first = (scores, noise) if has_few_settings(results) else (noise, scores)
    overview = (verdicts, *first, batches, statistics, timing)
    detail = (boundaries, hyperplanes, parameters, sensitivity, errors, rounds, protocol)
    with Page(run.info.name, folder) as page:
        for section in (*overview, *detail):
            section.add(page, results)
