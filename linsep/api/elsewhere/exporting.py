"""A run's folds and predictions as files, for methods and analyses written elsewhere."""

from pathlib import Path

import numpy as np
import pandas as pd

from linsep.api.elsewhere.exported_folds import write_folds
from linsep.api.elsewhere.fold_files import dataset_stems
from linsep.api.planning import make_plan
from linsep.api.replay import changed_data, stored_source
from linsep.common.errors import InputError
from linsep.plan.plan import Plan
from linsep.store.csv_text import write_csv
from linsep.store.exports import write_exports
from linsep.store.publish import open_run
from linsep.store.run import KEY_COLUMNS, StoredRun


def export(folder: Path, out: Path, data: Path | None) -> tuple[list[Path], tuple[str, ...]]:
    """The files written, and why the folds' own rows are not among them, if they are not.

    Those rows need the data files, which a run's folder does not hold.
    """
    run = open_run(folder)
    run.require_details("an export")
    if not any(split["folds"] for split in run.splits.values()):
        raise InputError("This run feeds its data in batches, so it has no folds to export.")
    plan, problems = None, tuple[str, ...]()
    try:
        plan = _plan_without_methods(run, folder, data)
    except InputError as error:
        if data is not None:
            raise
        problems = error.problems

    def fill(staging: Path) -> None:
        write_tables(run, staging)
        if plan is not None:
            write_folds(plan, staging)

    return write_exports(out, fill), problems


def _plan_without_methods(run: StoredRun, folder: Path, data: Path | None) -> Plan:
    """So that none of the folder's code is run."""
    source = stored_source(run, folder, data)
    for entry, about in zip(source.values["datasets"], run.info.datasets, strict=True):
        entry["algorithms"] = {}
        entry["validation"] = (entry.get("validation") or {}) | {"repeats": about.repeats}
    idle = {"name": "sklearn.dummy:DummyClassifier"}
    kept = ("seed", "datasets", "noise", "scale", "validation")
    source.values = {key: source.values[key] for key in kept} | {"algorithms": [idle]}
    source.values["validation"] |= {"repeats": 1}
    source.folder = Path(__file__).parent  # where no file can stand in for scikit-learn
    plan = make_plan(source)
    if changes := list(changed_data(run, plan)):
        raise InputError(*changes)
    return plan


def write_tables(run: StoredRun, folder: Path) -> None:
    """Two files a data set. Rows count from 1; repeats and folds from 0, as in the scores."""
    stems = dataset_stems([dataset.name for dataset in run.info.datasets])
    for dataset in run.info.datasets:
        name, classes = dataset.name, np.array(dataset.classes, dtype=object)
        truth, folds = classes[run.splits[name]["labels"]], np.array(run.splits[name]["folds"])
        rows = pd.DataFrame({"row": np.arange(1, len(truth) + 1), "class": truth})
        by_repeat = {f"fold_in_repeat_{repeat}": dealt for repeat, dealt in enumerate(folds)}
        write_csv(rows.assign(**by_repeat), folder / f"{stems[name]}_folds.csv")
        predictions = _predictions(run, name, rows, folds, classes)
        write_csv(predictions, folder / f"{stems[name]}_predictions.csv")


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
