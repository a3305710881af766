import pytest
from sklearn.datasets import make_classification
from sklearn.ensemble import HistGradientBoostingClassifier

from linsep import GradientBoosting


@pytest.mark.parametrize("classes", [2, 3])
def test_stages_of_one_boosting_fit_equal_scikit_learns_separate_fits(classes):
    X, y = make_classification(150, n_classes=classes, n_informative=4, random_state=0)
    settings = [{"max_depth": depth, "max_iter": n} for depth in (1, 3) for n in (7, 2)]
    outcomes = GradientBoosting().predict_grid(settings, X[:120], y[:120], X[120:])
    for setting, outcome in zip(settings, outcomes, strict=True):
        model = HistGradientBoostingClassifier(**setting).fit(X[:120], y[:120])
        assert outcome.scores == pytest.approx(model.decision_function(X[120:]))
        assert outcome.labels.tolist() == model.predict(X[120:]).tolist()
