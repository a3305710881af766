import io
import sys

import numpy as np
import pandas as pd
import pytest

from linsep.cli import main
from tests.support import write

RICH, POOR = "богат", "πένης"


@pytest.fixture
def predict(cli):
    """`predict`, after a run on a file with decimal commas and points between thousands."""
    incomes = np.linspace(1100, 2900, 24).round()[np.arange(24) * 7 % 24]
    rows = [f"{n / 1000:.3f};{60 + n % 7:.0f},5;{RICH if n > 2000 else POOR}" for n in incomes]
    write("old.csv", "\n".join(["income;weight;y", *rows]))
    write("new.csv", "income;weight\n2.750;80\n1.200;71\n")
    write(
        "a.yaml",
        """
        datasets: [old.csv]
        algorithms: [{name: lstsvm, params: {kernel: linear}, grid: {}}]
        validation: {folds: 2}
        """,
    )
    assert cli("run", "a.yaml", "--out", "run", "--jobs", "1").status == 0
    return lambda *arguments: cli("predict", "run", *arguments)


def labels(done):
    assert done.status == 0, done.err
    return pd.read_csv(io.StringIO(done.out))["predicted"].tolist()


def test_reading_the_new_rows_and_writing_their_labels(predict, here, monkeypatch):
    assert labels(predict("new.csv")) == [RICH, POOR]
    assert labels(predict("new.csv", "--decimal", ".")) == [POOR, POOR]
    write("other.txt", "income:weight\n2750.5:none\n")
    assert labels(predict("other.txt", "--delimiter", ":", "--missing", "none")) == [RICH]

    # Redirected output keeps its classes, though Windows gives it a code page without them.
    with (here / "labels.csv").open("w", encoding="cp1252") as file, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", file)
        patch.setattr(sys, "argv", ["linsep", "predict", "run", "new.csv"])
        with pytest.raises(SystemExit):
            main()
    assert pd.read_csv("labels.csv")["predicted"].tolist() == [RICH, POOR]

    # --out replaces only unedited labels of its own.
    out = here / "labels.csv"
    for options in ((), (), ("--decimal", ".")):
        assert predict("new.csv", "--out", out, *options).status == 0
    assert pd.read_csv(out)["predicted"].tolist() == [POOR, POOR]
    for content in (out.read_bytes() + b"checked\n", b"my notes\n"):
        out.write_bytes(content)
        assert "linsep did not write" in predict("new.csv", "--out", out).err
        assert out.read_bytes() == content
