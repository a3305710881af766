"""What is learned from held-out rows: a method's parameters, and its class probabilities."""

import json
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from sklearn.base import clone

from linsep.algorithms.calibration import Calibration, scores_to_calibrate
from linsep.algorithms.contract import (
    Predictions,
    Setting,
    fit_model,
    predictions_of,
    session_of,
)
from linsep.common.errors import NotEnoughMemoryError
from linsep.common.metrics import MANY_CLASSES, METRICS, tally_of
from linsep.data.dataset import Dataset
from linsep.evaluate.folds import Split, inner_folds
from linsep.evaluate.scoring import checked, needs_pooling, own_probabilities
from linsep.evaluate.search import Search, best_of
from linsep.plan.grid import setting_order
from linsep.plan.method import Method
from linsep.plan.task import Record, Task

# Splits keep their shared work between the steps of a search, unless they are more or larger.
_MAX_SPLITS_HELD, _MAX_BYTES_HELD = 10, 2**27
# With many classes, settings are scored a few at a time, to hold about so many decision values.
_MAX_SCORES_HELD = 2**24
_ENOUGH_ROWS_TO_CALIBRATE = 5_000


class Holdout(NamedTuple):
    split: Split
    seed: int  # of the model that is fitted on it
    groups: np.ndarray | None  # of its training rows


Holdouts = Callable[[], Iterable[Holdout]]  # each call gives the same ones again


def groups_of(dataset: Dataset, rows: np.ndarray) -> np.ndarray | None:
    return None if dataset.groups is None else dataset.groups[rows]


def inner_holdouts(
    task: Task, dataset: Dataset, fold: int | None, X: np.ndarray, y: np.ndarray, rows: np.ndarray
) -> Holdouts:
    """X and y are the prepared training `rows` of a fold or, with no fold, of the whole set."""
    seed = task.seed_for(dataset, "model", fold)
    return lambda: (
        Holdout(
            Split(X[fitted], y[fitted], X[held], y[held]), seed, groups_of(dataset, rows[fitted])
        )
        for fitted, held in inner_folds(task, dataset, fold, y, rows)
    )


def calibrate(method: Method, setting: Setting, n_classes: int, holdouts: Holdouts) -> Calibration:
    """It costs one more fit for each holdout that it needs."""
    scores, truths = [], []
    for (X, y, X_held, y_held), seed, groups in holdouts():
        model = fit_model(method.estimator(seed, setting), X, y.copy(), groups)
        answers = checked(predictions_of(model, X_held), len(y_held), n_classes, y)
        scores.append(scores_to_calibrate(answers, n_classes))
        truths.append(y_held)
        if sum(map(len, truths)) >= _ENOUGH_ROWS_TO_CALIBRATE:
            break
    if not scores:  # with no row to hold out, nothing is known
        return Calibration(0.0, np.zeros(n_classes), 0.0, 0.0)
    return Calibration.of(np.concatenate(scores), np.concatenate(truths), n_classes)


def labels_follow_calibration(task: Task) -> bool:
    """A search by a loss never sees a method's own labels, which may then be all one class."""
    return METRICS[task.metric].needs_probabilities


class Choice(NamedTuple):
    setting: Setting
    tried: list[tuple[Setting, list[float]]]  # each one's score on each holdout; NaN if it failed
    first_error: Exception | None = None

    def add_to(self, record: Record, method: Method, scores: list[float]) -> None:
        """`scores` has the one to show for each setting tried."""
        record.columns |= {
            "params": json.dumps(self.setting, sort_keys=True, ensure_ascii=False),
            "cells_tried": max(len(scores), 1),
            "cells_total": method.grid.size,
            "cells_failed": sum(map(math.isnan, scores)),
        }
        if scores:
            record.details["cells"] = [
                [setting, None if math.isnan(score) else round(score, 5)]
                for (setting, _), score in zip(self.tried, scores, strict=True)
            ]
        if self.first_error is not None:
            record.details["cell_error"] = f"{type(self.first_error).__name__}: {self.first_error}"


def choose(task: Task, dataset: Dataset, method: Method, holdouts: Holdouts) -> Choice:
    """Search the grid for the setting with the best mean of the task's metric."""
    if method.grid.size == 1:
        return Choice(method.grid.first_setting, [])
    scorer = _Scorer(task, dataset, method, holdouts)
    tried = Search(scorer.merits).run(method.grid, task.budget)
    if (best := best_of(tried)) is None:
        raise scorer.first_error or ValueError("no setting of the parameters could be scored")
    scores = [(setting, scorer.by_setting[setting_order(setting)]) for setting, _ in tried]
    return Choice(best, scores, scorer.first_error)


class _Answer(NamedTuple):
    """What one setting said of some held-out rows. It holds only what the metric needs."""

    tally: np.ndarray
    truth: np.ndarray
    scores: np.ndarray | None
    probabilities: np.ndarray | None


_Answerer = Callable[[list[Setting]], list[_Answer | None]]  # None where a setting failed


