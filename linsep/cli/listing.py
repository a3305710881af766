"""The commands that show what linsep has: `list`, `schema` and `cache`."""

import math
from enum import StrEnum
from typing import Annotated, Literal

from typer import Argument, Option

from linsep.common.relative import magnitude


class Kind(StrEnum):
    algorithms = "algorithms"
    datasets = "datasets"
    configs = "configs"


def list_(kind: Kind) -> None:
    """List the built-in algorithms, data sets or configs."""
    if kind is Kind.algorithms:
        _print_algorithms()
        return
    from linsep.cli.console import plain_console, table

    if kind is Kind.datasets:
        from linsep.data.catalogue import listing

        plain_console().print(table(listing.DATASET_HEADER, listing.dataset_rows(), 5), "")
        plain_console().print(table(listing.SUITE_HEADER, listing.suite_rows(), 4))
        return
    from linsep.common.locations import shipped_configs
    from linsep.config.source import Source

    values = {name: Source.of(path).values for name, path in shipped_configs().items()}
    rows = [[name, _first_sentence(v.get("description", ""))] for name, v in values.items()]
    plain_console().print(table(["name", ""], rows, 2))


def schema() -> None:
    """Print the JSON Schema of configs, for editors."""
    import json

    from linsep.config.checking import json_schema

    print(json.dumps(json_schema(), indent=1))


def cache(
    action: Annotated[Literal["show", "clear"], Argument(help="What to do.")] = "show",
    downloads: Annotated[
        bool, Option("--downloads", help="With clear: delete downloaded data too.")
    ] = False,
) -> None:
    """Show or clear the cache of finished tasks, compiled code and downloads."""
    from linsep.common.locations import cache_folder
    from linsep.execute.cache import DOWNLOADS, cached_files, delete

    print(f"Cache: {cache_folder()} (LINSEP_CACHE moves it)")
    for kind, files in cached_files().items():
        line = f"  {len(files):,} {kind}, {sum(f.stat().st_size for f in files) / 1e6:.1f} MB"
        if action == "clear" and (downloads or kind != DOWNLOADS):
            delete(files)
            line += ": deleted"
        print(line)
    if action == "show":
        print("`linsep cache clear` deletes all but the downloads; with --downloads, those too.")


def _print_algorithms() -> None:
    from linsep.algorithms.contract import default_grid_of
    from linsep.algorithms.registry import ALGORITHMS, algorithm_class

    for name in ALGORITHMS:
        estimator = algorithm_class(name)()
        params = ", ".join(f"{key}={value}" for key, value in estimator.get_params(False).items())
        grid = default_grid_of(estimator)
        axes = ", ".join(f"{key}: {_axis(values)}" for key, values in grid.items())
        print(f"{name} ({type(estimator).__name__}): {_first_sentence(estimator.__doc__ or '')}")
        print(f"    params: {params}\n    grid: {{{axes}}}\n")


def _first_sentence(text: str) -> str:
    return " ".join(text.strip().partition("\n\n")[0].split()).partition(". ")[0].rstrip(".")


def _axis(values: list[object]) -> str:
    """One axis of a grid, as a config would write it."""
    sizes = [magnitude(value) or 0 for value in values]
    if len(sizes) > 4 and min(sizes) > 0:
        for base, step in ((2, 1), (2, 0.5), (2, 2), (10, 1)):
            first = round(2 * math.log(sizes[0], base)) / 2
            powers = [first + step * k for k in range(len(sizes))]
            if all(
                math.isclose(s, base**p, rel_tol=0.01) for s, p in zip(sizes, powers, strict=True)
            ):
                steps = "" if step == 1 else f" step {step}"
                unit = " * scale" if isinstance(values[0], str) else ""
                return f"{base}^{first:g}..{base}^{powers[-1]:g}{steps}{unit}"
    return f"[{', '.join(map(str, values))}]"
