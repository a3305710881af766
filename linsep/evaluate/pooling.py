"""One score for all folds of a repeat, where a fold alone lacks a class and cannot be scored."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linsep.common.metrics import METRICS
from linsep.evaluate.scoring import FOR_POOLING, metrics_of
from linsep.plan.task import Record


def pooled(records: Sequence[Record], is_complete: bool) -> list[Record]:
    """The folds' records, each with the scores of all their predictions together.

    Without a failed fold's predictions there is no such score.
    """
    scores = dict.fromkeys(METRICS, np.nan)
    if is_complete:
        parts = [record.details[FOR_POOLING] for record in records]
        truth = np.concatenate([part["truth"] for part in parts])
        values = [part["scores"] for part in parts]
        confusion = np.sum([record.details["confusion"] for record in records], axis=0)
        scores = metrics_of(confusion, truth, None if None in values else np.concatenate(values))
    return [
        replace(
            record,
            columns=record.columns | scores,
            details={key: value for key, value in record.details.items() if key != FOR_POOLING},
        )
        for record in records
    ]
