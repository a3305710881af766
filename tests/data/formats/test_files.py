import bz2
import gzip
import lzma
import zipfile

import numpy as np
import pytest

from linsep.data import limits
from tests.data.samples import (
    IS_ILL,
    PATIENTS,
    assert_is_patients,
    csv,
)


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("BZ2", bz2), ("xz", lzma)])
def test_compressed(read, refusal, suffix, module):
    packed = module.compress(csv().encode())
    data = read(packed, f"my data [1].csv.{suffix}")
    assert_is_patients(data)
    assert data.name == "my data [1]"
    assert "cannot be read" in refusal(packed[:-20], f"a.csv.{suffix}")


def test_zipped(read, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a/data.csv", csv())
        archive.writestr("__MACOSX/a/._data.csv", "")
    assert_is_patients(read(None, "a.zip"))


def test_an_encoding_can_be_given(read, refusal):
    assert_is_patients(read(csv().encode("mac-roman"), encoding="mac-roman"))
    assert "`encoding:`" in refusal(csv().encode("cp1252"), encoding="utf-8")


def test_limits(refusal, monkeypatch):
    assert "past the limit" in refusal(("1," * 100_001 + "1\n") * 3)
    monkeypatch.setattr(limits, "MAX_CELLS", 26 * 5)
    assert "'city', with 3 categories" in refusal(
        csv(PATIENTS.assign(age=[*"abc"] * 8)[::-1].iloc[:, ::-1]), label=1
    )
    monkeypatch.setattr(limits, "MAX_BYTES", 500)
    assert "limit" in refusal(gzip.compress(b"1,2\n" * 1000), "a.csv.gz")


@pytest.mark.parametrize("suffix", ["xlsx", "parquet", "mat", "npz", "zip", "xls"])
def test_a_file_that_is_not_what_its_name_says(refusal, suffix):
    assert refusal(csv(), f"a.{suffix}").startswith(f"a.{suffix}: ")


def test_a_guessed_encoding_is_shown_with_a_word(read):
    assert "holds 'São'" in read(csv(PATIENTS.assign(city="São Paulo")).encode("cp1252")).notes[0]
    assert "encoding" not in " ".join(read(csv()).notes)
    chinese = csv(PATIENTS.assign(city=1, outcome=np.where(IS_ILL, "恶性", "良性"))).encode("gbk")
    assert "`encoding:`" in read(chinese).notes[0]
    assert read(chinese, encoding="gbk").classes == ("良性", "恶性")


@pytest.mark.parametrize(
    ("suffix", "advice"), [("sav", "read_sav"), ("RData", "load("), ("dta", "export delimited")]
)
def test_a_statistics_packages_file_is_refused_with_how_to_save_it(refusal, suffix, advice):
    message = refusal(b"\x1f\x8b\0", f"a.{suffix}")
    assert "Save it as CSV" in message and advice in message
