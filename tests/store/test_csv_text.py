import io

import pandas as pd

from linsep.store.csv_text import read_csv, write_csv

NAMES = pd.DataFrame({"größe": ["Ünal", "良性", "σ = 2"]})


def as_excel_reads(content):
    return content.decode("utf-8-sig" if content.startswith(b"\xef\xbb\xbf") else "latin-1")


def test_excel_pandas_and_linsep_all_read_the_same_names(tmp_path):
    write_csv(NAMES, path := tmp_path / "names.csv")
    assert as_excel_reads(path.read_bytes()).splitlines() == ["größe", *NAMES["größe"]]
    pd.testing.assert_frame_equal(pd.read_csv(path), NAMES)
    pd.testing.assert_frame_equal(read_csv(path, ["größe"], required=["größe"]), NAMES)


def test_only_a_file_that_needs_the_mark_gets_it(tmp_path):
    write_csv(pd.DataFrame({"a": ["b"]}), path := tmp_path / "plain.csv")
    assert path.read_bytes() == b"a\nb\n"
    write_csv(NAMES, pipe := io.StringIO())
    assert pipe.getvalue().startswith("größe")
    with path.open("w", encoding="utf-8") as redirected:
        write_csv(NAMES, redirected)
    assert as_excel_reads(path.read_bytes()).startswith("größe")
