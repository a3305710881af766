"""`linsep predict`."""

import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from linsep.cli.options import DataFolder, Folder, Yes
from linsep.cli.reading import COLUMN_OPTIONS, FOLD_OPTIONS, spec_of, with_reading_options
from linsep.cli.rerun import ask_to_run
from linsep.common.errors import InputError


@with_reading_options(*FOLD_OPTIONS, *COLUMN_OPTIONS)
def predict(
    folder: Folder,
    rows: Annotated[Path, Argument(metavar="DATA", help="A file of new rows.")],
    reading: dict[str, Any],
    out: Annotated[
        Path | None, Option(metavar="FILE", help="A CSV file to write. Default: standard output.")
    ] = None,
    dataset: Annotated[str | None, Option(help="The data set to train on, if several.")] = None,
    algorithm: Annotated[str | None, Option(help="A label. Default: the best.")] = None,
    data: DataFolder = None,
    yes: Yes = False,
) -> None:
    """Label new rows with the best method of a finished run.

    The new rows are read as the training data was, unless an option says otherwise.
    """
    from linsep.api.labelling import label_rows, refuse_other_file, save_labels
    from linsep.api.winner import winner_of
    from linsep.data.new_rows import read_new_rows
    from linsep.store.csv_text import write_csv

    if not rows.is_file():
        raise InputError(f"{rows}: no such file. Name the file that holds the new rows.")
    given = spec_of(rows.absolute().as_posix(), reading)
    if out is not None and (out.is_dir() or out.suffix.lower() not in (".csv", ".txt", "")):
        raise InputError(f"--out {out}: the labels are written as CSV. Name a .csv file.")
    if out is not None:
        refuse_other_file(out, rows)
    winner = winner_of(folder, dataset, algorithm, data, lambda code: ask_to_run(code, folder, yes))
    print(f"Using {winner.account}", file=sys.stderr)
    new_rows = read_new_rows(rows, winner.planned.dataset, winner.planned.entry, given)
    for note in new_rows.attrs["notes"]:
        print(note, file=sys.stderr)
    labelled = label_rows(winner, new_rows)
    if "score" in labelled:
        print(f"A higher score speaks for '{winner.planned.dataset.classes[1]}'.", file=sys.stderr)
    if out is None:
        write_csv(labelled, sys.stdout)
        return
    save_labels(labelled, out)
    print(f"Wrote {len(labelled):,} rows to {out}.", file=sys.stderr)
