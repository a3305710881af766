import re
from pathlib import Path

import pandas as pd
import pytest

from experiments import solver_times, twsvm_quarter
from experiments.speed.__main__ import run
from experiments.speed.ratio import Ratio
from experiments.study import compare_measures, main


@pytest.mark.parametrize(("study", "verdicts"), [(solver_times, 2), (twsvm_quarter, 6)])
def test_a_timing_study_gives_its_verdicts_and_comparable_measures(
    study, verdicts, tmp_path, monkeypatch
):
    monkeypatch.setattr(study, "SMALL_SETS", ("hepatitis", "wpbc"))
    monkeypatch.setattr(study, "REPEATS", 1)
    main(study.work, study.TITLE, study.DESCRIPTION, ["--out", str(tmp_path), "--subset"])
    assert len(pd.read_csv(tmp_path / "claims.csv")) == verdicts
    assert "Clarabel" in (tmp_path / "README.md").read_text()
    assert compare_measures(tmp_path, tmp_path) == []


def test_one_benchmark_can_run_alone(tmp_path):
    run(["--out", str(tmp_path), "--only", "perceptron"])
    assert pd.read_csv(tmp_path / "measures.csv")["measure"].tolist() == ["Perceptron"]
    assert (tmp_path / "figures" / "speed.png").exists()


@pytest.mark.parametrize(("is_speed_up", "value", "headroom"), [(True, 4, 2), (False, 0.25, 8)])
def test_a_ratio_compares_medians_in_its_targets_direction(is_speed_up, value, headroom):
    ratio = Ratio("", "", "", [1, 2, 90], [8], target=2, is_speed_up=is_speed_up)
    assert (ratio.value, ratio.headroom) == (value, headroom)


def test_the_manuals_examples_run_and_learn(capsys):
    manual = (Path(__file__).parents[2] / "docs" / "twin-svms.md").read_text(encoding="utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)), {"__name__": "manual"})
    accuracies = [float(line.split()[0]) for line in capsys.readouterr().out.splitlines()]
    assert len(accuracies) == 2
    assert min(accuracies) > 0.9
