"""`predictions:` brings in the answers that a method gave elsewhere, on the exported folds."""

import io
import json
import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from linsep.algorithms.contract import Predictions
from linsep.api.elsewhere.fold_files import dataset_stems, fold_stem, noise_stems
from linsep.api.elsewhere.prediction_files import Answers, read_predictions
from linsep.common.errors import InputError
from linsep.common.wording import listed
from linsep.evaluate.folds import fold_of_rows, is_pooled, prepare_fold
from linsep.evaluate.scoring import out_of_fold, scored
from linsep.plan.jobs import Job, all_jobs
from linsep.plan.plan import Given, Plan
from linsep.plan.resolved_config import predictions_home
from linsep.plan.task import Record
from linsep.store.csv_text import write_csv
from linsep.store.run import noise_columns

_NOT_SEARCHED = {"params": json.dumps({}), "cells_tried": 1, "cells_total": 1, "cells_failed": 0}


def import_predictions(plan: Plan) -> None:
    """Scores them as any method's answers are scored. The run's folder gets a copy of them."""
    jobs = [job for job in all_jobs(plan) if job.method.predictions is not None]
    for label, method in plan.methods.items():
        if method.predictions is None:
            continue
        path = plan.folder / method.predictions
        answers = read_predictions(path, plan, label)
        problems: list[str] = []
        copies = {}
        for job in (job for job in jobs if job.label == label):
            records = []
            for fold, _ in job.places:
                place = (job.dataset.name, noise_stems(plan)[job.noise], job.task.repeat, fold)
                tested = np.flatnonzero(fold_of_rows(job.task, job.dataset) == fold) + 1
                if faults := list(
                    _faults(answers.get(place), tested, _where(path, plan, job, fold))
                ):
                    problems += faults
                    continue
                own = answers[place].rows.sort_values("row")
                records.append(_record(job, fold, own))
                copies[place] = _copy(job, fold, own)
            plan.given[job.key] = Given(records, f"predictions made elsewhere ({path.name})")
        if problems:
            raise InputError(*dict.fromkeys(problems))
        write_csv(pd.concat(copies.values()), text := io.StringIO())
        plan.inputs[predictions_home(label)] = text.getvalue().encode()


def _where(path: Path, plan: Plan, job: Job, fold: int) -> tuple[str, str]:
    """The fold in words, and the file in which its predictions would be."""
    noise, name = noise_stems(plan)[job.noise], job.dataset.name
    folder = dataset_stems([planned.dataset.name for planned in plan.dataset_plans])[name]
    file = path / folder / f"{fold_stem(noise, job.task.repeat, fold)}_predictions.csv"
    words = f"{name} ({noise}), repeat {job.task.repeat}, fold {fold}"
    return words, str(file if path.is_dir() else path)


def _faults(answers: Answers | None, tested: np.ndarray, where: tuple[str, str]) -> Iterator[str]:
    fold, expected = where
    if answers is None:
        yield f"{expected}: there are no predictions for {fold}. Add them."
        return
    rows = answers.rows["row"]
    faults = {
        "not among its test rows": np.setdiff1d(rows, tested),
        "missing": np.setdiff1d(tested, rows),
        "there more than once": rows[rows.duplicated()].unique(),
    }
    for fault, found in faults.items():
        if len(found):
            noun, verb = ("row", "is") if len(found) == 1 else ("rows", "are")
            yield (
                f"{answers.source}: in {fold}, {noun} {listed(found, 6)} "
                f"{verb} {fault}. Predict each row of the exported test file once, and keep the "
                "seed, folds and data of the run that was exported."
            )


def _record(job: Job, fold: int, own: pd.DataFrame) -> Record:
    task, dataset = job.task, job.dataset
    split = prepare_fold(task, dataset, fold).split
    has_scores = len(dataset.classes) == 2 and own["score"].notna().all()
    answers = Predictions(
        own["code"].to_numpy(), own["score"].to_numpy() if has_scores else None, True
    )
    record = scored(split.y_test, answers, len(dataset.classes))
    record.fold = fold
    record.columns |= {"fit_seconds": math.nan, "train_rows": len(split.y), **_NOT_SEARCHED}
    record.details |= out_of_fold(dataset, answers, split.y_test, is_pooled(task, dataset))
    return record


def _copy(job: Job, fold: int, own: pd.DataFrame) -> pd.DataFrame:
    place = {"dataset": job.dataset.name, **noise_columns(job.noise), "repeat": job.task.repeat}
    predicted = np.array(job.dataset.classes, dtype=object)[own["code"]]
    answers = {"row": own["row"], "predicted": predicted, "score": own["score"]}
    return pd.DataFrame({**place, "fold": fold, **answers})
