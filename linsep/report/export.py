"""Folds and out-of-fold predictions as CSV, for methods and analyses written elsewhere."""

from pathlib import Path

import numpy as np
import pandas as pd

from linsep.errors import InputError
from linsep.report.file_names import FileNames
from linsep.store.csv_text import write_csv
from linsep.store.run import KEY_COLUMNS, StoredRun


def export(run: StoredRun, folder: Path) -> list[Path]:
    """Two files a data set. Rows count from 1; repeats and folds from 0, as in the scores."""
    datasets = [each for each in run.info.datasets if run.splits[each.name]["folds"]]
    if not datasets:
        raise InputError("This run feeds its data in batches, so it has no folds to export.")
    folder.mkdir(parents=True, exist_ok=True)
    names, paths = FileNames(), []
    for dataset in datasets:
        name, classes = dataset.name, np.array(dataset.classes, dtype=object)
        truth, folds = classes[run.splits[name]["labels"]], np.array(run.splits[name]["folds"])
        rows = pd.DataFrame({"row": np.arange(1, len(truth) + 1), "class": truth})
        by_repeat = {f"fold_in_repeat_{repeat}": dealt for repeat, dealt in enumerate(folds)}
        tables = {
            "folds": rows.assign(**by_repeat),
            "predictions": _predictions(run, name, rows, folds, classes),
        }
        stem = names.take(name)
        for kind, table in tables.items():
            paths.append(folder / f"{stem}_{kind}.csv")
            write_csv(table, paths[-1])
    return paths


def _predictions(
    run: StoredRun, dataset: str, rows: pd.DataFrame, folds: np.ndarray, classes: np.ndarray
) -> pd.DataFrame:
    keys = [name for name in KEY_COLUMNS if name not in ("dataset", "batch")]
    own = np.flatnonzero(run.scores["dataset"] == dataset)
    own = own[["predicted" in run.details[position] for position in own]]
    if not len(own):
        return pd.DataFrame(columns=[*keys, *rows, "predicted", "score"])
    fits, details = run.scores.iloc[own][keys], [run.details[position] for position in own]
    tested = [np.flatnonzero(folds[r] == f) for r, f in fits[["repeat", "fold"]].to_numpy()]
    sizes = [len(fold) for fold in tested]
    parts = fits.iloc[np.repeat(np.arange(len(fits)), sizes)], rows.iloc[np.concatenate(tested)]
    return pd.concat([part.reset_index(drop=True) for part in parts], axis=1).assign(
        predicted=classes[np.concatenate([fit["predicted"] for fit in details])],
        score=np.concatenate(
            [fit.get("score", np.full(len(fit["predicted"]), np.nan)) for fit in details]
        ),
    )
