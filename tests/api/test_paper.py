"""`linsep paper` on real runs: what the folder says, and what the zip holds."""

import gzip
import json
import re
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

import linsep
from linsep.report.figures import style
from tests.paper_checks import compiled, needs_latex
from tests.support import contents, patients, write, write_centroid

FIXTURES = Path(__file__).parents[1] / "cli"
FAILING = "assert self.shift == 0, f'{__file__} saw {X[0]}'"


@pytest.fixture
def nothing_drawn(monkeypatch):
    monkeypatch.setattr(style, "rendered", lambda figure: (b"", b""))


def unpacked(archive, folder):
    with ZipFile(archive) as opened:
        opened.extractall(folder)
    return {
        path.relative_to(Path(folder, "supplement")).as_posix(): (
            gzip.decompress(content) if path.suffix == ".gz" else content
        )
        for path, content in contents(folder).items()
    }


def as_a_referee(monkeypatch, here):
    """With none of the author's files, nor the cache that knows where they lay."""
    monkeypatch.setenv("LINSEP_CACHE", str(here / "other cache"))
    shutil.rmtree("author")


@pytest.fixture(scope="module")
def private_run(tmp_path_factory):
    """Two files of one name, by their absolute paths; a data frame; a plug-in."""
    home = tmp_path_factory.mktemp("home") / "author"
    for seed, site in enumerate(["north", "south"]):
        (home / "secret" / site).mkdir(parents=True)
        table = patients(45, seed).drop(columns=["id", "ward"])
        table.to_csv(home / "secret" / site / "cases.csv", index=False)
    write_centroid(home / "centroid.py")
    datasets = [
        {"path": str(home / "secret" / site / "cases.csv"), "as": site, "label": "outcome"}
        for site in ("north", "south")
    ]
    datasets.append({"frame": patients(45, 2).drop(columns="id"), "label": "outcome"})
    config = {
        "name": "trial",
        "datasets": datasets,
        "algorithms": [{"name": f"{home}/centroid.py:Centroid", "label": "Mine"}],
        "validation": {"folds": 3},
        "metrics": ["accuracy"],
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LINSEP_CACHE", str(home.parent / "cache"))
        patch.setattr(style, "rendered", lambda figure: (b"", b""))
        linsep.run(config, out=home / "results", jobs=1)
    return home


@pytest.fixture
def author(private_run, here, nothing_drawn):
    return Path(shutil.copytree(private_run, "author"))


def test_the_zip_has_no_row_and_no_path_and_reruns_once_the_data_is_sent(
    author, private_run, cli, here, monkeypatch
):
    said = cli("paper", "author/results", "--out", "out").out
    files = unpacked("out/supplement.zip", "referee")
    (plugin,) = (name for name in files if name.startswith("plugins/"))
    kept = {"README.txt", "config.yaml", "datasets.csv", "run.json", "scores.csv", plugin}
    assert files.keys() == kept
    for content in files.values():
        for private in ("secret", "author/", "../", str(private_run.parent)):
            assert private.encode() not in content
    assert "data/north/cases.csv, data/south/cases.csv" in said
    assert b"data/south/cases.csv" in files["README.txt"]

    shutil.copytree(author / "secret", "sent")
    shutil.copytree(author / "results/data", "sent", dirs_exist_ok=True)
    as_a_referee(monkeypatch, here)
    assert "--data" in cli("rerun", "referee/supplement", "--yes").err
    ended = cli("rerun", "referee/supplement", "--data", "sent", "--yes", "--jobs", 1)
    assert not ended.status and "The runs agree" in ended.out


def test_with_its_data_the_zip_reruns_alone(author, cli, here, monkeypatch):
    assert "leaves out" not in cli("paper", "author/results", "--out", "out", "--with-data").out
    files = unpacked("out/supplement.zip", "referee")
    assert files["data/south/cases.csv"] == (author / "secret/south/cases.csv").read_bytes()
    assert b'"labels"' in files["details.json.gz"]
    assert not any(b"secret" in content for content in files.values())
    as_a_referee(monkeypatch, here)
    assert not cli("report", "referee/supplement").status
    ended = cli("rerun", "referee/supplement", "--yes", "--jobs", 1)
    assert not ended.status and "The runs agree" in ended.out


def test_data_that_changed_since_the_run_is_refused(author, cli):
    patients(45, 9).drop(columns=["id", "ward"]).to_csv(
        "author/secret/north/cases.csv", index=False
    )
    ended = cli("paper", "author/results", "--out", "out", "--with-data")
    assert ended.status == 2 and "cases.csv: this is not the data" in ended.err
    assert not Path("out").exists()


def test_a_folder_cannot_put_a_file_from_outside_it_into_the_zip(author, cli):
    info = json.loads((author / "results/run.json").read_text())
    info["plugins"].append("../centroid.py")
    (author / "results/run.json").write_text(json.dumps(info))
    ended = cli("paper", "author/results")
    assert ended.status == 2 and "lists ../centroid.py" in ended.err


def test_it_replaces_only_its_own_files_and_keeps_an_edited_one(author, cli):
    write("taken/paper.tex", "mine")
    assert cli("paper", "author/results", "--out", "taken").status == 2
    assert contents("taken") == {Path("taken/paper.tex"): b"mine"}

    cli("paper", "author/results")
    first = contents("author/results/paper")
    write("author/results/paper/paper.tex", "my words")
    cli("paper", "author/results")
    second = contents("author/results/paper")
    assert [content for path, content in second.items() if path not in first] == [b"my words"]
    assert first.items() <= second.items()


def test_two_folders_of_one_run_have_different_labels(author, cli):
    shutil.copytree(author / "results", "other")
    labels = []
    for folder in ("author/results", "other"):
        cli("paper", folder)
        sources = b"".join(contents(f"{folder}/paper").values())
        labels.append(set(re.findall(rb"\\label\{(.*?)\}", sources)))
    assert b"tab:trial-other:accuracy" in labels[1]
    assert not labels[0] & labels[1]
    assert r"\label{tab:trial:accuracy}" in Path("other/tables/accuracy.tex").read_text()


def test_methods_are_chosen_as_for_a_report_and_no_user_s_code_is_run(cli, nothing_drawn):
    old = Path(shutil.copytree(FIXTURES / "format_2", "old"))
    (plugin,) = old.glob("plugins/*/centroid.py")
    plugin.write_text("raise SystemExit('imported')")
    shown, *hidden = linsep.load_results(old).scores["algorithm"].unique()
    assert "has no method 'nobody'" in cli("paper", old, "--methods", "nobody").err
    assert not cli("paper", old, "--methods", shown).status
    table = next(old.glob("paper/tables/accuracy*.tex")).read_text()
    assert shown in table and "left out" in table
    assert not all(label in table for label in hidden)


def test_errors_lose_their_text_and_a_plug_in_s_own_files_and_paths_are_named(
    cli, here, nothing_drawn
):
    code = write_centroid("centroid.py", FAILING).read_text()
    write("centroid.py", f"{code}\n    references = ('cortes1995', 'mine2030')\n"
          f"NOTES = __file__, 'rows.txt', '{here}/elsewhere'\n")  # fmt: skip
    write("rows.txt", "1,2,3")
    algorithms = [
        {"name": "centroid.py:Centroid", "label": "Partly", "grid": {"shift": [0, 1]}},
        {"name": "centroid.py:Centroid", "label": "Never", "params": {"shift": 1}},
    ]
    config = {"dataset": "iris", "algorithms": algorithms, "validation": {"folds": 2}}
    cli("run", write("failing.yaml", json.dumps(config)), "--jobs", 1)
    assert b" saw [" in Path("results/failing/scores.csv").read_bytes()
    said = cli("paper", "results/failing").out
    files = unpacked("results/failing/paper/supplement.zip", "referee")
    assert (
        b"AssertionError" in files["scores.csv"] and b"AssertionError" in files["details.json.gz"]
    )
    assert [name for name, content in files.items() if b" saw [" in content] == []
    assert not any(name.endswith("rows.txt") for name in files)
    assert re.search(r"leaves out .*rows\.txt", said)
    assert re.search(r"Check plugins/\w+/centroid\.py in the zip", said)
    assert "no BibTeX entry: mine2030" in said
    assert r"Partly~\cite{cortes1995}" in Path("results/failing/paper/protocol.tex").read_text()


def test_given_folds_all_go_into_the_zip(cli, nothing_drawn):
    table = patients(30).drop(columns=["id", "ward"])
    Path("keel").mkdir()
    for fold, tested in enumerate([table.index < 15, table.index >= 15], 1):
        table[tested].to_csv(f"keel/ill-2-{fold}tst.csv", index=False)
        table[~tested].to_csv(f"keel/ill-2-{fold}tra.csv", index=False)
    config = "{dataset: keel, algorithms: [{name: knn, grid: {}}]}"
    assert not cli("run", write("k.yaml", config), "--jobs", 1).status
    cli("paper", "results/k", "--with-data")
    files = unpacked("results/k/paper/supplement.zip", "referee")
    assert {f"data/{path.name}" for path in Path("keel").iterdir()} <= files.keys()
    assert "the 2 folds that came with the data" in Path("results/k/paper/protocol.tex").read_text()


@needs_latex
@pytest.mark.parametrize("stored", ["format_1", "format_2"])
def test_a_folder_of_an_earlier_format_gives_a_paper(stored, cli):
    shutil.copytree(FIXTURES / stored, "old")
    assert not cli("paper", "old").status
    text = compiled("old/paper")
    assert "Other parameters keep their defaults" in text
    assert "Least squares twin support vector machines" in text
    files = unpacked("old/paper/supplement.zip", "referee")
    assert linsep.load_results("referee/supplement").scores.equals(
        linsep.load_results("old").scores
    )
    assert not any(name.startswith(("data/", "predictions/")) for name in files)


def test_without_details_it_gives_no_verdict_that_would_need_them(author, cli):
    (author / "results/details.json.gz").unlink()
    assert "figures that need it are left out" in cli("paper", "author/results").out
    info = json.loads((author / "results/run.json").read_text())
    info["config"]["claims"] = [{"kind": "scores", "at_least": 50}]
    info["datasets"][0]["pooled"] = True
    (author / "results/run.json").write_text(json.dumps(info))
    ended = cli("paper", "author/results")
    assert ended.status == 2 and "needs the folds and predictions" in ended.err
