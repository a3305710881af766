"""A variant's default grid holds its parent, wherever some setting of the method gives it."""

import numpy as np
import pytest
from sklearn.model_selection import ParameterGrid

import linsep
from linsep.algorithms.parts.pairwise import PairwiseClassifier
from linsep.algorithms.registry import ALGORITHMS, algorithm_class
from tests.algorithms.twin.samples import overlapping

# A twin that decides by distance has its parent's planes, and keeps its own rule.
PARENTS = {
    "TBSVM": linsep.TWSVM(decision="distance"),
    "PinGTSVM": linsep.TWSVM(decision="distance"),
    "RTWSVM": linsep.TWSVM(),
    "RELSTSVM": linsep.LSTSVM(),
    "ULSTSVM": linsep.LSTSVM(),
    "BoundedTSVM": linsep.LSTSVM(C=2),  # Its loss is then u², and not ½u².
    "PinSVM": linsep.SVM(),
    "RescaledHingeSVM": linsep.SVM(),
    "TSVC": linsep.SVM(),
    "RVFL": linsep.RVFL(n_hidden=0),  # linear ridge regression
}
NO_PARENT = {"TWSVM", "LSTSVM", "SVM", "LSSVM", "TPMSVM", "GEPSVM", "PTSVM", "LSPTSVM"}
# No value of their parameters switches the weights, or the balls, off.
NEVER_THE_PARENT = {"IFTSVM", "IFWLSTSVM", "KNNTSVM", "FSVM", "GBTSVM", "GBLSTSVM"}


def test_every_svm_and_twin_is_accounted_for():
    methods = map(algorithm_class, ALGORITHMS)
    names = {each.__name__ for each in methods if issubclass(each, PairwiseClassifier)}
    assert names - {"AveragedLSSVM"} == {*PARENTS, *NO_PARENT, *NEVER_THE_PARENT}


@pytest.mark.parametrize("name", PARENTS)
def test_a_setting_of_the_default_grid_gives_the_parent(name):
    X, y = overlapping(40, seed=1)
    variant, parent = getattr(linsep, name)(), PARENTS[name]
    grid = variant.default_grid()
    for shared in grid.keys() & {"sigma", "C"}:
        assert grid.pop(shared) == parent.default_grid()[shared]
    expected = parent.fit(X, y).decision_function(X)
    found = variant.predict_grid(list(ParameterGrid(grid)), X, y, X)
    assert min(np.abs(each.scores - expected).max() for each in found) < 1e-4
