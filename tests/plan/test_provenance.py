import pytest

from linsep import LSTSVM, SVM, TBSVM
from linsep.api.replay import changes_since, plan_as_run, stored_source
from linsep.plan.provenance import fixed_parameters, references_of
from tests.support import jobs_of, run_here

VOTERS = [["twin", {"name": "tbsvm"}], ["plane", {"name": "svm", "params": {"C": 4}}]]
WRAPPED = {
    "name": "sklearn.ensemble:VotingClassifier",
    "params": {"estimators": VOTERS},
    "steps": {"name": "sklearn.decomposition:PCA", "params": {"whiten": True}},
    "grid": {"twin__C = twin__C2": [1, 2], "pca__n_components": [2, 3]},
}


def test_fixed_parameters_hold_defaults_and_nothing_that_is_searched_or_seeded():
    fixed = fixed_parameters(jobs_of({"datasets": "heart", "algorithms": WRAPPED})[0].method)
    expected = {"plane__C": 4, "twin__kernel": "rbf", "pca__whiten": True, "twin": "TBSVM"}
    assert expected.items() <= fixed.items()
    assert not {"twin__C", "twin__C2", "pca__n_components", "pca__random_state"} & fixed.keys()


def test_references_come_from_the_estimators_inside_a_wrapper(monkeypatch):
    monkeypatch.setattr(TBSVM, "references", ("b", "shared"), raising=False)
    monkeypatch.setattr(SVM, "references", ("shared", "a"), raising=False)
    method = jobs_of({"datasets": "heart", "algorithms": WRAPPED})[0].method
    assert references_of(method) == ["b", "shared", "a"]


@pytest.mark.parametrize(("wrapper", "default"), [("twin_tree", LSTSVM), ("linsep:Denoised", SVM)])
def test_a_wrapper_cites_its_default_method(wrapper, default):
    method = jobs_of({"datasets": "heart", "algorithms": wrapper})[0].method
    assert default.references and set(default.references) <= set(references_of(method))


def test_a_rerun_names_a_default_that_has_changed(here):
    run = run_here(datasets="heart", algorithms={"name": "knn", "grid": {}})
    plan = plan_as_run(run, stored_source(run, here, None))
    assert not list(changes_since(run, plan))
    run.info.algorithms[0].params["n_neighbors"] = 1
    assert list(changes_since(run, plan)) == [
        "knn: the default of n_neighbors differs. It was 1, and is 5."
    ]
