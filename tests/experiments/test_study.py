import pandas as pd

from experiments.study import compare_measures, main
from linsep.analysis.intervals import Target, mean_of


def run_study(folder, **measures):
    def work(study):
        study.page.heading("Details")
        for name, value in measures.items():
            study.measure(name, value, None if name == "seconds" else 0.1)
        study.judge("Counted", 14, Target(14, 14))
        study.judge("Unsure", mean_of([-1, 1, 3]), Target(0, strict=True), "points")
        study.judge("Refuted", (2, 1, 3), Target(high=0.5))

    main(work, "Title", "A question.", ["--out", str(folder)])
    return folder


def test_a_study_puts_its_verdicts_first(tmp_path):
    claims = pd.read_csv(run_study(tmp_path) / "claims.csv")
    assert list(claims["verdict"]) == ["reproduced", "inconclusive", "not reproduced"]
    assert claims["evidence"][2] == "2 (1 to 3); the claim needs at most 0.5."
    page = (tmp_path / "README.md").read_text(encoding="utf-8")
    assert page.index("Refuted") < page.index("Details")


def test_measures_are_held_to_their_tolerances_and_times_are_not(tmp_path):
    committed = run_study(tmp_path / "committed", a=1, b=2, seconds=1)

    def differences(**measures):
        return compare_measures(committed, run_study(tmp_path / "fresh", **measures))

    assert differences(a=1.05, seconds=9) == []
    assert differences(a=1.2) == ["a: 1.2, against 1 ± 0.1"]
    assert differences(a=float("nan"))
    assert "not among" in differences(a=1, c=1)[0]
    assert "nothing was compared" in differences(seconds=1)[0]
