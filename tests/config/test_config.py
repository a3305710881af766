import json
import re
from pathlib import Path

import jsonschema
import pytest

from linsep.api.planning import make_plan
from linsep.common.errors import InputError
from linsep.common.locations import shipped_configs
from linsep.config.checking import checked_config, json_schema
from linsep.config.source import Source
from linsep.config.sweep import as_sweep
from linsep.config.values import parse_values
from tests.support import write

START = "datasets: [heart]\nalgorithms: [lstsvm]\n"
ONE = "datasets: [heart]\nalgorithms:\n  - name: lstsvm\n"
LAUGHS = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 10)
)


def plan_of(text, *overrides):
    return make_plan(Source.of(write("c.yaml", text), overrides))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (START + "noize: 40%", r"line 3: noize: unknown key. Did you mean 'noise'"),
        (START + "validation:\n  fold: 5", r"line 4: validation.fold: .*'folds'"),
        (START + "seed: 1\nseed: 2", r"line 4: the key 'seed' is repeated; it is on line 3"),
        ("datasets: [heart]\nalgorithms: [lstsmv]", r"line 2: algorithms\[0\].*'lstsvm'"),
        ("dataset: haert\nalgorithm: svm", r"line 1: dataset: .*'heart'"),
        (ONE + "    params: {sigam: 1}", r"line 4: algorithms\[0\].params.sigam: .*'sigma'"),
        (ONE + "    grid: {c: [1, 2]}", r"line 4: algorithms\[0\].grid.c: .*'C'"),
        (ONE + "    grid: {C: [-1, 2]}", r"line 4: algorithms\[0\].grid.C: .*range"),
        (ONE + "    grid: {C: 2^7..2^-7}", r"line 4: .*must rise"),
        (ONE + "    grid: {C: 0.1..1}", r"line 4: .*needs a step"),
        (ONE + "    params: {kernel: rfb}", r"line 4: .*'rbf'"),
        (ONE + "    params: {C: 1}\n    grid: {C: [1, 2]}", r"line 5: .*fixed under `params`"),
        (ONE + "    denoise: true", r"line 3: .*write `steps: \[denoise\]`"),
        (ONE + "    lable: x", r"line 4: .*'label'"),
        (START + "noise: {share: 140%}", r"line 3: noise.share: .*above 100%"),
        (START + "noise: {share: 40}", r"line 3: noise.share: .*Did you mean 40%"),
        (START + "noise: {share: 0,4}", r"line 3: .*decimals with a point"),
        (START + "noise: {kind: gausian, share: 0.4}", r"line 3: noise.kind: .*'gaussian'"),
        (START + "noise: {kind: gaussian}", r"line 3: noise: say how many rows"),
        (START + "noise: {share: 0.4, scale: 0}", r"line 3: noise: it would change nothing"),
        (START + "validation: {folds: 271}", r"line 3: validation.folds: .*270 rows of heart"),
        (START + "validation: {folds: 1}", r"line 3: validation.folds: .*2"),
        (START + "metrics: [acuracy]", r"line 3: metrics\[0\]: .*'accuracy'"),
        (START + "search: {budget: 0}", r"line 3: search.budget: .*`all`"),
        (START + "reference: LSTSVN", r"line 3: reference: .*'lstsvm'"),
        (START + "claims: [{kind: beats, method: lstsvm, against: x}]", r"line 3: claims\[0\]"),
        (START + "dataset: heart", r"line 3: dataset: 'datasets' is there too"),
        ("datasets: [heart]\nalgorithms: [svm, svm]", r"line 2: .*two algorithms have the label"),
        ("datasets: [heart, heart]\nalgorithms: svm", r"line 1: .*two data sets"),
        ("datasets: [heart]", r"algorithms: this key is missing"),
        ("datasets: [heart]\nalgorithms: no.py:X", r"line 2: .*no file no.py"),
        ("datasets: [heart]\nalgorithms: subprocess:Popen", r"line 2: .*no get_params"),
        ("datasets: [heart\nalgorithms: svm", r"line 2: .*brackets"),
        ("datasets:\n\t- heart", r"line 2: .*tab"),
        ("", r"a config is a set of keys"),
        (START + "name: !!python/object/apply:os.getcwd []", r"line 3: tags .* are not read"),
        (START + "name: " + "[" * 50_000, r"line 3: nested deeper than the limit"),
        (START + "name: &a [*a]", r"line 3: nested deeper than the limit"),
        (LAUGHS, r"over the limit of 20,000 values"),
        ("#" * 300_000, r"200 kB at most"),
        (ONE + "    grid: {C: 1..999, C2: 1..999}", r"line 4: .*998,001 settings"),
        (ONE + "    grid: {C: 1..9999999999}", r"line 4: .*the limit"),
        (START + "validation: {repeats: 1000000}", r"line 3: .*1,000,000 tasks or more"),
    ],
    ids=lambda value: value[-40:],
)
def test_a_bad_config_gets_its_place_and_a_mend(cli, text, expected):
    ended = cli("run", write("c.yaml", text))
    assert ended.status == 2
    assert re.fullmatch(rf"Error: c\.yaml.*{expected}.*\n", ended.err)
    assert not Path("results").exists()


