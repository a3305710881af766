import errno
import json
import os
from pathlib import Path

import pytest

from linsep.errors import InputError, StorageError
from linsep.store.publish import check_destination, publish
from tests.support import contents, write


def put(folder, files, name="a", **options):
    def fill(staging):
        for file, text in files.items():
            write(staging / file, text)

    publish(folder, {"format_version": 1, "name": name}, fill, **options)


def texts(folder):
    found = {path.relative_to(folder).as_posix(): text for path, text in contents(folder).items()}
    return {name: text.decode() for name, text in found.items() if name != "run.json"}


def test_earlier_files_go_and_the_users_stay(tmp_path):
    put(tmp_path, {"scores.csv": "1", "figures/old.png": "1", "tables/old.md": "1"})
    write(tmp_path / "figures/mine.png", "mine")
    put(tmp_path, {"scores.csv": "2", "figures/new.png": "2"})
    assert texts(tmp_path) == {
        "scores.csv": "2",
        "figures/new.png": "2",
        "figures/mine.png": "mine",
    }


@pytest.mark.parametrize("name", ["README.md", "figures/new.png"])
def test_a_file_that_linsep_did_not_write_is_never_overwritten(tmp_path, name):
    write(tmp_path / name, "mine")
    with pytest.raises(InputError, match="was not written by linsep"):
        put(tmp_path, {"README.md": "1", "figures/new.png": "1"}, replace=True)
    assert texts(tmp_path) == {name: "mine"}


def test_another_experiment_needs_replace(tmp_path):
    put(tmp_path, {"scores.csv": "1"})
    with pytest.raises(InputError, match="--replace"):
        put(tmp_path, {"scores.csv": "2"}, name="b")
    put(tmp_path, {"scores.csv": "3"}, name="b", replace=True)
    assert texts(tmp_path) == {"scores.csv": "3"}


def test_a_full_disk_leaves_the_earlier_results(tmp_path):
    put(tmp_path, {"scores.csv": "1"})
    before = contents(tmp_path)

    def fill(staging):
        write(staging / "scores.csv", "half")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with pytest.raises(StorageError, match="No space left"):
        publish(tmp_path, {"format_version": 1, "name": "a"}, fill)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("moves", range(3))
def test_a_stop_while_moving_files_is_finished_by_the_next_reader(tmp_path, monkeypatch, moves):
    put(tmp_path, {"scores.csv": "1", "tables/old.md": "1"})
    allowed, move = iter(range(moves)), os.replace

    def move_until_stopped(source, target):
        if next(allowed, None) is None:
            raise KeyboardInterrupt
        move(source, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, "replace", move_until_stopped)
        put(tmp_path, {"scores.csv": "2", "tables/new.md": "2"})
    assert "tables/new.md" in check_destination(tmp_path, "a", False)["files"]
    assert texts(tmp_path) == {"scores.csv": "2", "tables/new.md": "2"}


def test_a_list_of_files_cannot_reach_outside_its_folder(here):
    outside = write("outside.txt", "mine")
    files = ["../outside.txt", str(outside.resolve())]
    write("run/run.json", json.dumps({"format_version": 1, "name": "a", "files": files}))
    put(Path("run"), {"scores.csv": "1"})
    assert outside.read_text() == "mine"
