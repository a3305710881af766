"""Everything in a run's folder that can be made again from its stored scores."""

from pathlib import Path

from linsep.analysis.results import Results
from linsep.report.page import Page
from linsep.report.protocols import BATCHES, CROSS_VALIDATION
from linsep.report.sections import (
    batches,
    boundaries,
    diagnostics,
    noise,
    objective,
    parameters,
    published,
    roc_and_confusion,
    scores,
    sensitivity,
    setup,
    statistics,
    timing,
    training_rows,
    verdicts,
)
from linsep.report.view import RunView
from linsep.store.run import StoredRun

# A section adds nothing where the run has nothing for it.
_SECTIONS = {
    CROSS_VALIDATION: (
        *(noise, scores, published, statistics, timing, training_rows),
        *(boundaries, diagnostics, parameters, sensitivity, roc_and_confusion, objective, setup),
    ),
    BATCHES: (noise, scores, published, batches, statistics, timing, boundaries, objective, setup),
}


def write_report(run: StoredRun, folder: Path) -> None:
    view = RunView(Results(run))
    folder.mkdir(parents=True, exist_ok=True)
    with Page(run.info.name, folder) as page:
        verdicts.add(page, view.results)
        for section in _SECTIONS[view.protocol]:
            section.add(page, view)
