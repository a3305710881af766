"""The data sets that have names. docs/datasets.md gives their credit, licences and traps."""

from dataclasses import dataclass

from linsep.data.catalogue.generators import GENERATORS


@dataclass(frozen=True)
class Entry:
    description: str
    positive: str | list[str] | None = None


@dataclass(frozen=True, kw_only=True)
class Download(Entry):
    """A set whose files are listed in checksums.txt, and are joined in that order."""

    folder: str  # at UCI
    columns: tuple[str, ...]  # the label is called "class"
    delimiter: str = ","
    unused: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Gate(Entry):
    outputs: tuple[int, ...]  # for the inputs in counting order


def _series(stem: str, count: int) -> tuple[str, ...]:
    return tuple(f"{stem}_{number}" for number in range(1, count + 1))


EMBEDDED = {
    "hepatitis": Entry("Hepatitis, 155 × 19: 1 died, 2 lived", "1"),
    "wpbc": Entry("Wisconsin prognostic breast cancer, 198 × 32: R recurred, N did not", "R"),
    "bupa": Entry("BUPA liver disorders, 345 × 6: the label is a split flag, no diagnosis", "1"),
    "heart": Entry("Statlog heart disease, 270 × 13: 1 absent, 2 present", "2"),
    "sonar": Entry("Sonar, 208 × 60: M mine, R rock", "M"),
    "votes": Entry("Congressional votes of 1984, 435 × 16: party", "republican"),
    "australian": Entry("Statlog Australian credit approval, 690 × 14", "1"),
    "german": Entry("Statlog German credit, numeric form, 1000 × 24: 1 good, 2 bad", "2"),
    "breast": Entry("Wisconsin breast cancer, original, 699 × 9: 2 benign, 4 malignant", "4"),
    "pima": Entry("Pima diabetes, 768 × 8: 1 diabetes, 0 none", "1"),
}
SUITES = {"ulstsvm": tuple(EMBEDDED)}

_NUCLEUS = (
    *("radius", "texture", "perimeter", "area", "smoothness", "compactness", "concavity"),
    *("concavepoints", "symmetry", "fractaldim"),
)
DOWNLOADS = {
    "ldpa": Download(
        "Localization data for person activity, 164,860 × 4: falling or on the ground, or not",
        [
            "on all fours",
            "falling",
            "sitting on the ground",
            "standing up from sitting on the ground",
        ],
        folder="00196",
        columns=("sequence", "tag", "timestamp", "date", "x", "y", "z", "class"),
        unused=("timestamp", "date"),
    ),
    "optdigits": Download(
        "Handwritten digits, 5620 × 64, ten classes",
        folder="optdigits",
        columns=(*_series("pixel", 64), "class"),
    ),
    "vehicle": Download(
        "Statlog vehicle silhouettes, 846 × 18, four classes",
        folder="statlog/vehicle",
        columns=(*_series("shape", 18), "class"),
        delimiter=" ",
    ),
    "iris": Download(
        "Iris, 150 × 4, three classes",
        folder="iris",
        columns=("sepal_length", "sepal_width", "petal_length", "petal_width", "class"),
    ),
    "wdbc": Download(
        "Wisconsin diagnostic breast cancer, 569 × 30: B benign, M malignant",
        "M",
        folder="breast-cancer-wisconsin",
        columns=("id", "class", *(f"{k}_{n}" for k in ("mean", "se", "worst") for n in _NUCLEUS)),
        unused=("id",),
    ),
    "ionosphere": Download(
        "Ionosphere radar returns, 351 × 34: g good, b bad",
        "b",
        folder="ionosphere",
        columns=(*_series("pulse", 34), "class"),
    ),
    "banknote": Download(
        "Banknote authentication, 1372 × 4",
        "1",
        folder="00267",
        columns=("variance", "skewness", "kurtosis", "entropy", "class"),
    ),
}

GATES = {
    "and": Gate("The truth table of AND, 4 × 2", "1", outputs=(0, 0, 0, 1)),
    "or": Gate("The truth table of OR, 4 × 2", "1", outputs=(0, 1, 1, 1)),
    "not": Gate("The truth table of NOT, 2 × 1", "1", outputs=(1, 0)),
    "xor": Gate("The truth table of XOR, 4 × 2", "1", outputs=(0, 1, 1, 0)),
}

ENTRIES: dict[str, Entry] = {
    **EMBEDDED,
    **DOWNLOADS,
    **GATES,
    **{
        name: Entry(
            f"{kind.__doc__} (params: {', '.join(kind.model_fields)})",
            None if name == "rings" else "1",
        )
        for name, kind in GENERATORS.items()
    },
}


def catalogue_entries() -> dict[str, str]:
    return {name: entry.description for name, entry in ENTRIES.items()}


def catalogue_name(text: str | None) -> str | None:
    """The set that "heart", "Heart" or "suite:binary/heart" names, if any."""
    suite, slash, name = (text or "").lower().rpartition("/")
    if not slash:
        return name if name in ENTRIES else None
    members = SUITES.get(suite.removeprefix("suite:"), ()) if suite.startswith("suite:") else ()
    return name if name in members else None


def shadows_files(name: str) -> bool:
    """Whether a bare name means the catalogue's set even beside a file or folder of that name."""
    return name in ENTRIES
