"""Choosing a cell of a method's grid by its score over some splits."""

import json
import math
from collections.abc import Callable, Iterable, Iterator
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from linsep.algorithms.contract import Predictions, Session, Setting, session_of
from linsep.common.errors import NotEnoughMemoryError
from linsep.common.metrics import METRICS, confusion_of
from linsep.evaluate.folds import Split
from linsep.evaluate.scoring import checked
from linsep.evaluate.search import Search, best_of
from linsep.plan.grid import setting_order
from linsep.plan.method import Method
from linsep.plan.task import Record, Task

# Each call gives the same splits again, each with the seed of the model fitted on it.
Splits = Callable[[], Iterable[tuple[Split, int]]]

# Past this, each turn of a search starts afresh, so that only one split is held at a time.
_MAX_SPLITS_HELD, _MAX_BYTES_HELD = 10, 2**27


class Choice(NamedTuple):
    cell: Setting
    tried: list[tuple[Setting, list[float]]]  # each cell's score on each split; NaN where it failed
    score: float = math.nan
    first_error: Exception | None = None

    def add_to(self, record: Record, method: Method, scores: list[float]) -> None:
        """`scores` has the one to show for each cell tried."""
        record.columns |= {
            "params": json.dumps(self.cell, sort_keys=True, ensure_ascii=False),
            "cells_tried": max(len(scores), 1),
            "cells_total": method.grid.size,
            "cells_failed": sum(map(math.isnan, scores)),
        }
        if scores:
            record.details["cells"] = [
                [cell, None if math.isnan(score) else round(score, 5)]
                for (cell, _), score in zip(self.tried, scores, strict=True)
            ]
        if self.first_error is not None:
            record.details["cell_error"] = f"{type(self.first_error).__name__}: {self.first_error}"


def choose(task: Task, method: Method, n_classes: int, splits: Splits) -> Choice:
    if method.grid.size == 1:
        return Choice(method.grid.first_setting, [])
    scorer = _CellScorer(task, method, n_classes, splits)
    tried = Search(scorer.mean_scores).run(method.grid, task.budget)
    if (best := best_of(tried)) is None:
        raise scorer.first_error or ValueError("no setting of the parameters could be scored")
    scores = [(cell, scorer.by_cell[setting_order(cell)]) for cell, _ in tried]
    return Choice(best, scores, fmean(scorer.by_cell[setting_order(best)]), scorer.first_error)


class _Answers(NamedTuple):
    """What some cells said of the test rows of one split, or of several together."""

    truth: np.ndarray
    confusions: np.ndarray
    scores: list[np.ndarray | None]
    failed: np.ndarray


class _CellScorer:
    def __init__(self, task: Task, method: Method, n_classes: int, splits: Splits) -> None:
        self.task, self.method, self.n_classes, self.splits = task, method, n_classes, splits
        self.metric = METRICS[task.metric]
        self.by_cell: dict[tuple[Any, ...], list[float]] = {}
        self.first_error: Exception | None = None
        self._held: list[tuple[Split, int, Session]] = []

    def mean_scores(self, cells: list[Setting]) -> list[float]:
        answers, settings = [], dict[int, list[Setting]]()
        for split, seed, session in self._sessions():
            if seed not in settings:
                settings = {seed: [self.method.settings(cell, seed) for cell in cells]}
            answers.append(self._answers(split, session(settings[seed])))
        if not answers:
            raise ValueError("no inner fold has two classes to train on. Use `grid: {}`.")
        if self._pools(answers):
            table = [self._scores(_together(answers))] * len(answers)
        else:
            table = [self._scores(each) for each in answers]
        self.by_cell.update(
            zip(map(setting_order, cells), np.transpose(table).tolist(), strict=True)
        )
        return list(np.mean(table, axis=0).tolist())

    def _sessions(self) -> Iterator[tuple[Split, int, Session]]:
        if self._held:
            yield from self._held
            return
        has_turns = (self.task.budget or math.inf) < self.method.grid.size
        held: list[tuple[Split, int, Session]] = []
        room = _MAX_BYTES_HELD if has_turns else 0
        for split, seed in self.splits():
            estimator = self.method.estimator(seed)
            opened = split, seed, session_of(estimator, *split[:3], self.metric.needs_scores)
            room -= max(split.X.nbytes + split.X_test.nbytes, _MAX_BYTES_HELD // _MAX_SPLITS_HELD)
            held = [*held, opened] if room >= 0 else []
            yield opened
        self._held = held

    def _answers(self, split: Split, outcomes: list[Predictions | Exception]) -> _Answers:
        truth = split.y_test
        labels = np.zeros((len(outcomes), len(truth)), int)
        scores: list[np.ndarray | None] = [None] * len(outcomes)
        failed = np.zeros(len(outcomes), bool)
        for index, outcome in enumerate(outcomes):
            try:
                if isinstance(outcome, Exception):
                    raise outcome
                labels[index], values, _ = checked(outcome, len(truth), self.n_classes, split.y)
                scores[index] = values if self.metric.needs_scores else None
            except (MemoryError, NotEnoughMemoryError, OSError):
                raise  # the machine's fault, not the cell's: skipping it would cache a wrong choice
            except Exception as error:
                self.first_error, failed[index] = self.first_error or error, True
        return _Answers(truth, confusion_of(truth, labels, self.n_classes), scores, failed)

    def _pools(self, answers: list[_Answers]) -> bool:
        if self.task.pooled is not None:
            return self.task.pooled
        tested = np.array([each.confusions[0].sum(1) > 0 for each in answers])
        return bool((tested != tested.any(0)).any())

    def _scores(self, answers: _Answers) -> np.ndarray:
        if self.metric.of_confusion is not None:
            values = self.metric.of_confusion(answers.confusions)
        else:
            pairs = zip(answers.confusions, answers.scores, strict=True)
            values = np.array([self.metric(each, answers.truth, scores) for each, scores in pairs])
            if np.isnan(values[~answers.failed]).any():
                needs = f"{self.metric.title} needs decision values, and two classes to test on"
                self.first_error = self.first_error or ValueError(needs)
        return np.where(answers.failed, math.nan, values)


def _together(answers: list[_Answers]) -> _Answers:
    return _Answers(
        np.concatenate([each.truth for each in answers]),
        np.sum([each.confusions for each in answers], axis=0),
        [
            None if any(part is None for part in parts) else np.concatenate(parts)
            for parts in zip(*(each.scores for each in answers), strict=True)
        ],
        np.any([each.failed for each in answers], axis=0),
    )
