"""`linsep list` and `linsep schema`."""

import math
from enum import StrEnum
from typing import Any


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

        plain_console().print(table(listing.DATASET_HEADER, listing.dataset_rows(), 2), "")
        plain_console().print(table(listing.SUITE_HEADER, listing.suite_rows(), 2))
        return
    from linsep.config.source import Source
    from linsep.locations import shipped_configs

    values = {name: Source.of(path).values for name, path in shipped_configs().items()}
    rows = [[name, _first_sentence(v.get("description", ""))] for name, v in values.items()]
    plain_console().print(table(["name", ""], rows, 2))


def schema() -> None:
    """Print the JSON Schema of configs, for editors."""
    import json

    from linsep.config.checking import json_schema

    print(json.dumps(json_schema(), indent=1))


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


def _axis(values: list[Any]) -> str:
    """As a config would write it."""
    if len(values) > 4 and all(isinstance(value, int | float) and value > 0 for value in values):
        for base in (2, 10):
            first = round(math.log(values[0], base))
            if all(math.isclose(value, base ** (first + k)) for k, value in enumerate(values)):
                return f"{base}^{first}..{base}^{first + len(values) - 1}"
    return f"[{', '.join(map(str, values))}]"
