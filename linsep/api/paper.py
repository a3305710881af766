"""Writing a run's paper. It fits no model and runs no user's code."""

from pathlib import Path
from typing import NamedTuple

from linsep.analysis.within_set import needs_jackknife
from linsep.api.folders import labels_in
from linsep.api.paper_supplement import Supplement, supplement_of
from linsep.report.page import write_files
from linsep.report.paper.document import Manuscript, manuscript
from linsep.store.publish import open_run, write_outputs

PAPER_FOLDER, SUPPLEMENT_FILE = "paper", "supplement.zip"


class WrittenPaper(NamedTuple):
    folder: Path
    manuscript: Manuscript
    supplement: Supplement
    has_details: bool


def write_paper(
    folder: Path,
    out: Path | None = None,
    methods: str | None = None,
    with_data: bool = False,
    data: Path | None = None,
) -> WrittenPaper:
    """`methods` lists the labels to show. `data` is where the files for `with_data` are now."""
    run, out = open_run(folder), out or folder / PAPER_FOLDER
    if run.info.config.claims and any(map(needs_jackknife, run.info.datasets)):
        run.require_details("judging claims on fixed or pooled test rows")
    labels = [method.label for method in run.info.algorithms]
    chosen = [] if methods is None else labels_in(methods, labels, folder)
    supplement = supplement_of(run, folder, with_data, data)
    # Two runs of one config have one name, and then only their folders tell their labels apart.
    text = manuscript(run, chosen, "-".join(dict.fromkeys([run.info.name, folder.resolve().name])))

    def fill(staging: Path) -> None:
        write_files(text.files.items(), staging)
        supplement.write(staging / SUPPLEMENT_FILE)

    write_outputs(out, "paper", fill)
    return WrittenPaper(out, text, supplement, run.has_details)
