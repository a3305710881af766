"""The commented config that `linsep init` writes for a user's data."""

import json
import math
from typing import Any

from linsep.data.dataset import Dataset

MAX_ROWS_FOR_EXACT_KERNELS = 3000


def starter_config(entry: dict[str, Any], datasets: list[Dataset]) -> str:
    """`entry` names the data as the config will. Folds and kernels are chosen to suit it."""
    folds, inner_folds = map(min, zip(*map(_fold_counts, datasets), strict=True))
    if max(len(dataset.y) for dataset in datasets) > MAX_ROWS_FOR_EXACT_KERNELS:
        methods = [
            "name: lstsvm, label: LSTSVM (linear), params: {kernel: linear}",
            "name: lstsvm, label: LSTSVM (RBF), params: {n_centers: 300}",
        ]
    else:
        methods = ["name: lstsvm, label: LSTSVM", "name: svm, label: SVM"]
    tuning = ", grid: {}" * (inner_folds < 2)
    return _TEMPLATE.format(
        data="\n    ".join(f"{k}: {json.dumps(v, ensure_ascii=False)}" for k, v in entry.items()),
        methods="\n".join(f"  - {{{method}{tuning}}}" for method in methods),
        folds=folds,
        inner_folds=max(inner_folds, 2),
    )


def _fold_counts(dataset: Dataset) -> tuple[int, int]:
    """The most folds, up to the usual 10 and 3 inner ones, that the data can bear."""
    if dataset.score_on_training:
        return 10, 3
    fewest = int(dataset.class_counts.min())
    if dataset.groups is not None:
        fewest = min(fewest, int(dataset.groups.max()) + 1)
    folds = max(2, min(10, fewest))
    return folds, min(3, fewest - math.ceil(fewest / folds))


_TEMPLATE = """\
# A linsep experiment. Start it with `linsep run` and this file's name.
# Paths are relative to this file. Results go to results/<this file's stem>.

datasets:
  - {data}
    # label: outcome      # by name or position; default: the last column
    # positive: ill       # the class that F1 speaks of; default: the rarer
    # drop: [notes]       # columns to leave out
    # groups: hospital    # rows that share this column's value stay in one fold

algorithms:               # `linsep list algorithms` shows parameters and default grids
{methods}
  # Your own scikit-learn-style classifier. A config that names a file runs its code.
  # - name: my_method.py:MyClassifier
  #   label: Mine
  #   grid: {{C: 2^-7..2^7}}

# noise: {{kind: gaussian, share: 40%}}   # on training rows; or uniform, label, outlier
validation: {{folds: {folds}, inner_folds: {inner_folds}, repeats: 1}}
search: {{budget: 30}}      # cells tried in each search; `all` is the whole grid
metrics: [accuracy, f1]   # the first picks the parameters
seed: 0
"""
