"""format_1_files/ is a format 1 run on the files below, each of which is now read otherwise."""

import shutil
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import scipy.io

from linsep.api.planning import make_plan
from linsep.api.replay import stored_source
from linsep.store.publish import open_run

STORED = Path(__file__).parent / "format_1_files"


def write_files(folder):
    rows = np.arange(60)
    a, b = np.sin(rows * 1.7).round(3), np.cos(rows * 0.9).round(3)
    frame = pd.DataFrame({"a": a, "b": b, "y": (a + b > 0.2).astype(int)})
    tables = {
        "label_first": pd.DataFrame({"Class": rows % 2}).join(frame.rename(columns={"y": "flag"})),
        "visits": pd.DataFrame({"patient_id": rows // 3, "subject": rows % 6}).join(frame),
        "copies": frame.iloc[np.r_[0:60, 0:20]],
        "counter": frame.assign(a=5 + rows + rows // 9, b=np.where(rows < 3, -999, b)),
        "region": frame.assign(a=["NA", "EU", "AS"] * 20),
    }
    for name, table in tables.items():
        table.to_csv(folder / f"{name}.csv", index=False)
    frame.assign(a=pd.Categorical(rows % 3)).to_parquet(folder / "codes.parquet")
    frame.to_excel(folder / "merged.xlsx", index=False)
    book = openpyxl.load_workbook(folder / "merged.xlsx")
    book.active.merge_cells("A2:A5")
    book.active["B9"] = "=A9"
    book.save(folder / "merged.xlsx")
    X, y = frame[["a", "b"]].to_numpy(), frame["y"].to_numpy()
    scipy.io.savemat(
        folder / "pair.mat", {"X": X[:40], "y": y[:40], "Xtest": X[40:], "ytest": y[40:]}
    )
    scipy.io.savemat(folder / "other.mat", {"Xt": X[40:], "yt": y[40:]})
    (folder / "vowels.arff").write_text(
        "@relation r\n@attribute seen date yyyyMMdd\n@attribute k {null,NA,x}\n"
        "@attribute zip string\n@attribute a real\n@attribute c {hid,hId,had}\n@data\n"
        + "".join(
            f"{20200101 + n % 28},{['null', 'NA', 'x'][n % 3]},0{n % 5},{a[n]},"
            f"{['hid', 'hId', 'had', 'had'][n % 4]}\n"
            for n in rows
        )
    )


def test_the_files_are_read_as_the_run_read_them(cli, here):
    write_files(here)
    shutil.copytree(STORED, here / "old")
    run = open_run(here / "old")
    plan = make_plan(stored_source(run, here / "old", None))
    datasets = [planned.dataset for planned in plan.dataset_plans]
    assert [each.fingerprint for each in datasets] == run.datasets["fingerprint"].tolist()
    assert [each.name for each in datasets if each.groups is not None] == ["grouped"]
    assert not any(each.groups_inferred for each in datasets)
    labelled = cli("predict", "old", "label_first.csv", "--dataset", "label_first")
    assert labelled.out.startswith("flag,predicted")
