"""From an entry under `algorithms` to an estimator and its grid."""

import pytest

from linsep import LSTSVM, InputError
from linsep.config.values import parse_values
from tests.support import jobs_of, run_here

PCA = "sklearn.decomposition:PCA"
OWN_GRID = LSTSVM().default_grid()


def method_of(entry):
    return jobs_of({"dataset": "heart", "algorithm": entry})[0].method


def pipeline(**params):
    steps = [["pca", {"name": PCA}], ["clf", {"name": "lstsvm", "params": params}]]
    return {"name": "sklearn.pipeline:Pipeline", "params": {"steps": steps}}


def test_a_wrapper_carries_the_grid_of_its_method_but_not_what_the_config_fixed():
    assert method_of(pipeline()).grid.values_by_name() == {
        f"clf__{name}": values for name, values in OWN_GRID.items()
    }
    assert list(method_of(pipeline(C=2)).grid.values_by_name()) == ["clf__sigma"]


@pytest.mark.parametrize("wrapper", ["VotingClassifier", "StackingClassifier"])
def test_members_of_an_ensemble_share_their_axes_and_can_be_searched(wrapper):
    members = [[name, {"name": "lstsvm"}] for name in "abc"]
    entry = {"name": f"sklearn.ensemble:{wrapper}", "params": {"estimators": members}}
    assert method_of(entry).grid.size == method_of("lstsvm").grid.size
    entry["grid"] = {"a__C": [1, 2]}
    scores = run_here(dataset="hepatitis", algorithm=entry, validation={"folds": 2}).scores
    assert scores[["cells_tried", "cells_failed"]].to_numpy().tolist() == [[2, 0]] * 2


def test_a_steps_parameters_join_the_methods_own():
    entry = {"name": "lstsvm", "steps": [{"name": PCA, "as": "p"}], "params": {"p__whiten": True}}
    assert method_of(entry).grid.values_by_name() == OWN_GRID
    model = method_of(entry).estimator(7, {"C": 4, "p__n_components": 3})
    ((_, step),) = model.steps
    assert (model.estimator.C, step.n_components, step.whiten, step.random_state) == (4, 3, True, 7)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (pipeline() | {"grid": {"clf__c": [1]}}, "no parameter 'clf__c'. Did you mean 'clf__C'"),
        ({"name": "svm", "steps": PCA, "grid": {"pca__n_component": [1]}}, "'pca__n_components'"),
        ({"name": "svm", "steps": PCA, "grid": {"pca__n_components": [-1]}}, "must be an int"),
        ({"name": "svm", "steps": [PCA, PCA]}, "the name 'pca' is taken"),
        ({"name": "svm", "steps": "pca"}, "there is no step 'pca'"),
        ({"name": "svm", "steps": "sklearn.svm:SVC"}, "so it is no step"),
        ("lstvsm", "Did you mean 'lstsvm'"),
        ("randomforest", "Did you mean 'random_forest'"),
    ],
)
def test_a_slip_is_named(entry, message):
    with pytest.raises(InputError, match=message):
        method_of(entry)


@pytest.mark.parametrize("name", ["ftsvm", "utsvm", "wlstsvm", "svc", "learnpp_mt3", "elm"])
def test_a_method_that_linsep_lacks_is_not_taken_for_another(name):
    with pytest.raises(InputError, match="Choose from") as caught:
        method_of(name)
    assert "Did you mean" not in str(caught.value)


def test_a_run_seeds_what_the_config_did_not():
    assert method_of("lstsvm").estimator(7).random_state == 7
    assert method_of(pipeline()).estimator(7)["clf"].random_state == 7
    assert method_of(pipeline(random_state=0)).estimator(7)["clf"].random_state == 0


def test_multiples_of_the_scale_sort_as_numbers():
    assert parse_values("2^-1..2^1 * scale") == ["0.5*scale", "scale", "2*scale"]
    grid = method_of({"name": "svm", "grid": {"sigma": ["10 * scale", "scale", "scale*2"]}}).grid
    assert grid.values_by_name() == {"sigma": ["scale", "2*scale", "10*scale"]}
