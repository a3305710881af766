import importlib
import sys

import pytest

import linsep
from linsep.common import locations, sources
from linsep.solvers import compiled
from tests.support import write

HELPER = "from linsep.solvers.compiled import compiled\n@compiled\ndef offset(): return {}"
USER = """
    from linsep.solvers.compiled import compiled
    from linsep.toy_helper import offset

    @compiled(fastmath=True)
    def shifted(x):
        return x + offset()
    """


@pytest.fixture
def imported_afresh(tmp_path, monkeypatch):
    """Imports a compiled function from two files that stand in for the package's own."""
    monkeypatch.setattr(linsep, "__path__", [*linsep.__path__, str(tmp_path)])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    for module in (locations, sources):
        monkeypatch.setattr(module, "PACKAGE", tmp_path)
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    write(tmp_path / "toy_user.py", USER)

    def forget():
        for name in ("linsep.toy_user", "linsep.toy_helper"):
            sys.modules.pop(name, None)
        importlib.invalidate_caches()
        compiled._folder_for.cache_clear()

    def load(offset):
        write(tmp_path / "toy_helper.py", HELPER.format(offset))
        forget()
        return importlib.import_module("linsep.toy_user").shifted

    yield load
    forget()


def test_an_edit_to_a_helper_in_another_file_is_compiled_again(imported_afresh):
    assert imported_afresh(1)(1) == 2
    again = imported_afresh(1)
    assert again(1) == 2 and again.stats.cache_hits
    assert imported_afresh(10)(1) == 11


def test_a_read_only_install_uses_the_cache_or_else_none(imported_afresh, tmp_path, monkeypatch):
    blocked = write(tmp_path / "__pycache__", "a file, so that not even root can write below it")
    monkeypatch.setenv("HOME", str(blocked))
    assert imported_afresh(1)(1) == 2
    assert list(locations.cache_folder().rglob("*.nbc"))
    monkeypatch.setenv("LINSEP_CACHE", str(blocked))
    assert imported_afresh(2)(1) == 3


def one_byte_flipped(content):
    at = content.index(b"ELF" if b"ELF" in content else b"toy_user") + 1
    return content[:at] + bytes([content[at] ^ 0xFF]) + content[at + 1 :]


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("damage", [lambda content: content[:-50], one_byte_flipped])
def test_a_damaged_file_is_compiled_again_and_replaced(imported_afresh, tmp_path, suffix, damage):
    assert imported_afresh(1)(1) == 2
    (file,) = tmp_path.rglob(f"toy_user*.{suffix}")
    file.write_bytes(damage(file.read_bytes()))
    for is_reused in (False, True):
        function = imported_afresh(1)
        assert function(1) == 2 and bool(function.stats.cache_hits) == is_reused


def test_cache_clear_deletes_machine_code_beside_the_package(imported_afresh, tmp_path, cli):
    imported_afresh(1)(1)
    assert list(tmp_path.rglob("*.nbc"))
    assert cli("cache", "clear").status == 0
    assert not list(tmp_path.rglob("*.nb?"))
