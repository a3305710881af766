import pytest

from linsep import InputError
from linsep.store.out_file import check_out, write_out


def test_a_command_replaces_only_its_own_unedited_file(tmp_path):
    out = tmp_path / "new/out.csv"
    for content in (b"first", b"second"):
        check_out(out, "predict", [])
        write_out(out, "predict", content)
    with pytest.raises(InputError, match="did not write"):
        check_out(out, "fit", [])
    with pytest.raises(InputError, match="overwrite an input"):
        check_out(out, "predict", [out])
    with pytest.raises(InputError, match="folder"):
        check_out(out.parent, "predict", [])
    out.write_bytes(b"id,predicted\nedited")
    check_out(out, "predict", [], column="predicted")
    with pytest.raises(InputError, match="edited since"):
        write_out(out, "predict", b"third")
    assert out.read_bytes() == b"id,predicted\nedited"
