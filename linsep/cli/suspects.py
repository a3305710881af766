"""`linsep suspects`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from linsep.cli.reading import load_one, with_reading_options

if TYPE_CHECKING:
    import pandas as pd

    from linsep.api.suspects import LabelCheck

_ROWS_SHOWN = 20


@with_reading_options()
def suspects(
    data: Annotated[str, Argument(metavar="DATA", help="A data file, or a catalogue name.")],
    reading: dict[str, Any],
    out: Annotated[
        Path | None, Option(metavar="CSV", help="Write the whole list to this file.")
    ] = None,
    every_row: Annotated[
        bool, Option("--all", help="Rank every row, and not only the suspects.")
    ] = False,
) -> None:
    """List the rows whose labels are most likely wrong. DATA is never changed."""
    from linsep.api.suspects import check_labels
    from linsep.common.wording import counted
    from linsep.data.spec import FILE_KEYS
    from linsep.store.csv_text import csv_bytes
    from linsep.store.out_file import check_out, write_out

    spec, dataset = load_one(data, reading)
    if out is not None:
        inputs = [Path(path) for key in FILE_KEYS if (path := getattr(spec, key))]
        check_out(out, "suspects", inputs, column="suggested")
    print(
        f"{dataset.name}: checking '{dataset.label}' in {counted(len(dataset.y), 'row')}.",
        *(f"- {note}" for note in dataset.notes),
        sep="\n",
        flush=True,
    )
    check = check_labels(dataset)
    listed = check.table if every_row else check.suspects
    if out is not None:
        write_out(out, "suspects", csv_bytes(listed))
    _print_finding(check)
    if len(listed):
        _print_rows(listed.head(_ROWS_SHOWN))
    if out is not None:
        print(f"Wrote {counted(len(listed), 'row')} to {out}.")
    elif len(listed) > _ROWS_SHOWN:
        print(f"These are the first {_ROWS_SHOWN} of {len(listed):,}. --out CSV writes them all.")


def _print_finding(check: "LabelCheck") -> None:
    from linsep.common.wording import counted

    agreement, disputed = 1 - check.disputed.mean(), counted(int(check.disputed.sum()), "row")
    print(
        f"Predicted from the other rows, {agreement:.1%} of the labels come out as given. The"
        f" commonest class has {check.constant_agreement:.1%} of the rows."
    )
    if not check.disputed.any():
        print("Nothing stands out.")
    elif not check.stands_out:
        print(
            f"Nothing stands out. Another class is likelier for {disputed}, but only near a"
            " boundary, where that is usual. --all ranks every row."
        )
    else:
        print(f"Another class is likelier for {disputed}. A rare but true case looks the same.")
        if agreement <= check.constant_agreement + 0.01:
            print("The features hardly predict these labels, so the list says little.")


def _print_rows(rows: "pd.DataFrame") -> None:
    from linsep.cli.console import plain_console, table
    from linsep.common.wording import one_line

    rows = rows.dropna(axis="columns", how="all").fillna("")
    rows["probability"] = rows["probability"].map("{:.2f}".format)
    values = [[one_line(value) for value in row] for row in rows.itertuples(index=False)]
    print()
    plain_console().print(table([*map(one_line, rows.columns)], values, rows.shape[1] - 1))
    print("\n`probability` is the chance of a label other than the given one, for a row like this.")
