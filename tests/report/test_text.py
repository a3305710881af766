"""Users' names come out as they went in, in every format."""

import html
import re
import shutil
import subprocess
from io import StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from rich.console import Console

from linsep.analysis.results import Results
from linsep.report.blocks import Best
from linsep.report.figures import style
from linsep.report.page import Page
from linsep.report.render import markdown
from linsep.report.summary import headline_tables
from linsep.report.terminal import print_summary
from linsep.report.view import RunView
from linsep.store.csv_text import read_csv
from tests.report.runs import made_run

LATIN = ["a_b%&$x$#", '<i>|"q"\'`', "=1+1", "../../up", "[bold]x[/]", "_a\\b{c}~^--", "*é* σ₁²"]
NAMES = [*LATIN, "数据 данные"]
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def cells_of(page):
    return [html.unescape(cell) for cell in re.findall(r"<td[^>]*>([^<]*)</td>", page)]


def write_table(folder, labels, datasets):
    run = made_run(lambda row: 0.8 + row["fold"] / 100, labels, datasets, folds=2)
    with Page(labels[0], folder) as page:
        page.add(*headline_tables(RunView(Results(run))))


@given(st.text("a1 _*`[]()<>|&#$~\\!-+=.:;/\"'", min_size=1).map(str.strip).filter(bool))
def test_markdown_shows_any_text_as_it_is(text):
    row = f"| h |\n|---|\n| {markdown.escape(text)} |"
    assert cells_of(MARKDOWN.render(row)) == [text]


@pytest.mark.parametrize("text", ["1. one", "- two", "> three", "# four", "<script>", "2) five"])
def test_a_paragraph_opens_no_other_block(tmp_path, text):
    with Page("T", tmp_path) as page:
        page.text(text)
    shown = MARKDOWN.render((tmp_path / "README.md").read_text(encoding="utf-8"))
    assert f"<p>{html.escape(text)}</p>" in shown


def test_names_survive_html_markdown_and_csv(tmp_path):
    write_table(tmp_path, NAMES, NAMES)
    readme = MARKDOWN.render((tmp_path / "README.md").read_text(encoding="utf-8"))
    for page in (readme, (tmp_path / "report.html").read_text(encoding="utf-8")):
        assert set(NAMES) <= set(cells_of(page))
    path = tmp_path / "tables/accuracy.csv"
    assert list(read_csv(path, ["dataset"])["dataset"][: len(NAMES)]) == NAMES
    assert not re.search(r"(^|,)=", path.read_text(encoding="utf-8"), re.MULTILINE)


def test_names_survive_a_narrow_terminal_and_cannot_steer_it():
    run = made_run(lambda row: 0.8, NAMES, [*NAMES, "a\x1b[2Jb"], folds=2)
    console = Console(file=StringIO(), width=80)
    print_summary(run, console)
    shown = console.file.getvalue()
    assert all(shown.count(name) >= 2 for name in NAMES)
    assert "\x1b" not in shown


def test_names_never_choose_a_path_or_share_a_file(tmp_path):
    with Page("T", tmp_path / "run") as page:
        for name in ["../../up", "/up", "UP", "数据", "данные", "all tables"]:
            page.table(name, "", ["a"], [[name]])
    assert {path.parent for path in tmp_path.rglob("*.csv")} == {tmp_path / "run/tables"}
    assert len(list(tmp_path.rglob("*.tex"))) == 7


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
def test_a_figure_shows_dollars_and_underscores_as_text(tmp_path):
    with Page("T", tmp_path) as page:
        figure, _ = style.panels([r"$\nosuch$"], legend=style.looks(["_first", "данные"]))
        page.figure("f", "", figure)
    assert {r"$\nosuch$", "_first", "данные"} <= set(text_of(tmp_path / "figures/f.pdf").split())


def test_letters_that_no_font_has_are_mentioned_once_and_raise_no_warning(tmp_path, recwarn):
    with Page("T", tmp_path) as page:
        for _ in range(2):
            page.figure("f", "", style.panels([Best("数据 \U00013000\U000f0000")])[0])
    assert not recwarn
    assert (tmp_path / "README.md").read_text(encoding="utf-8").count("no installed font") == 1


def text_of(pdf):
    command = ["pdftotext", "-layout", pdf, "-"]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


@pytest.mark.parametrize(
    ("engine", "names"), [("pdflatex", [*LATIN, "Šárka"]), ("xelatex", [*LATIN, "данные Ωμέγα"])]
)
def test_thirty_sets_by_eight_methods_compile_and_fit_one_page(tmp_path, engine, names):
    if not (shutil.which(engine) and shutil.which("pdftotext")):
        pytest.skip(f"needs {engine} and poppler")
    write_table(tmp_path, names, [*names, *(f"set{n}" for n in range(22))])
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", "all_tables.tex"]
    subprocess.run(command, cwd=tmp_path / "tables", capture_output=True, check=True)
    log = (tmp_path / "tables/all_tables.log").read_text(errors="replace")
    assert not re.search("Overfull|Float too large|Missing character", log)
    text = text_of(tmp_path / "tables/all_tables.pdf")
    assert text.count("\f") == 1
    for name in [*LATIN[:5], names[-1], "set21", "Mean rank"]:
        assert name in text
