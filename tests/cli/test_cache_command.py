from linsep.common.locations import cache_folder, tasks_folder
from linsep.execute.cache import TaskCache, TaskResult
from tests.support import contents, write

MINE = ["tasks/todo.txt", "tasks/ab/notes.gz", "plugins/mine/a.py", "downloads/uci/paper.pdf"]
MINE += ["runs/mine.json"]
FORMAT_1 = [f"tasks/ab/ab{'0' * 62}.gz", f"tasks/ab/{'1' * 32}.partial", f"plugins/{'2' * 16}/m.py"]
DOWNLOADED = [
    "downloads/uci/53.csv",
    "downloads/optdigits/optdigits.tra",
    "downloads/ldpa/ConfLongDemo_JSI.txt",
]


def left():
    return {path.relative_to(cache_folder()).as_posix() for path in contents(cache_folder())}


def test_clear_deletes_only_what_linsep_wrote(cli, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", "compiled")  # so that other tests keep their machine code
    for name in MINE + FORMAT_1 + DOWNLOADED:
        write(cache_folder() / name, "x")
    TaskCache().put("c" * 64, TaskResult())
    assert "3 tasks" in cli("cache").out
    write(cache_folder() / f"runs/{'3' * 64}.json", "a note of 0.2.0")
    cli("cache", "clear")
    assert left() == {*MINE, *DOWNLOADED}
    assert not (tasks_folder() / "cc").exists()
    cli("cache", "clear", "--downloads")
    assert left() == set(MINE)
