import errno
import json
import os
from pathlib import Path

import pytest

from linsep.common.errors import InputError, StorageError
from linsep.store.publish import Maker, check_destination, copy_report, publish, write_outputs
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
    check_destination(tmp_path, Maker("a"), False)
    assert "tables/new.md" in json.loads((tmp_path / "run.json").read_text())["files"]
    assert texts(tmp_path) == {"scores.csv": "2", "tables/new.md": "2"}


def test_a_list_of_files_cannot_reach_outside_its_folder(here):
    outside = write("outside.txt", "mine")
    files = ["../outside.txt", str(outside.resolve())]
    write("run/run.json", json.dumps({"format_version": 1, "name": "a", "files": files}))
    put(Path("run"), {"scores.csv": "1"})
    assert outside.read_text() == "mine"


def copies(folder):
    return {n.split("/", 2)[2]: t for n, t in texts(folder).items() if n.startswith("edited/")}


def test_an_edited_file_is_kept_and_the_user_told(tmp_path, capsys):
    put(tmp_path, {"tables/accuracy.tex": "1", "gone.md": "1", "plain.md": "1\n"})
    write(tmp_path / "tables/accuracy.tex", "mine")
    write(tmp_path / "gone.md", "also mine")
    (tmp_path / "plain.md").write_bytes(b"1\r\n")
    put(tmp_path, {"tables/accuracy.tex": "1", "plain.md": "2"})
    assert copies(tmp_path) == {"tables/accuracy.tex": "mine", "gone.md": "also mine"}
    assert "accuracy.tex had been edited. Your version is kept as" in capsys.readouterr().err
    write(tmp_path / "tables/accuracy.tex", "mine again")
    put(tmp_path, {"tables/accuracy.tex": "2"})
    assert sorted(texts(tmp_path).values()) == ["2", "also mine", "mine", "mine again"]


def test_an_edit_to_the_scores_outlasts_a_report_and_is_kept_at_the_next_run(tmp_path):
    put(tmp_path, {"scores.csv": "1", "README.md": "1"})
    write(tmp_path / "scores.csv", "mine")
    put(tmp_path, {"README.md": "2"}, keep=["scores.csv"])
    assert texts(tmp_path) == {"scores.csv": "mine", "README.md": "2"}
    put(tmp_path, {"scores.csv": "3"})
    assert copies(tmp_path) == {"scores.csv": "mine"}


def test_an_edit_to_run_json_is_kept(tmp_path):
    put(tmp_path, {"scores.csv": "1"})
    write(
        tmp_path / "run.json",
        json.dumps(json.loads((tmp_path / "run.json").read_text()) | {"x": 1}),
    )
    put(tmp_path, {"scores.csv": "2"})
    assert json.loads(copies(tmp_path)["run.json"])["x"] == 1


def test_without_checksums_every_file_that_changes_is_kept(tmp_path, capsys):
    files = {"same.md": "1", "other.md": "1"}
    write(tmp_path / "run.json", json.dumps({"format_version": 1, "name": "a", "files": [*files]}))
    for name, text in files.items():
        write(tmp_path / name, text)
    put(tmp_path, files | {"other.md": "2"})
    assert copies(tmp_path).keys() == {"other.md", "run.json"}
    assert "An older linsep" in capsys.readouterr().err


@pytest.mark.parametrize("held", ["README.md", "scores.csv", "tables/old.md", "run.json"])
def test_a_file_that_is_open_in_excel_leaves_the_folder_as_it_was(tmp_path, monkeypatch, held):
    put(tmp_path, {"README.md": "1", "scores.csv": "1", "tables/old.md": "1", "a.tex": "1"})
    write(tmp_path / "a.tex", "mine")
    before, new = contents(tmp_path), {"README.md": "2", "figures/b.png": "2", "scores.csv": "2"}

    def as_on_windows(call):
        def refusing(*paths, **options):
            if tmp_path / held in map(Path, paths):
                raise PermissionError(errno.EACCES, "Access is denied", str(tmp_path / held))
            return call(*paths, **options)

        return refusing

    with monkeypatch.context() as patch, pytest.raises(StorageError) as raised:
        for name in ("replace", "unlink"):
            patch.setattr(os, name, as_on_windows(getattr(os, name)))
        put(tmp_path, new)
    assert f"{tmp_path / held}: Access is denied. Close any program" in str(raised.value)
    assert "space" not in str(raised.value)
    check_destination(tmp_path, Maker("a"), False)
    assert contents(tmp_path) == before
    put(tmp_path, new)
    assert copies(tmp_path) == {"a.tex": "mine"}


def export(folder, files, command="export"):
    def fill(staging):
        for name, text in files.items():
            write(staging / name, text)

    return write_outputs(folder, command, fill)


def test_commands_that_share_a_folder_replace_only_their_own_files(tmp_path):
    put(tmp_path, {"scores.csv": "run"})
    for text in "12":
        export(tmp_path, {"a_folds.csv": text})
        export(tmp_path, {"ranks.csv": text}, "stats")
    for name in ("scores.csv", "a_folds.csv"):
        with pytest.raises(InputError, match="not by this command"):
            export(tmp_path, {name: "3"}, "paper")
    assert texts(tmp_path) == {"scores.csv": "run", "a_folds.csv": "2", "ranks.csv": "2"}


def test_what_an_earlier_release_listed_as_an_export_belongs_to_stats_if_it_is_a_page(tmp_path):
    export(tmp_path, {"report.html": "1"})
    export(tmp_path, {"a_folds.csv": "1"})
    assert texts(tmp_path) == {"report.html": "1", "a_folds.csv": "1"}
    export(tmp_path, {"report.html": "2"}, "stats")
    assert texts(tmp_path) == {"report.html": "2", "a_folds.csv": "1"}


def test_an_export_replaces_only_an_export(tmp_path):
    write(tmp_path / "c_folds.csv", "mine")
    assert export(tmp_path, {"a_folds.csv": "1"}) == [tmp_path / "a_folds.csv"]
    export(tmp_path, {"b_folds.csv": "2"})
    with pytest.raises(InputError, match=r"c_folds\.csv was not written by linsep"):
        export(tmp_path, {"b_folds.csv": "3", "c_folds.csv": "3"})
    assert texts(tmp_path) == {"b_folds.csv": "2", "c_folds.csv": "mine"}


def test_new_scores_take_the_earlier_export_away(tmp_path):
    put(tmp_path, {"details.json.gz": "1"})
    export(tmp_path / "export", {"a_folds.csv": "1"})
    write(tmp_path / "export/my_folds.csv", "mine")
    put(tmp_path, {"details.json.gz": "1"})
    put(tmp_path, {"README.md": "1"}, keep=["details.json.gz"])
    assert (tmp_path / "export/a_folds.csv").exists()
    put(tmp_path, {"details.json.gz": "2"})
    assert [path.name for path in (tmp_path / "export").glob("*.csv")] == ["my_folds.csv"]


def test_an_unedited_report_of_the_same_scores_is_not_made_again(tmp_path):
    def is_copied(key):
        copied = []

        def fill(staging):
            write(staging / "scores.csv", "1")
            copied.append(copy_report(tmp_path, staging, key))
            if not copied[0]:
                write(staging / "tables/a.md", key)

        publish(tmp_path, {"format_version": 1, "name": "a", "report_key": key}, fill)
        assert texts(tmp_path)["tables/a.md"] == key
        return copied[0]

    assert [is_copied(key) for key in "xxyy"] == [False, True, False, True]
    write(tmp_path / "tables/a.md", "mine")
    assert not is_copied("y")
