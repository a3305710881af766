"""`linsep stats`: ranks and tests for any table of scores."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from linsep.cli.reading import spec_of


def stats(
    table: Annotated[
        Path, Argument(metavar="TABLE", help="Data sets in rows, and methods in columns.")
    ],
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Write a page, tables and the diagram here.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
    lower_is_better: Annotated[
        bool | None, Option("--lower-is-better/--higher-is-better", help="Default: higher.")
    ] = None,
    transpose: Annotated[bool, Option("--transpose", help="The methods are in rows.")] = False,
    drop: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="Leave this out. Repeatable.")
    ] = None,
    delimiter: Annotated[str | None, Option(metavar="MARK", help="Between cells.")] = None,
    decimal: Annotated[str | None, Option(metavar="MARK", help="A point or a comma.")] = None,
    encoding: Annotated[str | None, Option(metavar="NAME", help="Such as cp1252.")] = None,
    sheet: Annotated[str | None, Option(metavar="NAME", help="A workbook's sheet.")] = None,
) -> None:
    """Give ranks, tests and the critical-difference diagram for a table of scores."""
    from linsep.api.elsewhere.score_table import table_stats
    from linsep.cli.console import plain_console
    from linsep.report.render.console import print_table
    from linsep.store.publish import write_outputs

    reading = {"delimiter": delimiter, "decimal": decimal, "encoding": encoding, "sheet": sheet}
    spec = spec_of(str(table), {"path": table, "header": True, "drop": drop or [], **reading})
    found = table_stats(table, spec, lower_is_better, transpose)
    if out is not None:
        write_outputs(out, "stats", found.write)
    if as_json:
        print(json.dumps(found.as_json(), indent=1))
        return
    print(*found.lines, sep="\n")
    for each in found.tables():
        if not each.folded:
            print_table(each, plain_console())
    if out is None:
        print("\nFor the diagram, every pair and LaTeX tables, add --out DIR.")
    else:
        print(f"\nReport: {out / 'report.html'}")
