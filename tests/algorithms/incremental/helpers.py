from typing import ClassVar

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin

from linsep.algorithms.incremental.votes import Ballot, Hypothesis
from linsep.algorithms.registry import ALGORITHMS, algorithm_class

FAMILY = [algorithm_class(name) for name in ALGORITHMS if name.startswith("learnpp")]


def blobs(classes, per_class=20, seed=0, spread=0.5):
    """Class c lies around the c-th corner of a regular hexagon of radius 3."""
    y = np.repeat(classes, per_class)
    centres = 3 * np.c_[np.cos(y * np.pi / 3), np.sin(y * np.pi / 3)]
    return centres + spread * np.random.default_rng(seed).normal(size=centres.shape), y


def numbered(y):
    """Rows whose only feature is their number, for `Scripted`."""
    return np.arange(len(y), dtype=float)[:, None], np.array(y)


class Scripted(ClassifierMixin, BaseEstimator):
    """Each fit takes the script's next line (the last one repeats): an answer for each row."""

    lines: ClassVar[list] = []

    @classmethod
    def saying(cls, *lines):
        cls.lines = list(lines)
        return cls()

    def fit(self, X, y):
        self.answers_ = np.array(self.lines.pop(0) if len(self.lines) > 1 else self.lines[0])
        return self

    def predict(self, X):
        return self.answers_[X[:, 0].astype(int)]


def ballot(said, knows, weight=1.0):
    hypothesis = Hypothesis(None, 0, np.array(knows), np.ones(len(knows)), 0.25, weight)
    return Ballot(hypothesis, np.atleast_1d(said), weight)
