"""Models that earlier releases pickled after one batch. Never write the fixtures again."""

import gzip
import pickle
from pathlib import Path

import numpy as np
import pytest
from sklearn.base import clone

# These learners have been corrected since, so they learn a new batch as a fresh model now does.
CORRECTED = ("GBTSVM", "GBLSTSVM", "FSVM")


def stored_models(version):
    packed = Path(__file__).with_name(f"format_{version}.pickle.gz").read_bytes()
    stored = pickle.loads(gzip.decompress(packed))
    X, y = np.array(stored["X"]), np.array(stored["y"])
    return [pytest.param(X, y, each, id=f"{version}-{each[0][:45]}") for each in stored["models"]]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(("X", "y", "stored"), stored_models(1) + stored_models(2))
def test_predicts_and_goes_on_learning_as_it_did_then(X, y, stored):
    name, pickled, before, after = stored
    model = pickle.loads(pickled)
    assert model.predict(X[120:]).tolist() == before
    if any(learner in name for learner in CORRECTED):
        fresh = clone(model).partial_fit(X[:60], y[:60]).partial_fit(X[60:120], y[60:120])
        after = fresh.predict(X[120:]).tolist()
    model = pickle.loads(pickle.dumps(model))
    assert model.partial_fit(X[60:120], y[60:120]).predict(X[120:]).tolist() == after
