"""What must be alike for two methods' scores on a data set to be compared, and why it is not."""

from collections.abc import Iterator
from typing import Any

from linsep.config.schema import Config, Data


def conditions_of(config: Config, entry: Data) -> dict[str, Any]:
    """By the key of the config that sets each."""
    folds, batches = config.folds_of(entry), entry.batches or config.batches
    return {
        "seed": config.seed,
        "scale": config.scale,
        "validation.folds": folds.folds,
        "validation.inner_folds": folds.inner_folds,
        "validation.train_rows": folds.train_rows,
        "search.budget": config.search.budget,
        "the first of the metrics": config.metrics[0],
        "batches": batches and batches.model_dump(mode="json", exclude={"published"}),
    }


def differences(first: dict[str, Any], second: dict[str, Any]) -> Iterator[str]:
    for key, value in first.items():
        if value != second[key]:
            is_short = len(f"{value}{second[key]}") < 120
            yield f"{key} ({value} against {second[key]})" if is_short else key
