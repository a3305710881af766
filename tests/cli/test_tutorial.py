"""The tutorial's own files and commands. Those of linsep and Python run in this process."""

import os
import re
import runpy
import shlex
import subprocess
from pathlib import Path
from zipfile import ZipFile

import pandas as pd

from tests.paper_checks import LAYOUTS, compiled, needs_latex

TUTORIAL = Path(__file__).parents[2] / "docs" / "tutorial.md"


def run_line(line, cli):
    program, *arguments = shlex.split(line)
    if program == "linsep":
        ended = cli(*arguments, *(["--jobs", "1"] if arguments[0] == "run" else []))
        assert not ended.status, f"{line}\n{ended.out}\n{ended.err}"
    elif program == "python":
        runpy.run_path(*arguments)
    elif program == "cd":
        os.chdir(*arguments)
    else:
        subprocess.run(line, shell=True, check=True, capture_output=True, stdin=subprocess.DEVNULL)


@needs_latex
def test_every_step_runs_and_its_paper_compiles_in_every_layout(here, cli, monkeypatch):
    monkeypatch.syspath_prepend(here)
    for language, code in re.findall(r"```(\w+)\n(.*?)```", TUTORIAL.read_text("utf-8"), re.S):
        if language != "sh":
            Path(code.partition("\n")[0].removeprefix("# ")).write_text(code, encoding="utf-8")
            continue
        for line in code.splitlines():
            run_line(line, cli)

    scores = pd.read_csv(here / "results/study/scores.csv")
    assert set(scores["algorithm"]) == {"A-TSVM", "LSTSVM", "IFW-LSTSVM"}
    assert scores.query("algorithm == 'A-TSVM' and dataset == 'heart'")["accuracy"].mean() > 0.75
    assert len(pd.read_csv(here / "results/study/claims.csv")) == 1
    for named in (
        "tables/pairs.tex",
        "figures/rank_and_loss.pdf",
        "figures/sensitivity_a_tsvm.pdf",
    ):
        assert (here / "paper" / named).is_file()
    assert (here / "paper/paper.pdf").is_file()
    assert any(
        x.endswith("/agreement.py") for x in ZipFile(here / "paper/supplement.zip").namelist()
    )
    for layout in LAYOUTS:
        assert layout == "{article}" or f"\\documentclass{layout}" in TUTORIAL.read_text("utf-8")
        text = compiled(here / "paper", layout)
        for expected in (
            "IFW-LSTSVM†",
            "Wilcoxon",
            "Statlog heart disease",
            "are left out",
        ):
            assert expected in text
