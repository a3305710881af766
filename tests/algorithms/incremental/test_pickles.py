"""Models that release 0.1.0 pickled after one batch. Never write the fixture again."""

import gzip
import pickle
from pathlib import Path

import numpy as np
import pytest

STORED = pickle.loads(gzip.decompress(Path(__file__).with_name("format_1.pickle.gz").read_bytes()))
X, y = np.array(STORED["X"]), np.array(STORED["y"])


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("stored", STORED["models"], ids=lambda stored: stored[0][:45])
def test_predicts_and_goes_on_learning_as_it_did_then(stored):
    _, pickled, before, after = stored
    model = pickle.loads(pickled)
    assert model.predict(X[120:]).tolist() == before
    model = pickle.loads(pickle.dumps(model))
    assert model.partial_fit(X[60:120], y[60:120]).predict(X[120:]).tolist() == after