class _Scorer:
    def __init__(self, task: Task, dataset: Dataset, method: Method, holdouts: Holdouts) -> None:
        self.task, self.method, self.holdouts = task, method, holdouts
        self.n_rows, self.n_classes = len(dataset.y), len(dataset.classes)
        self.metric = METRICS[task.metric]
        self.by_setting: dict[tuple[Any, ...], list[float]] = {}
        self.first_error: Exception | None = None
        self._held: list[tuple[Holdout, _Answerer]] = []

    def merits(self, settings: list[Setting]) -> list[float]:
        """Each setting's mean score, turned so that higher is better."""
        step = len(settings)
        if self.n_classes > MANY_CLASSES:
            step = max(_MAX_SCORES_HELD // (self.n_rows * self.n_classes), 1)
        parts = (settings[start : start + step] for start in range(0, len(settings), step))
        table = np.concatenate([self._table(part) for part in parts], axis=1)
        self.by_setting.update(zip(map(setting_order, settings), table.T.tolist(), strict=True))
        return list((self.metric.sign * table.mean(axis=0)).tolist())

    def _table(self, settings: list[Setting]) -> np.ndarray:
        """The scores, with a row for each holdout and a column for each setting."""
        answers, tested, built = [], [], dict[int, list[Setting]]()
        for (split, seed, _), answerer in self._answerers():
            if seed not in built:
                built = {seed: [self.method.settings(setting, seed) for setting in settings]}
            answers.append(answerer(built[seed]))
            tested.append(np.bincount(split.y_test, minlength=self.n_classes) > 0)
        if not answers:
            raise ValueError("no inner fold has two classes to train on. Use `grid: {}`.")
        is_pooled = needs_pooling(self.task, np.array(tested))
        columns = [self._scores(each, is_pooled) for each in zip(*answers, strict=True)]
        return np.ascontiguousarray(np.transpose(columns))

    def _answerers(self) -> Iterator[tuple[Holdout, _Answerer]]:
        if self._held:
            yield from self._held
            return
        has_steps = (self.task.budget or math.inf) < self.method.grid.size
        held: list[tuple[Holdout, _Answerer]] = []
        room = _MAX_BYTES_HELD if has_steps else 0
        for holdout in self.holdouts():
            opened = holdout, self._answerer(holdout)
            size = 8 * (holdout.split.X.size + holdout.split.X_test.size)
            room -= max(size, _MAX_BYTES_HELD // _MAX_SPLITS_HELD)
            held = [*held, opened] if room >= 0 else []
            yield opened
        self._held = held

    def _answerer(self, holdout: Holdout) -> _Answerer:
        split, seed, groups = holdout
        if self.metric.needs_probabilities and any(
            hasattr(self.method.estimator(seed, corner), "predict_proba")
            for corner in self.method.corners
        ):  # work that settings share gives no probabilities
            return lambda settings: [
                self._attempt(partial(self._by_fit, holdout, setting)) for setting in settings
            ]
        with_scores = self.metric.of_tally is None
        session = session_of(self.method.estimator(seed), *split[:3], with_scores, groups)
        return lambda settings: [
            self._attempt(partial(self._answer, split, outcome)) for outcome in session(settings)
        ]

    def _attempt(self, answer: Callable[[], _Answer]) -> _Answer | None:
        try:
            return answer()
        except (MemoryError, NotEnoughMemoryError, OSError):
            raise  # the machine's fault: skipping the setting would cache a wrong choice
        except Exception as error:
            self.first_error = self.first_error or error
            return None

    def _by_fit(self, holdout: Holdout, setting: Setting) -> _Answer:
        (X, y, X_held, _), seed, groups = holdout
        model = self.method.estimator(seed).set_params(**clone(setting, safe=False))
        fit_model(model, X.copy(), y.copy(), groups)
        probabilities = own_probabilities(model, X_held.copy(), self.n_classes, y)
        answers = predictions_of(model, X_held.copy(), with_scores=probabilities is None)
        return self._answer(holdout.split, answers)._replace(probabilities=probabilities)

    def _answer(self, split: Split, outcome: Predictions | Exception) -> _Answer:
        if isinstance(outcome, Exception):
            raise outcome
        truth, scores = split.y_test, None
        answers = checked(outcome, len(truth), self.n_classes, split.y)
        if self.metric.needs_scores:
            scores = answers.scores
        elif self.metric.needs_probabilities:
            scores = scores_to_calibrate(answers, self.n_classes)
        return _Answer(tally_of(truth, answers.labels, self.n_classes), truth, scores, None)

    def _scores(self, attempts: Sequence[_Answer | None], is_pooled: bool) -> list[float]:
        """One setting's score on each holdout."""
        answers = [answer for answer in attempts if answer is not None]
        if len(answers) < len(attempts):
            return [math.nan] * len(attempts)
        if self.metric.needs_probabilities and answers[0].probabilities is None:
            answers = self._calibrated(answers)
        if is_pooled:
            scores = [self.metric(*_together(answers))] * len(answers)
        else:
            scores = [self.metric(*answer) for answer in answers]
        if any(map(math.isnan, scores)):
            needs = f"{self.metric.title} needs decision values, and two classes to test on"
            self.first_error = self.first_error or ValueError(needs)
            return [math.nan] * len(scores)
        return scores

    def _calibrated(self, answers: list[_Answer]) -> list[_Answer]:
        """On the rows that are scored: that needs no more fits, and favours no setting."""
        _, truth, scores, _ = _together(answers)
        assert scores is not None
        probabilities = Calibration.of(scores, truth, self.n_classes).probabilities(scores)
        parts = np.split(probabilities, np.cumsum([len(answer.truth) for answer in answers])[:-1])
        return [a._replace(probabilities=part) for a, part in zip(answers, parts, strict=True)]


def _together(answers: list[_Answer]) -> _Answer:
    tallies, truths, *values = zip(*answers, strict=True)
    joined = (None if any(p is None for p in parts) else np.concatenate(parts) for parts in values)
    return _Answer(np.sum(tallies, axis=0), np.concatenate(truths), *joined)
