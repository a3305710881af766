"""Made-up runs whose scores the tests choose."""

import json
from itertools import product

import numpy as np
import pandas as pd

from linsep.store.info import RunInfo
from linsep.store.run import StoredRun

GRID = {"C": [0.25, 1.0, 4.0], "sigma": [0.1, 1.0, 10.0]}


def wobble(*key):
    """A small number that depends on the key alone."""
    return np.random.default_rng(list(repr(key).encode())).normal()


def made_run(
    score,
    labels=("A", "B", "C"),
    datasets=8,
    shares=(0.0,),
    folds=10,
    batches=(0,),
    selections=("nested",),
    claims=(),
    rows=200,
    scheme="folds",
    classes=("no", "yes"),
    with_details=False,
):
    """`score(row)` gives a row's accuracy, or a mapping of any columns."""
    names = [f"set{n}" for n in range(datasets)] if isinstance(datasets, int) else list(datasets)
    records = []
    keys = product(names, labels, shares, selections, range(folds), batches)
    for dataset, label, share, selection, fold, batch in keys:
        row = {
            "dataset": dataset,
            "algorithm": label,
            "noise_kind": "gaussian",
            "noise_share": share,
            "noise_scale": 1.0,
            "noise_on_test": False,
            "noise_rounded": False,
            "noise_classes": "all",
            "repeat": 0,
            "fold": fold,
            "batch": batch,
            "selection": selection,
        }
        given = score(row)
        row |= {
            "accuracy": np.nan,
            "fit_seconds": 0.01,
            "params": json.dumps({"C": 4.0, "sigma": 1.0} if with_details else {}),
            "converged": True,
            "collapsed": False,
            "status": "ok",
            "cells_tried": 3 if with_details else 1,
            "cells_total": 9 if with_details else 1,
            "cells_failed": 0,
            "train_rows": rows - rows // folds,
            "test_rows": rows // folds,
            "machine": "m1",
        }
        records.append(row | (given if isinstance(given, dict) else {"accuracy": given}))
    info = {
        "name": "made up",
        "created": "2026-01-01T00:00:00",
        "seconds": 1.0,
        "config": {
            "seed": 0,
            "scale": "standard",
            "algorithms": [{"name": "svm", "label": label} for label in labels],
            "batches": {} if any(batches) else None,
            "metrics": ["accuracy"],
            "reference": labels[0],
            "claims": list(claims),
            "datasets": [{"name": name} for name in names],
        },
        "algorithms": [
            {"label": label, "name": label, "solver": "LU", "grid": GRID if with_details else {}}
            for label in labels
        ],
        "datasets": [_about(name, classes, scheme, folds) for name in names],
        "versions": {"linsep": "0"},
        "hardware": {},
        "tasks": {"total": len(records), "reused": 0, "failed": 0},
    }
    facts = {"rows": rows, "features": 2, "classes": 2, "missing": 0, "imbalance": 3.0}
    table = pd.DataFrame([{"dataset": name, "fingerprint": name, **facts} for name in names])
    details = [_details() if with_details and row["status"] == "ok" else {} for row in records]
    split = {"labels": [0] * rows, "folds": [[row % folds for row in range(rows)]]}
    return StoredRun(
        RunInfo(**info), pd.DataFrame(records), table, details, dict.fromkeys(names, split)
    )


def _about(name, classes, scheme, folds):
    return {
        "name": name,
        "source": name,
        "label": "class",
        "classes": list(classes),
        "positive": classes[1],
        "columns": ["x", "y"],
        "notes": [],
        "disturbed_columns": 2,
        "scheme": scheme,
        "folds": folds,
        "repeats": 1,
    }


def _details():
    return {
        "confusion": [[13, 2], [1, 4]],
        "roc": np.sqrt(np.linspace(0, 1, 51)).tolist(),
        "cells": [
            [{"C": 0.25, "sigma": 1.0}, 0.7],
            [{"C": 1.0, "sigma": 0.1}, None],
            [{"C": 4.0, "sigma": 1.0}, 0.8],
        ],
        "diagnostics": {"objective_by_round": [4.0, 2.0, 1.0]},
    }
