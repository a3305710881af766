"""The protocol, the references and the LaTeX of a paper."""

import re
from dataclasses import replace

import pytest

from linsep.algorithms.registry import BUILT_IN, algorithm_class
from linsep.analysis.results import Results
from linsep.config.schema import Data
from linsep.data.catalogue.entries import ENTRIES, TABLES
from linsep.data.prepare.noise import NOISE_KINDS
from linsep.report.blocks import Table
from linsep.report.page import write_files
from linsep.report.paper.bibliography import Bibliography, known_entries
from linsep.report.paper.document import manuscript
from linsep.report.paper.protocol import NOISE_DEFINITIONS, ProtocolText
from linsep.report.render.latex import Typesetter
from linsep.report.view import RunView
from tests.paper_checks import LAYOUTS, compiled, needs_latex
from tests.report.runs import made_run, wobble
from tests.support import run_here

SETS = ["heart", "sonar", "bupa", "votes", "german", "pima", "transfusion", "flare-any"]


def protocol_of(run, methods=()):
    bibliography = Bibliography()
    view = RunView(Results(run), methods)
    text = ProtocolText(view, Typesetter.of(run.info), bibliography).as_latex()
    return text.replace("~", " "), set(re.findall(r"@\w+\{(.*),", bibliography.as_bibtex()))


def scored(labels, datasets=SETS, **options):
    def score(row):
        return 0.8 + wobble(row["algorithm"], row["dataset"], row["fold"]) / 30

    return made_run(score, labels, datasets, folds=3, **options)


def written(run, folder):
    paper = manuscript(run, (), "run")
    write_files(paper.files.items(), folder)
    return paper


def test_every_key_that_a_method_or_a_set_names_has_an_entry():
    keys = {key for name in BUILT_IN for key in getattr(algorithm_class(name)(), "references", ())}
    assert len(keys) > 40
    assert keys <= known_entries().keys()
    bibliography = Bibliography()
    for name, entry in ENTRIES.items():
        assert bool(bibliography.cite_data(Data(name=name))) == (bool(entry.table) or name == "ndc")
    assert not bibliography.unknown
    assert bibliography.as_bibtex().count("@misc{data-") == len(TABLES)
    assert "not found" not in bibliography.as_bibtex()


def test_every_kind_of_noise_is_defined():
    assert {*NOISE_DEFINITIONS, "none"} == {*NOISE_KINDS}


def test_the_protocol_of_cross_validation_has_every_choice():
    grid = {"C = C2": "2^-8..2^8 step 2", "ridge": [0.012345678, 1]}
    own = {"validation": {"inner_folds": 4}, "algorithms": {"L": {"params": {"ridge": 3}}}}
    run = run_here(
        seed=17,
        datasets=["fertility", {"name": "teacher", "params": {"rows": 40, "flip": 0.1}, **own}],
        algorithms=[
            {"name": "lstsvm", "label": "L", "grid": grid, "params": {"sigma": "2*scale"}},
            {"name": "ulstsvm", "label": "U", "grid": {}},
        ],
        scale="minmax",
        noise={"kind": "uniform", "share": "30%", "scale": 2},
        validation={"folds": 2, "inner_folds": 2, "repeats": 2},
        search={"budget": 3},
    )
    text, cited = protocol_of(run)
    for expected in [
        r"fertility \cite{data-fertility} (100 $\times$ 9)",
        "drawn by teacher with seed = 0, flip = 0.1",
        "scaled to the range from 0 to 1",
        r"30\% uniform noise $\times$ 2",
        r"[-\sqrt{3}s_i, \sqrt{3}s_i]",
        "stratified 2-fold cross-validation, repeated 2 times",
        "On fertility, parameters are chosen by accuracy on 2 inner folds",
        "On teacher, parameters are chosen by accuracy on 4 inner folds",
        "at most 3 settings",
        "both ends if those tie",
        "seed 17",
        r"C = C2 $\in$ \{2$^{-8}$, 2$^{-6}$, 2$^{-4}$, \dots{}, 2$^{8}$\}",
        r"ridge $\in$ \{0.012345678, 1\}, with $\sigma$ = 2$\times$scale",
        "ridge = 3",
        r"max\_rounds = 20",
        "kernel = rbf",
        "The scale is",
        r"U\dag{} \cite{liu2024}",
        f"numpy {run.info.versions['numpy']}",
    ]:
        assert expected in text
    of_all = {"data-fertility", "nadeau2003", "linsep", "pedregosa2011"}
    assert cited == {*of_all, "kumar2009", "liu2024", "holm1979"}
    text, cited = protocol_of(run, ["L"])
    assert cited == {*of_all, "kumar2009"}
    assert "is left out" in text


