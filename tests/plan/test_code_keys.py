import sys
from pathlib import Path

import pytest

from linsep.algorithms.registry import ALGORITHMS, algorithm_class
from linsep.common import sources
from linsep.common.locations import PACKAGE
from linsep.plan.code_keys import code_key, own_files_of
from linsep.plan.plugins import Plugin
from tests.support import jobs_of, write, write_centroid

LSTSVM, GEPSVM = "algorithms/twin/lstsvm.py", "algorithms/twin/gepsvm.py"


def job_of(algorithm):
    config = {"datasets": "hepatitis", "validation": {"folds": 2}, "search": {"budget": 2}}
    return jobs_of(config | {"algorithms": [algorithm]})[0]


@pytest.fixture
def moves_key(monkeypatch):
    """Whether an edit to one of linsep's files changes an algorithm's key."""

    def after_edit(algorithm, file):
        assert (PACKAGE / file).is_file()
        method, text_of = job_of(algorithm).method, sources.text_of
        before = code_key(method)
        with monkeypatch.context() as patch:
            patch.setattr(
                sources, "text_of", lambda f: text_of(f) + ("\nx = 1" if f == file else "")
            )
            return code_key(method) != before

    return after_edit


@pytest.mark.parametrize(
    "file", [LSTSVM, "algorithms/twin/base.py", "solvers/linalg/cholesky.py", "evaluate/folds.py"]
)
def test_an_edit_to_what_a_method_uses_moves_its_key(moves_key, file):
    assert moves_key("lstsvm", file)


def test_an_edit_to_anything_else_does_not(moves_key):
    assert not moves_key("lstsvm", GEPSVM)
    assert not moves_key("lstsvm", "algorithms/registry.py")
    apart = ("report/", "cli/", "api/", "analysis/", "store/", "execute/", "data/formats/")
    assert not [file for file in own_files_of(job_of("lstsvm").method) if file.startswith(apart)]


def test_the_protocols_depend_on_no_algorithm():
    files = own_files_of(job_of("sklearn.dummy:DummyClassifier").method)
    modules = [algorithm_class(name).__module__ for name in ALGORITHMS]
    assert not files & {sources.own_files(module)[-1] for module in modules}
    assert not [file for file in files if file.startswith("solvers/")]


def test_a_wrapped_method_and_a_step_count(moves_key):
    bagging = {"name": "sklearn.ensemble:BaggingClassifier"}
    assert moves_key(bagging | {"params": {"estimator": {"name": "lstsvm"}}}, LSTSVM)
    assert moves_key(bagging | {"grid": {"estimator": [{"name": "linsep:LSTSVM"}]}}, LSTSVM)
    denoiser = "solvers/denoise/row_denoiser.py"
    assert moves_key({"name": "lstsvm", "steps": ["denoise"]}, denoiser)
    assert not moves_key("lstsvm", denoiser)


@pytest.mark.parametrize(
    ("line", "uses_all"),
    [
        ("from linsep import LSTSVM", False),
        ("from linsep.algorithms.twin import lstsvm", False),
        ("import linsep as ls; ls.LSTSVM", False),
        ("import linsep; getattr(linsep, 'LST' + 'SVM')", True),
        ("from linsep.algorithms.registry import algorithm_class", True),
    ],
)
def test_what_a_plug_in_imports_from_linsep_counts(here, moves_key, line, uses_all):
    write_centroid("m.py", line)
    assert moves_key("m.py:Centroid", LSTSVM)
    assert moves_key("m.py:Centroid", GEPSVM) == uses_all


def test_linsep_itself_is_no_plug_in_when_a_config_lies_beside_it(monkeypatch):
    monkeypatch.chdir(PACKAGE.parent)
    assert not job_of("linsep:LSTSVM").method.runs_outside_code


def test_what_an_installed_package_imports_from_linsep_counts(here, moves_key, monkeypatch):
    write_centroid("lib/keyed_package/__init__.py")
    write("lib/keyed_package/inner.py", "from linsep import LSTSVM")
    monkeypatch.syspath_prepend(here / "lib")
    assert moves_key("keyed_package:Centroid", LSTSVM)


@pytest.mark.parametrize("algorithm", ["lstsvm", {"name": "knn", "steps": ["denoise"]}], ids=str)
def test_every_file_that_runs_is_in_the_key(algorithm):
    job, ran = job_of(algorithm), set()
    job.task.protocol.evaluate(job.task, job.dataset, job.method)
    sys.setprofile(lambda frame, *_: ran.add(frame.f_code.co_filename))
    try:
        job.task.protocol.evaluate(job.task, job.dataset, job.method)
    finally:
        sys.setprofile(None)
    own = {Path(f).relative_to(PACKAGE).as_posix() for f in ran if f.startswith(str(PACKAGE))}
    assert "evaluate/folds.py" in own
    assert own - own_files_of(job.method) <= {"algorithms/registry.py", "common/resources.py"}


def test_crlf_line_ends_move_no_key(here, monkeypatch):
    files = [
        write_centroid("m.py", "import crlf_package"),
        write("lib/crlf_package/__init__.py", "x = 1\n"),
    ]
    monkeypatch.syspath_prepend(here / "lib")
    method = job_of("m.py:Centroid").method
    before = code_key(method)
    files += [write(here / "copy" / file, sources.text_of(file)) for file in own_files_of(method)]
    for file in files:
        file.write_bytes(file.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    monkeypatch.setattr(sources, "PACKAGE", here / "copy")
    assert code_key(method) == before
    assert Plugin.read(here, "m.py") == method.plugins["m.py:Centroid"]


def test_data_that_a_plug_in_finds_by_its_own_path_goes_with_it(here):
    write("m.py", "import pathlib; DATA = (pathlib.Path(__file__).parent / 'w.bin').read_bytes()")
    for content in (b"\xff\x00\r\n", b"other"):
        Path("w.bin").write_bytes(content)
        assert content == Plugin.read(here, "m.py").load().DATA
