import os
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd

TUTORIAL = Path(__file__).parents[2] / "docs" / "tutorial.md"


def test_every_step_of_the_tutorial_runs(here):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    printed = ""
    for language, code in re.findall(r"```(\w+)\n(.*?)```", TUTORIAL.read_text("utf-8"), re.S):
        if language != "sh":
            Path(code.partition("\n")[0].removeprefix("# ")).write_text(code, encoding="utf-8")
            continue
        ended = subprocess.run(
            ["sh", "-ec", code], env=os.environ | {"PATH": path}, capture_output=True, text=True
        )
        assert ended.returncode == 0, f"{code}\n{ended.stdout}\n{ended.stderr}"
        printed += ended.stdout
    assert r"\toprule" in printed
    assert pd.read_csv("results/study/claims.csv")["verdict"].tolist() == ["inconclusive"]
    scores = pd.read_csv("results/study/scores.csv")
    assert scores.query("algorithm == 'Pinball'")["accuracy"].mean() > 0.75
    labels = pd.read_csv("labels.csv")
    assert labels["id"].tolist() == pd.read_csv("new_tumours.csv")["id"].tolist()
    assert set(labels["predicted"]) == {"benign", "malignant"}
