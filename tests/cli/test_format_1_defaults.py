"""A folder of release 0.1.0 that leant on defaults which have changed. Never write it again."""

from pathlib import Path

from linsep import load_results

FOLDER = Path(__file__).with_name("format_1_defaults")


def test_rerun_gives_the_folders_own_scores(cli):
    assert cli("rerun", FOLDER, "--out", "again", "--yes", "--jobs", 1).status == 0
    then, now = load_results(FOLDER), load_results("again")
    assert now.scores["f1"].round(9).tolist() == then.scores["f1"].round(9).tolist()
    assert [row["predicted"] for row in now.details] == [row["predicted"] for row in then.details]