@pytest.mark.parametrize(
    ("batches", "expected"),
    [
        ({"count": 2}, "2 batches that share the rows evenly.* on 45 held-out rows"),
        (
            {"sizes": [20, 30], "order": "reversed"},
            "20 and 30 rows.*reversed order.*on 100 held-out rows",
        ),
        (
            {"per_class": 5, "count": 2, "test": "20%"},
            "5 rows of each class.*on a held-out 20.% of the rows",
        ),
        (
            {"classes": [["Iris-setosa", "Iris-virginica"], "all"]},
            r"classes \\{Iris-setosa, Iris-virginica\\} and all",
        ),
        ({"stream": True, "sizes": 75}, "a stream of 2 batches of 75 rows"),
    ],
)
def test_the_protocol_of_a_batch_run_has_its_batches(batches, expected):
    iris = {"name": "iris", "duplicates": "independent"}
    run = run_here(dataset=iris, algorithms=["sklearn.linear_model:Perceptron"], batches=batches)
    text, _ = protocol_of(run)
    assert re.search(expected, text)
    assert "learned from the first batch alone" in text
    assert "fold" not in text


def test_calibration_is_described_only_where_a_metric_needs_it():
    run = scored(["A", "B"])
    assert "calibrated" not in protocol_of(run)[0]
    run.info.config.metrics = ["accuracy", "brier"]
    assert "Platt's sigmoid" in protocol_of(run)[0]


def test_a_value_is_not_said_of_a_method_whose_defaults_are_unknown():
    run = scored(["A", "B", "C"])
    for entry in run.info.config.algorithms[:2]:
        entry.params = {"kernel": "linear"}
    text, cited = protocol_of(run)
    assert text.count("uses kernel = linear") == 2
    assert r"C \cite{cortes1995} (\texttt{svm}) uses its defaults" in text
    assert {"friedman1937", "wilcoxon1945", "yeh2009"} <= cited


def test_only_whole_labels_get_their_latex_and_their_mark():
    setter = Typesetter("", {"SVM": r"$\nu$", "Pin-SVM": None, "Big SVM": None}, ["SVM", "Big SVM"])
    shown = setter.text("SVM's, SVM†, Pin-SVM, Big SVM, SVMs")
    assert shown == r"$\nu$\dag{}'s, $\nu$\dag{}, Pin-SVM, Big SVM\dag{}, SVMs"


def test_a_table_takes_one_column_or_two_by_its_width_and_loses_no_cell():
    header = ["Set", *(f"M{column}" for column in range(26))]
    rows = [[f"s{row}", *(f"{row}.{column:02} ± 1.0" for column in range(26))] for row in range(70)]
    table = Table("t", "The title. A note.", header, rows)
    narrow = Typesetter("a b").table(replace(table, rows=rows[:5]).with_columns(range(4)))
    assert narrow.count(r"\begin{table}") == 1 and "table*" not in narrow
    assert re.search(r"\\caption\{The title.\}\\label\{tab:a-b-\w{4}:t\}", narrow)
    wide = Typesetter().table(table)
    assert wide.count(r"\begin{table*}") == 6 and wide.count(r"\label") == 1
    assert sorted(re.findall(r"\d+\.\d\d(?= )", wide)) == sorted(
        x[:-6] for r in rows for x in r[1:]
    )


@needs_latex
def test_a_paper_of_26_methods_compiles_in_two_columns_with_every_mark(tmp_path):
    labels = ["Rebuilt", "$x^2$ & _%", "Maths", *(f"Method number {n}" for n in range(23))]
    run = scored(labels, claims=[{"kind": "beats", "method": "Rebuilt", "against": "Maths"}])
    run.info.algorithms[0].reconstruction = "It follows a description."
    run.info.config.algorithms[2].latex = r"$\nu$-Nice"
    paper = written(run, tmp_path)
    sources = [text for name, text in paper.files.items() if name.endswith(".tex")]
    assert sum("Rebuilt" in text for text in sources) > 5
    for text in sources:
        assert not re.search(r"Rebuilt(?!\\dag)|Maths", text)
        assert "Rebuilt" not in text or "reconstruction" in text or r"\input{protocol" in text
    for layout in LAYOUTS[1:]:
        text = compiled(tmp_path, layout)
        assert "$x^2$ & _%" in text and "-Nice" in text


@needs_latex
def test_names_beyond_latin_compile_with_the_engine_that_is_named(tmp_path):
    run = scored(["метод", "Šárka"], SETS[:1])
    run.info.name = "опыт #1"
    assert written(run, tmp_path).engine == "xelatex"
    assert "метод" in compiled(tmp_path, engine="xelatex")


@needs_latex
def test_every_reference_passes_bibtex_and_prints(tmp_path):
    bibliography = Bibliography()
    cited = [bibliography.cite(key) for key in known_entries()]
    cited += [bibliography.cite_data(Data(name=name)) for name in [*ENTRIES, "uci:53"]]
    (tmp_path / "references.bib").write_text(bibliography.as_bibtex(), encoding="utf-8")
    start = r"\documentclass{article}\usepackage[T1]{fontenc}\usepackage{lmodern}\sloppy"
    end = r"\bibliographystyle{unsrt}\bibliography{references}\end{document}"
    (tmp_path / "paper.tex").write_text("\n\n".join([start, r"\begin{document}", *cited, end]))
    text = compiled(tmp_path)
    assert all(name in text for name in ("Demšar", "Luštrek", "Donnelley & Sons", "Data set 53"))
