"""What the default budget of 30 settings costs in accuracy, against searching the whole grid."""

import pandas as pd

from experiments.paper_grids import GRID, ROBUST_GRID
from experiments.scoring import mean_accuracy
from experiments.study import main
from linsep.api.study import (
    SUITES,
    Study,
    Target,
    fixed,
    style,
)

SETS = list(SUITES["ulstsvm"])
REPEATS = {"LSTSVM": 5, "SVM": 5, "R-TWSVM": 1}  # R-TWSVM's grid is 11 times the size
CLOSE_ENOUGH = 0.5


def work(study: Study) -> None:
    found = {}
    for method, repeats in REPEATS.items():
        if study.subset and method == "R-TWSVM":
            continue
        grid = ROBUST_GRID if method == "R-TWSVM" else GRID
        config = {
            "datasets": SETS[:2] if study.subset else SETS,
            "algorithm": {"name": method, "grid": grid},
            "noise": "40%",
            "validation": {"repeats": repeats},
        }
        found[method] = table = pd.DataFrame(
            {
                title: mean_accuracy(config | {"search": {"budget": budget}}, study.jobs)[method]
                for title, budget in {"30 settings": 30, "whole grid": "all"}.items()
            }
        )
        for (dataset, title), accuracy in table.stack().items():
            study.measure(f"{method}, {dataset}, {title}", accuracy, tolerance=1.5)
        table["difference"] = table["30 settings"] - table["whole grid"]
        study.judge(
            f"{method}: 30 settings come within {CLOSE_ENOUGH} points of the whole grid's accuracy",
            table["difference"],
            Target(-CLOSE_ENOUGH, CLOSE_ENOUGH),
            f"points, over {len(table)} sets",
            about="other_sets",
        )
    _show(study, found)


def _show(study: Study, found: dict[str, pd.DataFrame]) -> None:
    study.page.heading("Nested accuracy")
    figure, axes = style.panels(list(found), "whole grid (%)", "30 settings (%)")
    looks = style.looks(list(found))
    for panel, (method, table) in zip(axes, found.items(), strict=True):
        panel.axline((80, 80), slope=1, color=style.GREY, linewidth=0.6)
        panel.plot(table["whole grid"], table["30 settings"], "o", color=looks[method]["color"])
    study.page.figure("budget", "A point for each data set. On the line, the two agree.", figure)
    for method, table in found.items():
        rows = [[name, *(fixed(value, 2) for value in row)] for name, row in table.iterrows()]
        footer = [["mean", *(fixed(value, 2) for value in table.mean())]]
        caption = f"{method}: nested accuracy (%)."
        study.page.table(method, caption, ["data set", *table.columns], rows, footer)


if __name__ == "__main__":
    main(
        work,
        "The search budget",
        "Every search tries 30 settings by default. This study compares that with the whole of the "
        "ULSTSVM paper's grids (225 settings, and 2,475 for R-TWSVM), on the same 10 folds, at 40% "
        f"noise. R-TWSVM has one repeat, and the others {REPEATS['SVM']}.",
    )
