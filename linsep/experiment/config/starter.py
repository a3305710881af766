"""The commented config that `linsep init` writes for a user's data."""

import json
from typing import Any

from linsep.data.dataset import Dataset

MOST_ROWS_FOR_EXACT_KERNELS = 3000


def starter_config(entry: dict[str, Any], datasets: list[Dataset]) -> str:
    """`entry` names the data as the config will. Folds and kernels are chosen to suit it."""
    rarest = min(int(dataset.class_counts.min()) for dataset in datasets)
    folds = 10 if datasets[0].score_on_training else max(2, min(10, rarest))
    inner_folds = 3 if datasets[0].score_on_training else min(3, rarest - -(-rarest // folds))
    tuning = ", grid: {}" if inner_folds < 2 else ""
    if max(len(dataset.y) for dataset in datasets) > MOST_ROWS_FOR_EXACT_KERNELS:
        methods = [
            f"  - {{name: lstsvm, label: LSTSVM (linear), params: {{kernel: linear}}{tuning}}}",
            f"  - {{name: lstsvm, label: LSTSVM (RBF), params: {{n_centers: 300}}{tuning}}}",
        ]
    else:
        methods = [
            f"  - {{name: {name}, label: {name.upper()}{tuning}}}" for name in ("lstsvm", "svm")
        ]
    if len(datasets) == 1 and "path" in entry:
        entry = {"label": datasets[0].label} | entry
    if len(datasets) == 1 and len(datasets[0].classes) == 2:
        entry = {"positive": datasets[0].classes[1]} | entry
    order = ("name", "path", "label", "positive")
    keys = [f"{key}: {json.dumps(entry[key], ensure_ascii=False)}" for key in order if key in entry]
    return _TEMPLATE.format(
        data="\n    ".join(keys),
        methods="\n".join(methods),
        folds=folds,
        inner_folds=max(inner_folds, 2),
    )


_TEMPLATE = """\
# A linsep experiment. Start it with `linsep run` and this file's name.
# Paths are relative to this file. Results go to results/<this file's stem>.

datasets:
  - {data}
    # drop: [id]          # columns to leave out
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
