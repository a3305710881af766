"""The data sets that have names."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Entry:
    description: str
    positive: str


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


def catalogue_entries() -> dict[str, str]:
    return {name: entry.description for name, entry in EMBEDDED.items()}
