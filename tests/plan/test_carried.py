import copy
import sys
from pathlib import Path

import pytest
from sklearn.svm import SVC

from linsep.common.errors import InputError
from linsep.execute.runner import RunOptions, run_jobs
from linsep.plan.carried import name_of
from linsep.plan.code_keys import own_files_of
from tests.support import CENTROID, jobs_of, write

CELL = "FLIP = 0\ndef labels(y): return y ^ FLIP\n" + CENTROID.format(in_fit="y = labels(y)")


def in_a_notebook(source, session=1):
    cells = {"__name__": "__main__"}
    exec(compile(source, f"/ipykernel_{session}/cell.py", "exec"), cells)
    return cells


def jobs_for(cells):
    config = {"datasets": "heart", "validation": {"folds": 2}}
    return jobs_of(config | {"algorithms": name_of(cells["Centroid"])})


def test_an_importable_class_keeps_its_name():
    assert name_of(SVC) == f"{SVC.__module__}:SVC"


def test_a_class_runs_on_workers_and_an_edit_to_its_global_is_seen(here):
    cells, means = in_a_notebook(CELL), []
    for cells["FLIP"] in (0, 1):
        outcomes, _ = run_jobs(jobs_for(cells), RunOptions(workers=1))
        means.append(sum(o.records[0]["columns"]["accuracy"] for o in outcomes.values()) / 2)
    assert means[0] > 0.7
    assert means[0] == pytest.approx(1 - means[1])
    assert cells["Centroid"].fit.__globals__ is cells  # the user's own class is untouched


def test_the_key_outlasts_a_session_but_no_edit(here):
    first, second = in_a_notebook(CELL), in_a_notebook(CELL, session=2)
    copy.deepcopy(second["Centroid"]())
    assert jobs_for(first)[0].key == jobs_for(second)[0].key
    for old, new in [("y ^ FLIP", "y | FLIP"), ("shift=0.0", "shift=1.0"), ("argmin", "argmax")]:
        assert jobs_for(in_a_notebook(CELL.replace(old, new)))[0].key != jobs_for(first)[0].key


@pytest.mark.parametrize("use", ["from beside import labels", "def labels(y): import beside"])
def test_an_edit_to_a_module_that_it_uses_moves_the_key(here, monkeypatch, use):
    monkeypatch.syspath_prepend(here)
    write("beside.py", "def labels(y): return y")
    cells = in_a_notebook(f"{CELL}\n{use}")
    before = jobs_for(cells)[0].key
    write("beside.py", "def labels(y): return 1 - y")
    assert jobs_for(cells)[0].key != before
    sys.modules.pop("beside", None)


def test_a_subclass_hangs_on_its_base(here):
    cells = in_a_notebook("from linsep import LSTSVM\nclass Centroid(LSTSVM): pass")
    files = own_files_of(jobs_for(cells)[0].method)
    assert "algorithms/twin/lstsvm.py" in files
    assert "algorithms/twin/gepsvm.py" not in files
    assert Path(name_of(cells["Centroid"]).rpartition(":")[0]).is_file()


def test_what_cannot_be_pickled_is_named():
    cells = in_a_notebook(CELL.replace("FLIP = 0", "import threading; FLIP = threading.Lock()"))
    with pytest.raises(InputError, match=r"Centroid cannot be sent to the workers.*lock"):
        name_of(cells["Centroid"])
