"""Which class is the positive one."""

from dataclasses import replace

import numpy as np

from linsep.common.errors import InputError, suggest
from linsep.data.columns.spelling import spelling_key
from linsep.data.dataset import Dataset


def with_positive(dataset: Dataset, chosen: list[int] | None) -> Dataset:
    """Code the chosen classes as 1 and the rest as 0. Of two classes, the default is the rarer."""
    classes, counts = dataset.classes, dataset.class_counts
    if chosen is None:
        if len(classes) > 2:
            return dataset
        chosen = [int(counts[1] <= counts[0])]
    others = [name for position, name in enumerate(classes) if position not in chosen]
    positive_name = " + ".join(classes[position] for position in chosen)
    negative_name = others[0] if len(others) == 1 else "rest"
    if len(others) > 1 and spelling_key(positive_name) == "rest":
        negative_name = "others"
    y = np.isin(dataset.y, chosen).astype(np.int64)
    return replace(dataset, y=y, classes=(negative_name, positive_name))


def find_classes(named: str | list[str], classes: tuple[str, ...], source: str) -> list[int]:
    """The positions of the classes that `positive:` names."""
    names = [named] if isinstance(named, str) else named
    loose = {spelling_key(name): position for position, name in enumerate(classes)}
    known = {
        name: classes.index(name) if name in classes else loose.get(spelling_key(name), -1)
        for name in names
    }
    if unknown := [name for name in names if known[name] < 0]:
        raise InputError(
            *(
                f"{source}: positive: there is no class '{name}'. {suggest(name, classes)}"
                for name in unknown
            )
        )
    chosen = sorted(set(known.values()))
    if not 0 < len(chosen) < len(classes):
        raise InputError(
            f"{source}: positive: name at least one class, and leave at least one out."
        )
    return chosen
