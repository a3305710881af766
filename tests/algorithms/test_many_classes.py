"""One model for each pair of classes: memory is bounded, or the fit is refused at once."""

import numpy as np
import pytest

from linsep import LSTSVM, RVFL, SVM, AdaTron, Denoised, Perceptron, Pocket, TwinTree
from linsep.algorithms.parts import grid_session
from linsep.common import resources
from linsep.common.errors import NotEnoughMemoryError
from tests.algorithms.twin.samples import assert_grid_matches_fit, overlapping

REFUSAL = "499,500 pairs of 1,000 classes needs about .* knn"
X, y = np.arange(3000.0)[:, None], np.arange(3000) // 3


@pytest.fixture(autouse=True)
def one_gibibyte(monkeypatch):
    monkeypatch.setattr(resources, "_task_memory", 2**30)


@pytest.mark.parametrize(
    "model", [LSTSVM(), SVM(), RVFL(), Pocket(), AdaTron(kernel="rbf"), Denoised()], ids=repr
)
def test_too_many_pairs_are_refused_before_a_run_in_a_fit_and_in_a_search(model):
    with pytest.raises(NotEnoughMemoryError, match=REFUSAL):
        model.check_size(*X.shape, 1000)
    with pytest.raises(NotEnoughMemoryError, match=REFUSAL):
        model.fit(X, y)
    assert isinstance(model.predict_grid([{}], X, y, X)[0], NotEnoughMemoryError)


@pytest.mark.parametrize("model", [TwinTree(kernel="linear"), Perceptron()], ids=repr)
def test_a_method_with_no_pairs_takes_them(model):
    model.check_size(*X.shape, 1000)


@pytest.mark.parametrize("model", [LSTSVM(), AdaTron(kernel="rbf")], ids=repr)
def test_a_kernel_needs_room_only_for_the_rows_of_one_pair(model):
    model.check_size(20_000, 16, 26)
    with pytest.raises(NotEnoughMemoryError, match="20,000 × 20,000"):
        model.check_size(20_000, 16, 2)


def test_a_search_over_many_pairs_holds_few_models_and_no_pairs_work(monkeypatch):
    X, y = overlapping(100, classes=5)
    held, decision_values = [], grid_session.decision_values

    def counted(fits, *args):
        held.append(sum(map(len, fits)))
        return decision_values(fits, *args)

    monkeypatch.setattr(grid_session, "decision_values", counted)
    monkeypatch.setattr(grid_session, "_MAX_MODELS_IN_A_BATCH", 25)
    monkeypatch.setattr(grid_session, "MAX_BYTES_KEPT", 500_000)
    settings = [{"C": C, "ridge": ridge} for C in (4, 1, 2) for ridge in (0.1, 1)]
    session = LSTSVM().grid_session(X, y, X)
    session(settings)
    assert (max(held), sum(held), session._pairs) == (20, 60, {})
    assert_grid_matches_fit(LSTSVM(), settings, X, y, X)
