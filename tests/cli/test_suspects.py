"""`linsep suspects`."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest


def cells(rows=120, gap=5.0, seed=0):
    rng = np.random.default_rng(seed)
    kinds = np.arange(rows) % 2
    return pd.DataFrame(
        {
            "sample_id": [f"{700 + row:05}" for row in range(rows)],
            "size": (gap * kinds + rng.uniform(size=rows)).round(4),
            "shade": rng.standard_normal(rows).round(4),
            "kind": np.array(["benign", "malign"])[kinds],
        }
    )


def flipped(frame, rows):
    other = frame["kind"].map({"benign": "malign", "malign": "benign"})
    return frame.assign(kind=other.where(frame.index.isin(rows), frame["kind"]))


def suspects(cli, *options):
    done = cli("suspects", "c.csv", "--label", "kind", "--out", "s.csv", *options)
    assert done.status == 0, done.err
    return done.out, pd.read_csv("s.csv", dtype={"sample_id": str})


def test_wrong_labels_are_listed_where_the_user_finds_them(cli):
    lines = flipped(cells(), [4, 51, 90]).to_csv(index=False).splitlines()
    Path("c.csv").write_text("\n".join([*lines[:20], "", *lines[20:]]))
    before = Path("c.csv").read_bytes()
    said, found = suspects(cli)
    assert list(found) == ["row", "line", "sample_id", "label", "suggested", "probability"]
    assert found.sort_values("row").iloc[:, :5].to_numpy().tolist() == [
        [5, 6, "00704", "malign", "benign"],
        [52, 54, "00751", "benign", "malign"],
        [91, 93, "00790", "malign", "benign"],
    ]
    assert found["probability"].is_monotonic_decreasing
    assert found["probability"].min() > 0.9
    assert "00751" in said
    assert Path("c.csv").read_bytes() == before


def test_one_wrong_label_stands_out(cli):
    flipped(cells(), [7]).to_csv("c.csv", index=False)
    assert suspects(cli)[1]["row"].tolist() == [8]


@pytest.mark.parametrize("has_margin", [True, False])
def test_nothing_stands_out_in_clean_separable_data(cli, has_margin):
    frame = cells(300)
    if not has_margin:
        frame["size"] = np.random.default_rng(1).standard_normal(300)
        frame["kind"] = np.where(frame["size"] > frame["shade"], "malign", "benign")
    frame.to_csv("c.csv", index=False)
    said, found = suspects(cli)
    assert "Nothing stands out" in said
    assert found.empty
    assert sorted(suspects(cli, "--all")[1]["row"]) == list(range(1, 301))


@pytest.mark.parametrize("jitter", [0, 0.001])
def test_a_wrong_label_cannot_hide_behind_its_copies_or_its_subject(cli, jitter):
    frame = flipped(cells(60), [3, 10, 41]).loc[np.repeat(np.arange(60), 4)]
    frame["shade"] += jitter * np.tile(np.arange(4), 60)
    (frame if jitter else frame.drop(columns="sample_id")).to_csv("c.csv", index=False)
    found = suspects(cli)[1]
    assert sorted((found["row"] - 1) // 4) == [3] * 4 + [10] * 4 + [41] * 4


def test_rows_of_a_test_file_are_counted_in_that_file(cli):
    frame = flipped(cells(), [4, 110])
    frame[:100].to_csv("c.csv", index=False)
    frame[100:].to_csv("t.csv", index=False)
    found = suspects(cli, "--test", "t.csv")[1].sort_values("file")
    assert found.iloc[:, :3].to_numpy().tolist() == [["c.csv", 5, 6], ["t.csv", 11, 12]]


def test_an_id_keeps_its_text_and_never_takes_a_column_of_the_list(cli):
    frame = flipped(cells(), [4]).rename(columns={"sample_id": "row"})
    frame["row"] = "=" + frame["row"]
    frame.to_csv("c.csv", index=False)
    found = suspects(cli, "--groups", "row")[1]
    assert found[["row", "row (input)"]].to_numpy().tolist() == [[5, "'=00704"]]


@pytest.mark.parametrize("out", ["c.csv", "link.csv", "notes.csv"])
def test_the_users_files_are_never_overwritten(cli, out):
    flipped(cells(), [4]).to_csv("c.csv", index=False)
    Path("link.csv").symlink_to("c.csv")
    Path("notes.csv").write_text("row,suggested\n5,ask the lab\n")
    before = Path(out).read_bytes()
    done = cli("suspects", "c.csv", "--label", "kind", "--out", out)
    assert (done.status, "would overwrite" in done.err) == (2, True)
    assert Path(out).read_bytes() == before


def test_labels_that_no_feature_predicts_are_said_to_be_so(cli):
    cells(gap=0).to_csv("c.csv", index=False)
    said = suspects(cli)[0]
    assert "hardly predict" in said or "Nothing stands out" in said


def test_a_shipped_set_has_rows_but_no_lines(cli):
    assert cli("suspects", "iris", "--all", "--out", "s.csv").status == 0
    found = pd.read_csv("s.csv")
    assert found["line"].isna().all()
    assert set(found["row"][:8]) >= {84, 134}  # The two that linear discriminants also miss.


def test_too_few_rows_are_refused(cli):
    done = cli("suspects", "xor")
    assert (done.status, "4 rows are too few" in done.err) == (2, True)
