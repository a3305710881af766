"""The tables that `linsep list datasets` prints."""

from linsep.data.catalogue.entries import ENTRIES, SUITES, NamedSet

DATASET_HEADER = ["name", "rows", "features", "suites", ""]
SUITE_HEADER = ["suite", "sets", "rows", ""]

_PURPOSES = {
    "binary": "Two classes, for ranking classifiers",
    "imbalanced": "A rare class, from 1:5 to 1:130",
    "multiclass": "3 to 19 classes",
    "ulstsvm": "The sets of the ULSTSVM paper",
}


def dataset_rows() -> list[list[str]]:
    rows = []
    for name, entry in ENTRIES.items():
        sizes = [f"{size:,}" for size in entry.table.shape] if entry.table else ["", ""]
        suites = ", ".join(suite for suite, names in SUITES.items() if name in names)
        rows.append([name, *sizes, suites, _description(entry)])
    return rows


def suite_rows() -> list[list[str]]:
    rows = []
    for suite, names in SUITES.items():
        sizes = [table.shape[0] for name in names if (table := ENTRIES[name].table)]
        span = f"{min(sizes):,} to {max(sizes):,}"
        rows.append([f"suite:{suite}", str(len(names)), span, _PURPOSES[suite]])
    return rows


def _description(entry: NamedSet) -> str:
    if entry.table is None:
        return entry.about
    text = f"{entry.table.title}: {entry.about}" if entry.about else entry.table.title
    return f"{text} (downloaded on first use)" if entry.table.download else text
