"""A config names classes and columns as the data file does."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from imblearn.over_sampling import SMOTENC
from imblearn.pipeline import make_pipeline
from sklearn.linear_model import LogisticRegression

from linsep import InputError
from linsep.api.replay import plan_as_run, stored_source
from linsep.data.prepare.preparer import Preparer
from tests.support import jobs_of, patients, run_here

SMOTE_NC = "imblearn.over_sampling:SMOTENC"


def zero_is_rare():
    frame = patients().drop(columns="id")
    return frame.assign(outcome=(frame["outcome"] == "Well").astype(int))


def job_of(algorithm, frame=None):
    frame = patients() if frame is None else frame
    return jobs_of({"datasets": [{"frame": frame, "label": "outcome"}], "algorithms": algorithm})[0]


def logistic(**entry):
    return {"name": "logistic_regression", "grid": {}} | entry


@pytest.mark.parametrize(
    "algorithm",
    [
        logistic(params={"class_weight": {0: 1e4, 1: 1}}),
        logistic(params={"class_weight": {"positive": 1e4}}),
        logistic(grid={"class_weight": [{"0": 1e4}]}),
        LogisticRegression(class_weight={np.int64(0): 1e4, 1.0: 1}),
        {"name": "sklearn.naive_bayes:GaussianNB", "params": {"priors": [1 - 1e-9, 1e-9]}},
        {
            "name": "sklearn.dummy:DummyClassifier",
            "params": {"strategy": "constant", "constant": 0},
        },
        {
            "name": "sklearn.ensemble:VotingClassifier",
            "params": {
                "estimators": [
                    ["a", {"name": "svm", "params": {"C": 1e-3, "class_weight": {0: 1e4}}}]
                ]
            },
            "grid": {},
        },
        logistic(
            steps={
                "name": "imblearn.over_sampling:RandomOverSampler",
                "params": {"sampling_strategy": {0: 20_000}},
            }
        ),
    ],
)
def test_the_class_that_is_favoured_is_the_files_own(algorithm):
    job = job_of(algorithm, zero_is_rare())
    assert job.dataset.classes == ("1", "0")
    X = Preparer(job.dataset.columns).fit_transform(job.dataset.X)
    model = job.method.estimator(0, job.method.grid.first_setting).fit(X, job.dataset.y)
    said = np.array(job.dataset.classes)[model.predict(X)]
    assert (said[job.dataset.y == 1] == "0").all() and np.mean(said == "0") > 0.5


def test_names_work_in_a_search_and_are_stored_as_written():
    weights = [{"Ill": 1, "Well": 1}, {"ill": 4, "well": 1}]
    algorithm = logistic(grid={"class_weight": weights})
    run = run_here(datasets=[patients()], algorithms=algorithm, validation={"folds": 2})
    assert run.scores["cells_failed"].tolist() == [0, 0]
    assert run.info.algorithms[0].grid == {"class_weight": weights}


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ({"params": {"class_weight": {0: 1, 1: 3}}}, "the classes are 'Well' and 'Ill'"),
        ({"grid": {"class_weight": [None, {"Ill": 2, "positive": 3}]}}, "'Ill' twice"),
        ({"steps": {"name": SMOTE_NC, "params": {"categorical_features": ["wards"]}}}, "'ward'"),
        ({"steps": {"name": SMOTE_NC, "params": {"categorical_features": [4]}}}, "4, 'outcome'"),
        ({"steps": ["sklearn.decomposition:PCA", SMOTE_NC]}, "before any transformer"),
    ],
)
def test_a_name_that_the_file_lacks_is_refused_before_any_work(entry, said):
    with pytest.raises(InputError, match=said):
        job_of(logistic(**entry))


def mixed():
    rng = np.random.default_rng(0)
    shape = rng.choice(["round", "long", None], 90, p=[0.5, 0.4, 0.1])
    more = pd.DataFrame({"shape": shape, "floor": rng.choice([1, 2, 7], 90)})
    return pd.concat([patients(), more], axis=1)


@pytest.mark.parametrize("named", [["ward", "shape", "floor"], [3, 5, 6], ["floor"]])
@pytest.mark.parametrize("as_object", [False, True])
def test_smotenc_makes_new_numbers_and_only_categories_that_exist(named, as_object):
    step = {"name": SMOTE_NC, "params": {"categorical_features": named}}
    objects = make_pipeline(SMOTENC(tuple(named)), LogisticRegression())
    job = job_of(objects if as_object else logistic(steps=step), mixed())
    preparer = Preparer(job.dataset.columns)
    X, y = preparer.fit_transform(job.dataset.X), job.dataset.y
    estimator = job.method.estimator(0, {"smotenc__k_neighbors": 3})
    assert estimator.fit(X, y).score(X, y) > 0.8
    rows, _ = estimator.steps[0][1].fit_resample(X, y)
    assert len(rows) == 120 and np.array_equal(rows[:90], X)
    features = np.array([name.partition("=")[0] for name in preparer.get_feature_names_out()])
    for name in dict.fromkeys(features):
        old, new = ({*map(tuple, part[:, features == name])} for part in (X, rows[90:]))
        assert (new <= old) == (name in ("ward", "shape", "floor")), name


def test_a_stored_run_that_named_classes_by_code_keeps_its_meaning(here):
    zero_is_rare().to_csv("p.csv", index=False)
    algorithm = logistic(params={"class_weight": {0: 1, 1: 3}})
    run = run_here(datasets="p.csv", algorithms=algorithm, validation={"folds": 2})

    def weights_by_code(run):
        (planned,) = plan_as_run(run, stored_source(run, here, None)).dataset_plans
        return planned.methods["logistic_regression"].estimator(0).class_weight

    assert weights_by_code(run) == {1: 1, 0: 3}
    earlier = [about.model_copy(update={"params": None}) for about in run.info.algorithms]
    run = replace(run, info=run.info.model_copy(update={"algorithms": earlier}))
    assert weights_by_code(run) == {0: 1, 1: 3}
