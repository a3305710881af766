"""`linsep paper`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from linsep.cli.options import DataFolder, Folder
from linsep.cli.report import Methods
from linsep.common.errors import InputError, printable
from linsep.common.wording import listed

Out = Annotated[Path | None, Option(metavar="DIR", help="Default: paper/ in the run's folder.")]
WithData = Annotated[bool, Option("--with-data", help="Put your own data files in the zip.")]


def paper(
    folder: Folder,
    out: Out = None,
    methods: Methods = None,
    with_data: WithData = False,
    data: DataFolder = None,
) -> None:
    """Write a run as a LaTeX paper, with a zip for the referee."""
    from linsep.api.paper import SUPPLEMENT_FILE, write_paper

    if data and not with_data:
        raise InputError("--data says where the files for --with-data are. Pass both, or neither.")
    written = write_paper(folder, out, methods, with_data, data)
    engine, supplement = written.manuscript.engine, written.supplement
    lines = [
        f"Paper: {written.folder / 'paper.tex'}",
        f"Compile it there: {engine} paper && bibtex paper && {engine} paper && {engine} paper",
        f"For the referee: {written.folder / SUPPLEMENT_FILE}",
    ]
    if supplement.withheld:
        lines.append(
            f"The zip leaves out your data, which a rerun needs: {listed(supplement.withheld, 6)}. "
            "--with-data puts it in."
        )
    if supplement.with_paths:
        lines.append(f"Check {listed(supplement.with_paths)} in the zip: a path of yours is in it.")
    if unknown := written.manuscript.bibliography.unknown:
        lines.append(f"Not cited, since linsep has no BibTeX entry: {listed(unknown)}.")
    if untitled := written.manuscript.bibliography.untitled:
        lines.append(f"Complete these in references.bib, which lack a title: {listed(untitled)}.")
    if not written.has_details:
        lines.append(f"{folder} has no details.json.gz, so figures that need it are left out.")
    print(printable("\n".join(lines)))