def test_all_problems_are_listed_together(here):
    write("a.csv", "x,y,class\n1,2,p\n3,4,p\n5,7,p\n")
    with pytest.raises(InputError) as caught:
        plan_of("datasets: [a.csv, b.csv, haert]\nalgorithms: [smv]")
    for word in ("a.csv", "b.csv", "haert", "smv"):
        assert any(word in problem for problem in caught.value.problems)


@pytest.mark.parametrize("name", ["no", "1.10", "true", "2026-01-01", "010"])
def test_a_name_is_text(here, name):
    plan = plan_of(f"name: {name}\ndataset: heart\nalgorithm: {{name: svm, label: {name}}}")
    assert (plan.name, list(plan.methods)) == (name, [name])


def test_numbers_and_truth_values(here):
    plan = plan_of("""
        dataset: heart
        algorithms:
          - {name: LSTSVM, params: {ridge: 1e-7, C: 2^-7, class_weight: None}}
          - {name: "sklearn.svm:SVC", params: {shrinking: no, kernel: RBF}}
        validation: {folds: "5"}
        """)
    assert plan.methods["LSTSVM"].params == {"ridge": 1e-7, "C": 1 / 128, "class_weight": None}
    assert list(plan.methods["LSTSVM"].grid.values_by_name()) == ["sigma"]
    assert plan.methods["sklearn.svm:SVC"].params == {"shrinking": False, "kernel": "rbf"}
    assert plan.dataset_plans[0].tasks[0].folds == 5


@pytest.mark.parametrize(
    ("written", "values"),
    [
        ("10^-2..10^1", [0.01, 0.1, 1, 10]),
        ("2^-4 .. 2^4 step 4", [1 / 16, 1, 16]),
        ("0..0.03 step 0.01", [0, 0.01, 0.02, 0.03]),
        (["1..3", "2^{3}", "rbf"], [1, 2, 3, 8, "rbf"]),
    ],
)
def test_ranges(written, values):
    assert parse_values(written) == values


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_config_saved_on_windows(here, encoding):
    Path("c.yaml").write_bytes(f"name: größe\n{START}".replace("\n", "\r\n").encode(encoding))
    assert checked_config(Source.of("c.yaml")).name == "größe"


def test_tied_parameters_and_lists_of_grids(here):
    grid = "[{kernel: linear, C = C2: [1, 2]}, {kernel: rbf, sigma: [1, 2, 3]}]"
    tied, other = plan_of(f"{ONE}    grid: {grid}").methods["lstsvm"].grid.lattices
    assert [tied.setting(at) for at in tied.points()] == [
        {"C": 1, "C2": 1, "kernel": "linear"},
        {"C": 2, "C2": 2, "kernel": "linear"},
    ]
    assert other.size == 3


