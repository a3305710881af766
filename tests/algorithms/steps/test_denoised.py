import numpy as np
import pytest
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from linsep.algorithms.contract import predictions_of
from linsep.algorithms.steps import denoise as step
from linsep.algorithms.steps.denoise import MAX_COLUMNS
from linsep.algorithms.steps.denoised import Denoised
from linsep.algorithms.svm.svm import SVM
from linsep.algorithms.svm.tsvc import TSVC
from linsep.solvers.denoise.row_denoiser import denoise
from tests.algorithms.steps.tables import gaussian_table

CLEAN, NOISY, IS_NOISY = gaussian_table(200, decimals=1)
THREE_CLASSES = np.array(["low", "middle", "high"])[np.digitize(CLEAN[:, 0], [0.5, 1.5])]
TWO_CLASSES = (CLEAN[:, 0] > 1).astype(int)
NEW_ROWS = gaussian_table(50, decimals=1, seed=2)[1]


def test_on_clean_data_it_is_the_wrapped_estimator():
    expected = SVM().fit(CLEAN, TWO_CLASSES).decision_function(NEW_ROWS)
    assert np.array_equal(Denoised().fit(CLEAN, TWO_CLASSES).decision_function(NEW_ROWS), expected)


def test_it_recovers_the_direction_that_noise_turns():
    clean, X, _ = gaussian_table(3000, decimals=1)
    y = clean[:, 0] > 1

    def accuracy(model):
        return model.fit(X, y).score(clean, y)

    assert accuracy(Denoised(LogisticRegression())) > accuracy(LogisticRegression()) + 0.05


def test_random_labels_cannot_be_learnt():
    y = np.random.default_rng(3).integers(0, 2, len(NOISY))
    assert cross_val_score(Denoised(KNeighborsClassifier(1)), NOISY, y).mean() < 0.6


@pytest.mark.parametrize("y", [TWO_CLASSES, THREE_CLASSES])
@pytest.mark.parametrize(
    ("estimator", "settings"),
    [
        (None, [{}, {"estimator__C": 8.0, "estimator__sigma": 3.0}]),
        (KNeighborsClassifier(), [{"estimator__n_neighbors": k} for k in (1, 9)]),
        (None, [{"estimator": LogisticRegression(), "estimator__C": 0.1}, {"estimator__C": 4.0}]),
    ],
)
def test_the_grid_gives_what_fitting_each_setting_gives(estimator, settings, y):
    model = Denoised(estimator)
    outcomes = model.predict_grid(settings, NOISY, y, NEW_ROWS)
    assert vars(model) == {"estimator": estimator}
    for setting, outcome in zip(settings, outcomes, strict=True):
        expected = predictions_of(clone(model).set_params(**setting).fit(NOISY, y), NEW_ROWS)
        assert np.array_equal(outcome.labels, expected.labels)
        assert outcome.scores == pytest.approx(expected.scores, abs=1e-5)


@pytest.mark.parametrize("bad", [{"estimator__C": -1.0}, {"C": 1.0}])
def test_a_bad_setting_fails_alone(bad):
    failed, fine = Denoised().predict_grid([bad, {}], NOISY, TWO_CLASSES, NEW_ROWS)
    assert isinstance(failed, ValueError)
    assert fine.converged


def test_a_denoiser_stopped_at_its_cap_is_flagged(monkeypatch):
    monkeypatch.setattr(step, "denoise", lambda X: denoise(X, tol=0.0, max_iter=1))
    assert not Denoised().fit(NOISY, TWO_CLASSES).converged_
    assert not Denoised().predict_grid([{}], NOISY, TWO_CLASSES, NEW_ROWS)[0].converged


def test_it_speaks_for_the_wrapped_estimator():
    model = Denoised(TSVC()).fit(NOISY, TWO_CLASSES)
    assert model.diagnostics() == model.estimator_.diagnostics() | {"noisy_rows": IS_NOISY.sum()}
    assert model.reconstruction == TSVC().reconstruction
    assert model.solver_name.endswith(TSVC().solver_name)
    assert model.default_grid()["estimator__C"] == TSVC().default_grid()["C"]
    assert not hasattr(model, "predict_proba")
    assert not hasattr(Denoised(KNeighborsClassifier()), "decision_function")


def test_too_many_columns_are_refused_before_any_work():
    with pytest.raises(ValueError, match="up to 2,000 columns"):
        Denoised().check_size(10, MAX_COLUMNS + 1)
    with pytest.raises(ValueError, match="up to 2,000 columns"):
        Denoised().fit(np.zeros((2, MAX_COLUMNS + 1)), [0, 1])
