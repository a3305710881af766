"""One entry for each data set, from the entries that a config lists."""

from pathlib import Path

from linsep.config.schema import Config, Data, Folds


def is_of_a_suite(entry: Data) -> bool:
    return entry.path is None and str(entry.name).lower().startswith("suite:")


def with_own_entries(found: list[tuple[int, Data, bool]], folder: Path) -> list[tuple[int, Data]]:
    """Each item is (position, entry, whether a folder, glob or suite gave it)."""

    def source_of(entry: Data) -> Path | str:
        if entry.path:
            return (folder / entry.path).resolve()
        # Under a title of its own, a built-in set is a further set beside the suite's.
        return entry.shown_name

    globbed = {source_of(entry): entry for _, entry, from_glob in found if from_glob}
    singled_out = {source_of(entry) for _, entry, from_glob in found if not from_glob}
    entries = []
    for position, entry, from_glob in found:
        if from_glob and source_of(entry) in singled_out:
            continue
        if not from_glob and (general := globbed.get(source_of(entry))):
            entry = general.model_copy(
                update={k: getattr(entry, k) for k in entry.model_fields_set}
            )
        entries.append((position, entry))
    return entries


def at_each_size(entry: Data, config: Config) -> list[Data]:
    """A list under `train_rows` makes a data set of each size."""
    if not isinstance(sizes := config.folds_of(entry).train_rows, list):
        return [entry]
    return [
        entry.model_copy(
            update={
                "title": f"{entry.shown_name}, {size:,} rows",
                "validation": (entry.validation or Folds()).model_copy(update={"train_rows": size}),
            }
        )
        for size in sizes
    ]