def test_set_changes_nested_keys_and_is_named_in_errors(here):
    plan = plan_of(START, "noise.share=20%", "algorithms.0.params.C=2^3", "dataset=sonar")
    assert plan.config.noise_settings()[0].share == 0.2
    assert plan.methods["lstsvm"].params == {"C": 8}
    assert plan.dataset_plans[0].dataset.name == "sonar"
    with pytest.raises(InputError, match=r"the command line: validation\.fold: unknown key"):
        plan_of(START, "validation.fold=3")


def test_a_file_inside_a_glob_overrides_label_folds_and_parameters(here):
    rows = "".join(f"{n % 2},{n % 7}.5,{n % 5}.5,{n % 3}\n" for n in range(60))
    for name in "ab":
        write(f"data/{name}.csv", "first,u,v,last\n" + rows)
    a, b = plan_of("""
        datasets:
          - {path: data/*.csv, drop: u, label: -1}
          - path: data/b.csv
            label: first
            validation: {folds: 3}
            algorithms: {lstsvm: {params: {C: 4}}}
        algorithms: lstsvm
        validation: {folds: 5, repeats: 2}
        """).dataset_plans
    assert (a.dataset.label, a.tasks[0].folds, a.methods["lstsvm"].grid.size) == ("last", 5, 255)
    assert (b.dataset.label, b.tasks[0].folds, b.methods["lstsvm"].grid.size) == ("first", 3, 17)
    assert b.repeats == 2
    assert [column.name for column in b.dataset.columns] == ["v", "last"]


def test_a_sweep_gets_its_own_name_and_keeps_claims_at_their_share():
    source = as_sweep(Source.of("quick"), "0, 40%,80")
    config = checked_config(source)
    assert (config.name, source.default_name) == (None, "quick_sweep")
    assert as_sweep(Source.of("quick", ["name=a"]), None).values["name"] == "a_sweep"
    assert [noise.share for noise in config.noise_settings()] == [0, 0.4, 0.8]
    assert [claim.noise.share for claim in config.claims] == [[0.4], [0.4]]
    assert checked_config(as_sweep(Source.of("quick"), "0,20")).claims == []
    with pytest.raises(InputError, match="in percent"):
        as_sweep(Source.of("quick"), "0,0.2,0.4")


@pytest.mark.parametrize("name", shipped_configs())
def test_shipped_configs_fit_the_schema(name):
    source = Source.of(name)
    jsonschema.validate(source.values, json_schema())
    assert checked_config(source).description


def test_the_published_schema_is_current_and_refuses_a_wrong_key():
    published = json.loads((Path(__file__).parents[2] / "docs/config.schema.json").read_text())
    assert published == json_schema(), "run: linsep schema > docs/config.schema.json"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"dataset": "heart", "algorithm": "svm", "sede": 1}, published)


@pytest.mark.parametrize("entry", ["heart", "UCI:53", "a.csv"])
def test_set_reads_a_bare_data_set_as_the_config_does(entry):
    config = {"datasets": [entry], "algorithms": "svm"}
    (plain,) = checked_config(Source.of(config)).datasets
    (changed,) = checked_config(Source.of(config, ["datasets.0.as=x"])).datasets
    assert (changed.name, changed.path, changed.title) == (plain.name, plain.path, "x")


def test_a_suite_takes_one_sets_own_entry_and_a_set_that_the_noise_cannot_move(here):
    plan = plan_of("""
        datasets: [suite:binary, {name: sonar, validation: {folds: 3}}]
        algorithms: knn
        noise: 40%
        """)
    by_name = {each.dataset.name: each for each in plan.dataset_plans}
    assert (len(plan.dataset_plans), by_name["sonar"].tasks[0].folds) == (35, 3)
    assert "leaves it clean" in by_name["promoters"].dataset.notes[-1]
    with pytest.raises(InputError, match="would change nothing in promoters"):
        plan_of("{datasets: [heart, promoters], algorithms: knn, noise: 40%}")
